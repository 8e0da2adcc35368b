"""Edits that wait for the writer."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.core.suggestion import Suggestion
from multilo_ls.editing.anchor import Anchor
from multilo_ls.editing.author import Author
from multilo_ls.editing.desk import Desk
from multilo_ls.editing.drift import Drift
from multilo_ls.editing.rejections import Rejections

_MOST_ASTRAY = 20
"""So many whose sentence is gone are kept for a file, as a paste or the editor's undo may bring it back."""


@dataclass(slots=True, eq=False)
class _Waiting:
    suggestion: Suggestion
    anchor: Anchor
    author: Author
    astray: bool = False

    @property
    def context(self) -> tuple[str, str]:
        revision = self.suggestion.revision
        return self.anchor.text, self.anchor.rewritten(revision) if revision.edits else self.suggestion.reason


class Suggestions:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._rejections = Rejections(desk.files)
        self._by_path: dict[Path, list[_Waiting]] = {}

    def add(
        self, revision: Revision, span: Span, reason: str, losses: tuple[str, ...], author: Author
    ) -> Suggestion | None:
        """None if the writer has rejected it before. One that is already waiting is replaced."""
        span = _covering(span, revision.edits)
        suggestion = Suggestion(secrets.token_hex(4), revision, span, reason, tuple(losses))
        new = _Waiting(suggestion, Anchor.around(revision.base, span), author)
        if self._rejections.has(revision.path, new.context):
            return None
        others = [old for old in self._by_path.get(revision.path, []) if not _is_same(old, new)]
        self._by_path[revision.path] = [*others, new]
        return suggestion

    def paths(self) -> list[Path]:
        return [path for path, entries in self._by_path.items() if entries]

    def waiting(self, path: Path) -> list[Suggestion]:
        """In reading order, against the current text."""
        if not (entries := self._by_path.get(path)):
            return []
        text = self._desk.files.read(path) if self._desk.files.exists(path) else ""
        drifts: dict[int, Drift] = {}
        for entry in entries:
            base = entry.suggestion.revision.base
            if entry.astray:
                _move(entry, text, entry.anchor if base == text else entry.anchor.found_in(text))
            elif base is not text:
                drift = drifts[id(base)] = drifts.get(id(base)) or Drift(base, text)
                _move(entry, text, entry.anchor.carried(drift) or entry.anchor.found_in(text))
        for entry in [entry for entry in entries if entry.astray][:-_MOST_ASTRAY]:
            entries.remove(entry)
        return sorted((entry.suggestion for entry in entries if not entry.astray), key=lambda found: found.span)

    async def accept(self, id_: str) -> Revision:
        path, entry = self._find(id_)
        self.waiting(path)
        if entry.astray:
            raise Problem("The sentence has changed since that suggestion was made, so it was not applied.")
        self._by_path[path].remove(entry)
        try:
            made = await self._desk.apply(entry.suggestion.revision, entry.author)
        except Problem:
            self._by_path[path].append(entry)
            raise
        self._carry_neighbours(made)
        return made

    def reject(self, id_: str) -> None:
        path, entry = self._find(id_)
        self._by_path[path].remove(entry)
        self._rejections.add(path, entry.context)

    def drop(self, id_: str) -> None:
        """Let it go undecided, so that it may be suggested again."""
        path, entry = self._find(id_)
        self._by_path[path].remove(entry)

    def _find(self, id_: str) -> tuple[Path, _Waiting]:
        for path, entries in self._by_path.items():
            for entry in entries:
                if entry.suggestion.id == id_:
                    return path, entry
        raise Problem("That suggestion is no longer waiting.")

    def _carry_neighbours(self, made: Revision) -> None:
        """Accepting one suggestion must not take away another in the same sentence."""
        drift = Drift(made.base, made.result)
        for entry in self._by_path[made.path]:
            old = entry.suggestion
            if old.revision.base == made.base and all(carried := [drift.carry(edit) for edit in old.revision.edits]):
                edits = tuple(edit for edit in carried if edit)
                span = _covering(drift.around(old.span), edits)
                entry.suggestion = replace(old, revision=Revision(made.path, drift.current, edits), span=span)
                entry.anchor, entry.astray = Anchor.around(drift.current, span), False


def _covering(span: Span, edits: tuple[Edit, ...]) -> Span:
    return Span.covering(span, *(edit.span for edit in edits))


def _is_same(one: _Waiting, other: _Waiting) -> bool:
    return one.context == other.context and (other.anchor.unique or one.anchor.span == other.anchor.span)


def _move(entry: _Waiting, text: str, anchor: Anchor | None) -> None:
    entry.astray = anchor is None
    if anchor:
        old, by = entry.suggestion, anchor.span.start - entry.anchor.span.start
        edits = tuple(edit.shifted(by) for edit in old.revision.edits)
        entry.suggestion = replace(old, revision=Revision(old.revision.path, text, edits), span=old.span.shifted(by))
        entry.anchor = anchor
