"""What our own clients draw in the text: waiting suggestions, and the words that the last run wrote."""

from collections.abc import Sequence
from pathlib import Path

from multilo_ls.core.span import Span
from multilo_ls.core.suggestion import Suggestion
from multilo_ls.server import protocol
from multilo_ls.server.buffers import Buffer
from multilo_ls.server.client import Client


class Marks:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._run_id: str | None = None
        self._edited: dict[Path, tuple[str, Sequence[Span]]] = {}
        self._drawn: set[Path] = set()

    def highlight(self, run_id: str | None, edited: dict[Path, tuple[str, Sequence[Span]]]) -> None:
        """The spans are shown for as long as the file has that text: typing clears them."""
        self._run_id, self._edited = run_id, edited

    def send(self, buffer: Buffer, suggestions: Sequence[Suggestion]) -> None:
        text, spans = self._edited.get(buffer.path, ("", ()))
        spans = spans if text == buffer.text else ()
        if not (suggestions or spans or buffer.path in self._drawn):
            return
        (self._drawn.add if suggestions or spans else self._drawn.discard)(buffer.path)

        def place(span: Span) -> protocol.Range:
            return protocol.Range.of(buffer.positions.range(span))

        waiting = [
            protocol.Suggestion(
                id=one.id,
                range=place(one.span),
                reason=one.reason,
                losses=one.losses,
                changes=[protocol.WordChange(range=place(edit.span), text=edit.text) for edit in one.revision.edits],
            )
            for one in suggestions
        ]
        edited, run_id = [place(span) for span in spans], self._run_id if spans else None
        marks = protocol.Marks(
            uri=buffer.uri, version=buffer.version, suggestions=waiting, edited=edited, run_id=run_id
        )
        self._client.notify(protocol.MARKS, marks)
