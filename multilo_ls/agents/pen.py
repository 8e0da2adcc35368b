"""How a run writes: locate, rebase, guard, then apply or leave waiting."""

import asyncio
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from multilo_ls.agents.clearance import Clearance
from multilo_ls.agents.research import Research
from multilo_ls.core.decoding import decode
from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.lines import line_ending
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.core.suggestion import Suggestion
from multilo_ls.core.word_diff import word_edits
from multilo_ls.editing.author import Author
from multilo_ls.editing.desk import Desk
from multilo_ls.editing.diffs import unified
from multilo_ls.editing.drift import Drift
from multilo_ls.editing.guard import Objections, guard, sources_named
from multilo_ls.editing.locate import plan_edit
from multilo_ls.editing.passages import LINE_BREAK
from multilo_ls.editing.rebase import rebase
from multilo_ls.editing.suggestions import Suggestions
from multilo_ls.library.formats import SUFFIXES
from multilo_ls.manuscript.formats import format_of


@dataclass(frozen=True, slots=True)
class Selection:
    path: Path
    text: str
    span: Span

    def within(self, text: str) -> Span:
        """Where it stands in a later text."""
        return Drift(self.text, text).around(self.span)


@dataclass
class Pen:
    desk: Desk
    suggestions: Suggestions
    research: Research
    clearance: Clearance
    author: Author
    seen: dict[Path, str]
    """Each file as the model believes it to be."""
    review: bool = False
    bounds: Selection | None = None
    waiting: list[Suggestion] = field(default_factory=list)

    def look_at(self, path: Path) -> str:
        self.seen[path] = self.desk.files.read(path)
        return self.seen[path]

    def news(self) -> str:
        """What the writer has changed, in the files that the model has seen, since it saw them."""
        files, diffs = self.desk.files, []
        for path, text in list(self.seen.items()):
            if not files.exists(path):
                diffs.append(f"{files.name(path)} was deleted.")
                del self.seen[path]
            elif self.look_at(path) != text:
                diffs.append(unified(files.name(path), text, self.seen[path]))
        return "\n".join(diffs)

    async def edit(self, path: Path, old: str, new: str, reason: str = "", *, suggest: bool = False) -> str:
        span, planned = self._locate(path, old, new)
        if not planned.edits:
            raise Problem("The new text is the same as the old, so nothing was changed.")
        return await self.write(planned, span, reason, suggest)

    async def create(self, path: Path, text: str) -> str:
        if self.desk.files.exists(path) and self.desk.files.read(path).strip():
            raise Problem(f"{path.name} already exists. Change it with edit_file.")
        base = self.desk.files.read(path) if self.desk.files.exists(path) else ""
        result = await self.write(Revision(path, base, (Edit(Span(0, len(base)), text),)), Span(0, 0))
        await self.research.refresh()
        return result

    async def write_agreed(self, planned: Revision) -> None:
        """What the writer has just been shown and agreed to doesn't wait for them again."""
        await self.clearance.to_change(planned)
        await self._unless_refused(planned)
        await self.desk.apply(planned, self.author)
        self.seen[planned.path] = planned.result
        await self.research.refresh()

    async def add_output(self, path: Path, data: bytes) -> str:
        """A file that code wrote. A manuscript meets the guard all the same."""
        files, name = self.desk.files, self.desk.files.name(path)
        if format_of(path) or path.suffix.lower() in SUFFIXES:
            base, text = files.read(path) if files.exists(path) else "", decode(data).text
            if base:  # Python and R write their system's line ends, whatever they read.
                text = LINE_BREAK.sub(line_ending(base), text)
            planned = Revision(path, base, word_edits(base, text))
            if format_of(path):
                return await self.write(planned, Span(0, len(base)), "Written by the code that was run.")
            await self.clearance.to_change(planned)
        else:
            await self.clearance.to_touch(path, lambda: f"The code wrote {len(data):,} bytes to {name}.")
        await self.desk.write_bytes(path, data, self.author)
        return f"Wrote {name}."

    def comment(self, path: Path, quotation: str, comment: str) -> str:
        """A comment is a suggestion without edits: it follows its sentence, and can be dismissed."""
        span, planned = self._locate(path, quotation, quotation)
        return self._leave(Revision(path, planned.base, ()), span, comment, ())

    def _locate(self, path: Path, old: str, new: str) -> tuple[Span, Revision]:
        """In the text that the model saw, so that what the writer has typed since is rebased over, not overwritten."""
        current = self.desk.files.read(path)
        base = self.seen.get(path, current)
        bounds = self.bounds.within(base) if self.bounds and self.bounds.path == path else None
        try:
            span, edits = plan_edit(base, old, new)
        except Problem as problem:
            if not bounds:
                raise
            try:  # Words that stand twice in the file may stand once in the selection.
                span, edits = plan_edit(bounds.of(base), old, new)
            except Problem:
                raise problem from None
            span, edits = span.shifted(bounds.start), tuple(edit.shifted(bounds.start) for edit in edits)
        if self.bounds and edits and not (bounds and all(bounds.touches(edit.span) for edit in edits)):
            raise Problem("That is outside the writer's selection, which is all that this run may change.")
        return span, Revision(path, base, edits)

    async def write(
        self, planned: Revision, span: Span, reason: str = "", suggest: bool = False, placeholder: str = ""
    ) -> str:
        """A `placeholder` is there to be replaced, so it is no loss."""
        path, files = planned.path, self.desk.files
        await self.clearance.to_change(planned)
        revision = rebase(planned, files.read(path) if files.exists(path) else "")
        objections = await self._unless_refused(revision, placeholder)
        if objections.losses and not reason.strip():
            advice = (
                "Send it again with those kept. If the change is intended, add a `reason`, and the writer will decide."
            )
            raise Problem("\n- ".join(["Nothing was changed.", *objections.losses]) + f"\n{advice}")
        if objections.losses or suggest or self.review:
            return self._leave(revision, Drift(planned.base, revision.base).around(span), reason, objections.losses)
        await self.desk.apply(revision, self.author)
        self.seen[path] = planned.result
        return f"Changed {files.name(path)}."

    async def _unless_refused(self, revision: Revision, placeholder: str = "") -> Objections:
        objections = await asyncio.to_thread(self._guard, revision, placeholder)
        if objections.refusals:
            raise Problem("\n- ".join(["Nothing was changed.", *objections.refusals]))
        return objections

    def _guard(self, revision: Revision, placeholder: str) -> Objections:
        path, before = revision.path, revision.base.replace(placeholder, "", 1)
        original = self.desk.text_without(self.author.run_id, path, revision.base)
        resolves, strict = partial(self.research.resolves, path), self.clearance.is_strict
        macros = self.research.macros(path)
        return guard(path, before, revision.result, resolves, original, strict, macros, partial(self._in_hand, path))

    def _in_hand(self, target: Path) -> set[str]:
        """The sources that the writer names in the open document are no inventions in a file that is made from it."""
        path, files = self.clearance.in_hand, self.desk.files
        if not path or path == target or not files.exists(path):
            return set()
        text = self.desk.text_without(self.author.run_id, path, files.read(path))
        return sources_named(path, text, self.research.macros(path))

    def _leave(self, revision: Revision, span: Span, reason: str, losses: tuple[str, ...]) -> str:
        reason = reason.strip() or f"Suggested by {self.author.agent}."
        if not (suggestion := self.suggestions.add(revision, span, reason, losses, self.author)):
            raise Problem("The writer has already rejected this. Leave the text as it is.")
        self.waiting.append(suggestion)
        told = (
            "It waits for the writer; the file is unchanged." if revision.edits else "The writer will see the comment."
        )
        return " ".join([told, *losses])
