"""A whole check, as the command line and the reports need it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from multilo_ls.claims.cited import Cited
from multilo_ls.core.events import Notice
from multilo_ls.core.finding import Finding, Severity
from multilo_ls.core.lines import LineIndex
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.manuscript.formats import format_of
from multilo_ls.project.files import Files
from multilo_ls.project.walk import MAX_FILES
from multilo_ls.workspace.citations.findings import manuscript_findings, project_findings
from multilo_ls.workspace.workspace import Workspace

Step = Callable[[list[Path]], Awaitable[object]]


@dataclass(frozen=True, slots=True)
class Place:
    """Lines and columns start at 1. A column counts characters."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    text: str
    """The whole line."""


@dataclass(frozen=True)
class Report:
    files: Files
    manuscripts: list[Path]
    citations: list[Cited]
    findings: list[Finding]
    _lines: dict[Path, LineIndex] = field(default_factory=dict)

    @property
    def has_faults(self) -> bool:
        return any(finding.severity in (Severity.WARNING, Severity.ERROR) for finding in self.findings)

    def place(self, path: Path, span: Span) -> Place:
        if span.end and path not in self._lines:
            self._lines[path] = LineIndex(self.files.read(path))
        lines = self._lines[path] if span.end else LineIndex("")
        (line, column), (end_line, end_column) = lines.position(span.start), lines.position(span.end)
        text = lines.span(line).of(lines.text)
        return Place(self.files.name(path), line + 1, column + 1, end_line + 1, end_column + 1, text)


async def check_project(
    workspace: Workspace, targets: Sequence[Path], judge: Step | None, fetch: Step | None = None
) -> Report:
    """Check the files and folders in `targets`. Without `judge`, there are no verdicts."""
    named = [path for path in targets if not path.is_dir()]
    workspace.named.update(named)
    await workspace.refresh()
    if not workspace.survey.listing.complete:
        message = f"Only the first {MAX_FILES:,} files were looked at. Leave folders out with the setting `exclude`."
        workspace.emit(Notice(message, Severity.WARNING))
    entry_files = {reference.path for shelf in workspace.shelves for reference in shelf.entries.references}
    bibliographies = [path for path in named if path in entry_files or path in workspace.survey.bibliographies]
    if strange := [path.name for path in named if not format_of(path) and path not in bibliographies]:
        raise Problem(
            f"{strange[0]} is no Markdown, Quarto, R Markdown, LaTeX, Typst or text file, nor a bibliography."
        )

    def chosen() -> list[Path]:
        within = (path for path in workspace.manuscript_paths() if any(map(path.is_relative_to, targets)))
        return sorted({*within, *(path for path in named if path in workspace.documents)})

    # Sources are often Markdown too, and only reading the library shows which files those are.
    certain = [path for path in chosen() if workspace.documents[path].declares]
    await workspace.read_texts(certain, index=False)
    await workspace.read_texts(
        [path for path in set(chosen()) - set(certain) if workspace.is_in_use(path)], index=False
    )
    paths = chosen()
    citing = [chapter.path for chapter in workspace.chapters(paths) if chapter.cites]
    if fetch:
        await fetch(citing)
    if judge:
        await judge(citing)
    findings = [finding for path in paths for finding in manuscript_findings(workspace, path)]
    findings += project_findings(workspace, {*citing, *certain})
    if workspace.root in targets:
        findings += workspace.shelf(None).entries.findings if not certain else ()
    for path in bibliographies:
        findings += (await workspace.shelves.librarian.load([path])).findings
    citations = [cited for chapter in workspace.chapters(citing) for cited in chapter.cited()]
    in_order = sorted(dict.fromkeys(findings), key=lambda finding: (finding.path, finding.span))
    return Report(workspace.files, citing, citations, in_order)
