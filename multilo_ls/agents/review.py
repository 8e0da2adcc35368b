"""The check phase. It is code, so a model can't skip it or talk its way past it."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from multilo_ls.agents.drafting.draft import Draft
from multilo_ls.agents.length import Length
from multilo_ls.agents.pen import Pen, Selection
from multilo_ls.agents.sources import Sources, warnings_of
from multilo_ls.claims.cited import Cited
from multilo_ls.claims.verdict import Reason
from multilo_ls.core.span import Span
from multilo_ls.editing.changes import FileChange
from multilo_ls.editing.reading import read
from multilo_ls.manuscript.formats import format_of
from multilo_ls.manuscript.markdown.front_matter import FRONT_MATTER, fields, scalars
from multilo_ls.manuscript.words import count_words


@dataclass
class Review:
    pen: Pen
    sources: Sources
    draft: Draft
    selection: Selection | None
    rounds: int
    remaining: list[str] = field(default_factory=list)
    """What the last check found, for the writer."""
    reports: list[str] = field(default_factory=list)
    """On the drafts of the agents that this run handed off to."""

    def notes(self) -> list[str]:
        """For the run's summary."""
        return [*self.reports, *self.draft.report(), *self.remaining]

    async def problems(self) -> str | None:
        """What the model has to mend before it may finish. None if nothing, or once the rounds are used up."""
        changes = [
            change
            for change in self.pen.desk.changes(self.pen.author.run_id)
            if change.spans and format_of(change.path)
        ]
        for_model, self.remaining = [], []
        for change in changes:
            citations = await self.sources.research.check(change.path, change.spans)
            new = await self._newly_flagged(change.path, citations)
            for_model += await self.sources.describe(new)
            self.remaining += (f"{change.name}: {message}" for cited in new for message in warnings_of(cited))
            if any(cited.verdict and cited.verdict.reason is Reason.NO_JUDGE for cited in citations):
                self.remaining.append(f"{change.name}: its claims were not checked, as the judge is not installed.")
        if length := self._length(changes):
            for_model.append(f"- {length}")
            self.remaining.append(length)
        for_model += (f'- "{title}" is in the outline, and not written yet.' for title in self.draft.owed())
        if not for_model or self.rounds <= 0:
            return None
        self.rounds -= 1
        advice = "Mend these. Where you have made sure that the check is wrong, leave the text and say why."
        return "\n".join(["A check of your changes found:", *for_model, advice])

    async def _newly_flagged(self, path: Path, citations: list[Cited]) -> list[Cited]:
        if not (flagged := [cited for cited in citations if warnings_of(cited)]):
            return []
        before = self.pen.desk.text_without(self.pen.author.run_id, path, self.pen.desk.files.read(path))
        earlier = [cited for cited in await self.sources.research.check_earlier(path, before) if warnings_of(cited)]
        spare = Counter(cited.key for cited in earlier)
        unchanged = {(cited.key, cited.claim.text) for cited in earlier}
        new = []
        for cited in sorted(flagged, key=lambda cited: (cited.key, cited.claim.text) not in unchanged):
            spare[cited.key] -= 1
            new += [cited] if spare[cited.key] < 0 else []
        return new

    def _length(self, changes: list[FileChange]) -> str | None:
        """A draft's length is held section by section."""
        asked = Length.latest_in(self.draft.requests)
        if not (changes and asked) or self.reports or self.draft.report():
            return None
        return asked.missed_by(sum(map(self._words, changes)))

    def _words(self, change: FileChange) -> int:
        """Of the selection; else of the section that is named, or the abstract; else of the changed paragraphs."""
        manuscript = read(change.path, text := self.pen.desk.files.read(change.path))
        whole = Span(change.spans[0].start, change.spans[-1].end)
        if (
            self.selection
            and self.selection.path == change.path
            and (span := self.selection.within(text)).touches(whole)
        ):
            return count_words(manuscript, Span.covering(span, whole))
        for heading, span in reversed(manuscript.sections):
            inside = (
                span.overlaps(whole)
                and len(text[whole.start : span.start].split()) + len(text[span.end : whole.end].split()) == 0
            )
            if inside and heading.title and heading.title.casefold() in " ".join(self.draft.requests).casefold():
                return count_words(manuscript, span)
        if (abstract := _abstract_field(text)) and abstract.overlaps(whole):
            return count_words(manuscript, abstract)
        placed = (Span(start, start + len(block.text.rstrip())) for start, block in manuscript.placed())
        return sum(count_words(manuscript, block) for block in placed if any(map(block.overlaps, change.spans)))


def _abstract_field(text: str) -> Span | None:
    """It shares its block with the title, which is no part of its length."""
    if not (front := FRONT_MATTER.match(text)):
        return None
    found = scalars((fields(front["yaml"]) or {}).get("abstract"))
    return next((span.shifted(front.start("yaml")) for _, span in found), None)
