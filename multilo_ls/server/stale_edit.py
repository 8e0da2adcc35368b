"""An editor that checks no version makes an edit at its old positions, even if the writer has typed since."""

from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.word_diff import word_edits
from multilo_ls.server.buffers import Buffer


class StaleEdit:
    """Watches a buffer for that, from the moment that the edit is sent."""

    def __init__(self, buffer: Buffer, revision: Revision) -> None:
        self._buffer = buffer
        self._ranges = [(buffer.positions.range(edit.span), edit.text) for edit in revision.edits]
        self._previous, self._version = buffer.positions, buffer.version
        self._meant_by: dict[str, str] = {}
        """What the edit would make of each text that the writer has typed since, with that text."""
        self.repair: Revision | None = None
        """Takes the misplaced edit out again."""

    def has_landed(self) -> bool:
        """To be asked at each change. The version moves on between notifications, which may hold several changes."""
        buffer, typed = self._buffer, self._previous
        if buffer.version != self._version:
            misplaced = Revision(
                buffer.path, typed.text, tuple(Edit(typed.span(range_), text) for range_, text in self._ranges)
            )
            self._meant_by[misplaced.result] = typed.text
        self._previous, self._version = buffer.positions, buffer.version
        if not self.repair and (meant := self._meant_by.get(buffer.text, buffer.text)) != buffer.text:
            self.repair = Revision(buffer.path, buffer.text, word_edits(buffer.text, meant))
        return self.repair is not None
