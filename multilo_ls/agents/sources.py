"""The library as a model reads it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from multilo_ls.agents import excerpts
from multilo_ls.agents.access import Access
from multilo_ls.agents.research import Research
from multilo_ls.claims.cited import Cited
from multilo_ls.claims.findings import verdict_findings
from multilo_ls.claims.verdict import Passage
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.library.library import Library
from multilo_ls.models.tokens import clip


@dataclass(frozen=True)
class Sources:
    research: Research
    access: Access
    manuscript: Path | None
    passages: int

    async def has(self, key: str) -> bool:
        return (await self._library()).get(key) is not None

    async def key_of(self, path: Path) -> str | None:
        """The source whose full text is a file that can't be read as text."""
        if path.suffix.lower() not in (".pdf", ".docx"):
            return None
        library = await self._library()
        return next((key for key in library.holdings if path in library.paths_of(key)), None)

    async def search(self, query: str) -> str:
        library = await self._library()
        hits = await self.research.search(self.manuscript, query, 3 * self.passages)
        hits = [hit for hit in hits if self.access.allows(library.paths_of(hit.source.key))]
        # A title is nothing to cite from, so it takes no passage's place.
        shown = [hit for hit in hits if hit.part != "title"][: self.passages]
        shown += [hit for hit in hits[: self.passages] if hit.part == "title"]
        named = [one.key for one in library.matching(query, 5) if self.access.allows(library.paths_of(one.key))]
        blocks = []
        for key in dict.fromkeys([*(hit.source.key for hit in shown), *named]):
            own = (hit for hit in shown if hit.source.key == key and hit.part != "title")
            lines = [f"- ({f'p. {hit.label or hit.page}' if hit.page else hit.part}) {hit.text}" for hit in own]
            if not lines and (source := library.source(key)):
                lines.append(f"- No passage matches. The library has {source.extent} of it.")
            blocks.append("\n".join([self._heading(library, key), *lines]))
        return "\n\n".join(blocks) or f"Nothing in the library ({len(library.references)} references) has those words."

    async def read(self, key: str, page: int | None, tokens: int) -> str:
        library = await self._library()
        if not (source := library.source(key.removeprefix("@"))):
            close = ", ".join(one for one in library.similar_keys(key) if self.access.allows(library.paths_of(one)))
            raise Problem(
                f'"{key}" is not in the library.' + (f" Close keys: {close}." if close else " Search for it.")
            )
        heading, pages = self._heading(library, source.key), source.pages()
        texts = {"Abstract": source.abstract, "The writer's notes": source.notes} if not page else {}
        front = clip("".join(f"\n{name}: {text}" for name, text in texts.items() if text), tokens // 2)
        if not pages:
            return f"{heading}{front}\nThe library has no full text of it."
        if pages[0].number:
            parts = [f"[Printed page {one.label}]\n" * bool(one.label) + one.text for one in pages]
            numbered = dict(zip((one.number or 0 for one in pages), parts, strict=True))
        else:
            whole = "\n".join(one.text for one in pages)
            numbered = {at: part.of(whole) for at, part in enumerate(excerpts.pages(whole, tokens // 2), start=1)}
        if (page := page or min(numbered)) not in numbered:
            raise Problem(
                f"{source.key} has text on pages {min(numbered)} to {max(numbered)}, but none on page {page}."
            )
        return clip(f"{heading}{front}\nPage {page} of {max(numbered)}:\n{numbered[page]}", tokens)

    async def describe(self, citations: Sequence[Cited]) -> list[str]:
        """A verdict for the model, with its evidence where that may be shown."""
        library = await self._library()
        lines = []
        for cited in citations:
            if (verdict := cited.verdict) and self.access.allows(library.paths_of(cited.key)):
                self.access.admit(library.paths_of(cited.key))
                notes = dict.fromkeys([verdict.explanation, *(one.message for one in verdict.mismatches)])
                lines.append(f"- {verdict.label}: “{cited.claim.text}” {' '.join(notes)}")
                lines += self._quoted(library, "Closest", verdict.evidence[:1])
                lines += self._quoted(library, "Better support", [verdict.stronger] if verdict.stronger else [])
            elif verdict:
                lines.append(f"- {verdict.label}: “{cited.claim.text}” The source {cited.key} is local-only.")
        return lines

    def _quoted(self, library: Library, label: str, passages: Sequence[Passage]) -> list[str]:
        shown = [passage for passage in passages if self.access.allows(library.paths_of(passage.key))]
        self.access.admit(path for passage in shown for path in library.paths_of(passage.key))
        return [f"  {label} ({passage.origin}): “{passage.text}”" for passage in shown]

    def _heading(self, library: Library, key: str) -> str:
        self.access.admit(library.paths_of(key))
        reference = library.get(key)
        note = "" if library.has_entry(key) else " (It has no bibliography entry yet, so it can't be cited.)"
        return f"{key}: {reference.description}{note}" if reference else key

    async def _library(self) -> Library:
        return await self.research.library(self.manuscript)


def warnings_of(cited: Cited) -> list[str]:
    return [finding.message for finding in verdict_findings(cited) if finding.severity is Severity.WARNING]
