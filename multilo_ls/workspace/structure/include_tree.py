"""One file taken as a root, with its includes followed."""

import re
from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import Declaration
from multilo_ls.manuscript.block import DeclarationKind as Kind
from multilo_ls.manuscript.formats import LATEX, LATEX_SUPPORT, format_of
from multilo_ls.manuscript.latex.definitions import cite_macros, expand
from multilo_ls.project.files import Files
from multilo_ls.project.paths import is_reachable
from multilo_ls.workspace.structure.books import chapters, inherited_bibliographies, inherited_labels
from multilo_ls.workspace.structure.document import Document, Missing
from multilo_ls.workspace.structure.manuscripts import Manuscripts
from multilo_ls.workspace.structure.named_files import find_named
from multilo_ls.workspace.structure.own_references import own_references
from multilo_ls.workspace.structure.survey import Survey, is_boilerplate

_DEEPEST_INCLUDE = 50


class IncludeTree:
    def __init__(self, root: Path, files: Files, manuscripts: Manuscripts, survey: Survey) -> None:
        self.root, self._files, self._manuscripts, self._survey = root, files, manuscripts, survey
        self.parent: Path | None = None
        """The root that the file names for itself."""
        self._members: dict[Path, None] = {}
        self._declared: list[Declaration] = []
        self._definitions = {"jobname": f":{root.stem}"}
        self._bibliographies: list[Path] = []
        self._missing: list[Missing] = []
        self._references: list[Reference] = []
        self._has_computed_name = False
        self._labels: dict[str, str] = {}
        book = [root, *chapters(root, files, survey)]
        for chapter in book:
            self._visit(chapter, root.parent, _DEEPEST_INCLUDE)
        if root.suffix.lower() in (".qmd", ".md", ".rmd") and not is_boilerplate(root):
            self._labels |= dict.fromkeys(inherited_labels(root, files), "")
            inherited = (found for chapter in book for found in inherited_bibliographies(chapter, files))
            for settings, name, span in dict.fromkeys(inherited):
                self._bibliography(name, settings, span, settings.parent)
        if self._has_computed_name and not self._bibliographies:  # Only running TeX would tell which it is.
            self._bibliographies += survey.bibliographies
        written = {self._stem(found.value) for found in self._of(Kind.WRITTEN_FILE)}
        self._missing = [gap for gap in self._missing if self._stem(gap.name) not in written]
        # A submission to arXiv or a journal often has the compiled list in place of its bibliography.
        if self._missing and is_reachable(files.root, compiled := root.with_suffix(".bbl")):
            self._visit(compiled, root.parent, 1)

    def document(self) -> Document:
        # A command that is emptied for one version and shown in another may hold real citations.
        shown = {found.value for found in self._of(Kind.MACRO) if "#1" in found.detail}
        uses_biblatex = any(one.value == "biblatex.sty" or one.detail == "addbibresource" for one in self._declared)
        return Document(
            tuple(path for path in self._members if format_of(path)),
            tuple(dict.fromkeys(self._bibliographies)),
            tuple(self._missing),
            tuple(self._references),
            declares=bool(self._bibliographies or self._missing or self._references),
            labels=self._labels,
            numbered={int(found.value): found.detail for found in self._of(Kind.ENTRY) if found.value},
            macros=cite_macros(self._definitions, {found.value for found in self._of(Kind.UNREAD)} - shown),
            ignores_case=_is_latex(self.root) and not uses_biblatex,
        )

    def _of(self, kind: Kind) -> list[Declaration]:
        return [found for found in self._declared if found.kind is kind]

    def _visit(self, path: Path, base: Path, depth: int) -> None:
        if path in self._members or not depth:
            return
        self._members[path] = None
        try:
            manuscript = self._manuscripts.get(path)
        except Problem:
            return  # It is reported when the file itself is checked.
        self._declared += manuscript.declarations
        for found in manuscript.declarations:
            match found.kind:
                case Kind.MACRO:
                    self._definitions[found.value] = found.detail
                case Kind.LABEL:
                    self._labels[found.value] = found.detail
                case Kind.BIBLIOGRAPHY:
                    self._bibliography(found.value, path, found.span, base)
                case Kind.POSSIBLE_BIBLIOGRAPHY:
                    self._bibliographies += filter(None, [self._find(found.value, ".bib", path, base)])
                case Kind.ROOT:
                    self.parent = self._find(found.value, ".tex", path, path.parent)
                case Kind.INCLUDE | Kind.IMPORT if child := self._child(found, path, base):
                    self._visit(child, child.parent if found.kind is Kind.IMPORT else base, depth - 1)
                case _:
                    self._references += own_references(path, manuscript.text, found)

    def _child(self, include: Declaration, path: Path, base: Path) -> Path | None:
        child = self._find(include.value, ".tex", path, base)
        is_text = child and (format_of(child) or child.suffix.lower() in LATEX_SUPPORT)
        return child if child and is_text and is_reachable(self._files.root, child) else None

    def _bibliography(self, name: str, path: Path, span: Span, base: Path) -> None:
        if found := self._find(name, ".bib", path, base):
            self._bibliographies.append(found)
        elif "*" in name and (matching := [one for one in self._survey.bibliographies if one.match(name)]):
            self._bibliographies += matching
        elif re.search(r"#\d|\\[A-Za-z@]", expand(name, self._definitions)) and _is_latex(path):
            self._has_computed_name = True
        else:
            self._missing.append(Missing(name, path, span))

    def _find(self, name: str, latex_suffix: str, path: Path, base: Path) -> Path | None:
        is_latex = _is_latex(path)
        folders = [base, path.parent] if is_latex else [path.parent, base]
        name, suffix = (expand(name, self._definitions), latex_suffix) if is_latex else (name, "")
        return find_named(name, suffix, [*folders, self.root.parent, self._files.root], self._files, self._survey)

    def _stem(self, name: str) -> str:
        return expand(name, self._definitions).removesuffix(".bib")


def _is_latex(path: Path) -> bool:
    return (format_of(path) or LATEX) is LATEX and path.suffix not in (".yml", ".yaml")
