"""One run's work on a draft: an outline that the writer approves, then one vetted section after another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from pydantic import BaseModel, Field

from multilo_ls.agents.drafting.figures import NEEDS_SOURCE, Origin
from multilo_ls.agents.drafting.layout import Layout
from multilo_ls.agents.drafting.vetting import Vetting
from multilo_ls.agents.length import Length
from multilo_ls.agents.pen import Pen
from multilo_ls.claims.coverage import Coverage
from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.editor import Question
from multilo_ls.core.lines import line_ending
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.core.word_diff import word_edits
from multilo_ls.editing.passages import LINE_BREAK
from multilo_ls.editing.reading import read
from multilo_ls.manuscript.formats import format_of
from multilo_ls.manuscript.words import count_words

WRITE, EDIT_FIRST, CHANGE = "Write it", "Put it in the file for me to edit", "No, I'll say what to change"


class Planned(BaseModel):
    heading: str = Field(description='An existing or new title. For a subsection: "Discussion > Limits"')
    words: int = Field(ge=1)
    points: str = Field(description="What it will say, with the keys and data files for that")


Key = tuple[Path, tuple[str, ...]]
"""A section's file and titles."""


@dataclass
class Draft:
    pen: Pen
    vetting: Vetting
    requests: list[str]
    """What the writer has asked of this run, the latest last."""
    _planned: dict[Key, Length] = field(default_factory=dict)
    _reports: dict[Key, str] = field(default_factory=dict)
    _texts: dict[Key, str] = field(default_factory=dict)
    _paths: set[Path] = field(default_factory=set)
    _paused_at: int | None = None
    """How many requests there were when the writer held an outline back."""

    async def propose(self, path: Path, sections: Sequence[Planned], before: str) -> str:
        layout = start = self._layout(path)
        for section in sections:
            layout = layout.with_heading(section.heading, before)
        lengths = self._share_out({(path, layout.section(one.heading).titles): one.words for one in sections})
        shown = []
        for section in sections:
            place = layout.section(section.heading)
            length, added = lengths[path, place.titles], ", after the text that is there" * bool(layout.prose(place))
            shown.append(f"{section.heading} ({length}{added})\n  {section.points}")
            layout = layout.with_plan(place, length, section.points)
        question = f"Draft this in {self.pen.desk.files.name(path)}?"
        answer = await self.pen.clearance.project.editor.ask(
            Question(question, (WRITE, EDIT_FIRST, CHANGE), "\n".join(shown), routine=WRITE)
        )
        self._paused_at = None if answer == WRITE else len(self.requests)
        if answer not in (WRITE, EDIT_FIRST):
            return "The outline was not approved. Give it in your reply, ask what should change, and finish."
        base = start.manuscript.text
        await self.pen.write_agreed(Revision(path, base, word_edits(base, layout.manuscript.text)))
        self._paths.add(path)
        if answer == EDIT_FIRST:
            return "The outline is in the file, for the writer to edit first. Write nothing yet, and finish."
        self._planned |= lengths
        self._reports = {key: report for key, report in self._reports.items() if key not in lengths}
        listed = (f"{titles[-1]}: {length}" for (_, titles), length in lengths.items())
        return "\n- ".join(["Approved, and the headings are in the file. Write these, one at a time:", *listed])

    async def write(self, path: Path, address: str, text: str) -> str:
        if self._paused_at == len(self.requests):
            raise Problem("The writer has not approved the outline, so nothing may be written yet.")
        layout = self._layout(path)
        base, section = layout.manuscript.text, layout.section(address)
        plan, key, title = layout.plan(section), (path, section.titles), section.heading.title
        if not (place := plan or layout.prose(section)):
            raise Problem(f'"{title}" is in no approved outline, and has no text to redo. Use propose_outline.')
        self._paths.add(path)
        text = LINE_BREAK.sub(line_ending(base), _without_heading(path, text.strip(), title))
        planned, new = Revision(path, base, (Edit(place, text),)), Span(place.start, place.start + len(text))
        manuscript = read(path, planned.result, layout.manuscript.macros)
        words = count_words(manuscript, new)
        if not words or any(new.contains(heading.span) for heading in manuscript.headings):
            raise Problem("Give the prose under this one heading. Further headings come from propose_outline.")
        vetted = await self.vetting.of(planned, manuscript, new, "" if plan else place.of(base))
        length = layout.planned_length(plan) if plan else self._planned.get(key) or Length.latest_in(self.requests)
        if missed := length and length.missed_by(words):
            vetted.faults.append(f"- {missed}")
        if vetted.faults:
            raise Problem("\n".join([f'"{title}" was not written. Mend this, and send it again.', *vetted.faults]))
        result = await (self.pen.write(planned, place, placeholder=plan.of(base)) if plan else self._redo(planned, key))
        self._texts[key], marks = text, text.count(NEEDS_SOURCE)
        facts = [f"{words} words", *[Coverage.of(vetted.citations)] * bool(vetted.citations)]
        told = f"{title}: {'. '.join(map(str, facts))}." + f" {marks} marked {NEEDS_SOURCE}." * bool(marks)
        self._reports[key] = "\n  ".join([told, *_by_origin(vetted.origins)])
        return f"{result} {told}"

    def owed(self) -> list[str]:
        """The sections of this run's outline that are still to be written."""
        if self._paused_at == len(self.requests):
            return []
        return [key[1][-1] for key in self._unwritten() if key in self._planned]

    def report(self) -> list[str]:
        """For the writer, however the run ends."""
        lines = list(self._reports.values())
        for path, keys in groupby(self._unwritten(), itemgetter(0)):
            left, name = "; ".join(titles[-1] for _, titles in keys), self.pen.desk.files.name(path)
            lines.append(f'Still to draft: {left}. Run draft on {name} again, and say "go on".')
        return lines

    def _unwritten(self) -> Iterator[Key]:
        files = self.pen.desk.files
        for path in sorted(filter(files.exists, self._paths)):
            layout = Layout(read(path, files.read(path), self.pen.research.macros(path)))
            keys = ((path, section.titles) for section in layout.sections if layout.plan(section))
            yield from (key for key in keys if key not in self._reports)

    async def _redo(self, planned: Revision, key: Key) -> str:
        """Text that this run didn't write is replaced only once the writer accepts."""
        [edit], reason = planned.edits, f"A new draft of {key[1][-1]}."
        edits = tuple(one.shifted(edit.span.start) for one in word_edits(edit.span.of(planned.base), edit.text))
        if not edits:
            raise Problem("That is the text that is there already.")
        revision, is_ours = (
            Revision(planned.path, planned.base, edits),
            self._texts.get(key) == edit.span.of(planned.base),
        )
        return await self.pen.write(revision, edit.span, reason, suggest=not is_ours)

    def _layout(self, path: Path) -> Layout:
        """As the model believes it to be."""
        if not format_of(path):
            raise Problem(f"{path.name} is no manuscript. A draft goes in a Markdown, LaTeX, Typst or text file.")
        text = self.pen.seen.get(path) or (self.pen.look_at(path) if self.pen.desk.files.exists(path) else "")
        return Layout(read(path, text, self.pen.research.macros(path)))

    def _share_out(self, words: dict[Key, int]) -> dict[Key, Length]:
        """So that the whole keeps to the writer's length if each section keeps to its own."""
        if not (asked := Length.latest_in(self.requests)):
            return {key: Length(count) for key, count in words.items()}
        headings = " ".join(titles[-1] for _, titles in {*words, *self._planned})
        taken = sum(length.words for key, length in self._planned.items() if key not in words)
        if (room := asked.words - taken - len(headings.split())) < len(words):
            raise Problem(f"The writer asked for {asked}, which leaves no room for these sections.")
        return {key: Length(max(n * room // sum(words.values()), 1), asked.is_ceiling) for key, n in words.items()}


def _by_origin(origins: dict[str, Origin]) -> list[str]:
    grouped: dict[str, list[str]] = {}
    for number, origin in origins.items():
        grouped.setdefault(str(origin), []).append(number)
    return [f"{'; '.join(numbers)} from {origin}" for origin, numbers in grouped.items()]


def _without_heading(path: Path, text: str, title: str) -> str:
    """Models often begin with the heading, which is there already."""
    first, _, rest = text.partition("\n")
    return rest.strip() if Layout(read(path, first)).find(title) else text
