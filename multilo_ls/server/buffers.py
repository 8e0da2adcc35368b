"""The editor's open files."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from rapidfuzz.distance import Postfix

from multilo_ls.core.lines import LineIndex
from multilo_ls.manuscript.formats import format_of
from multilo_ls.server.positions import Positions

_SUFFIXES = {"latex": ".tex", "tex": ".tex", "typst": ".typ", "bibtex": ".bib", "plaintext": ".txt", "text": ".txt"}


@dataclass(eq=False)
class Buffer:
    uri: str
    path: Path
    version: int
    positions: Positions
    observers: list[Callable[[str], None]] = field(default_factory=list)
    """Told of every text that the buffer passes through."""

    @property
    def text(self) -> str:
        return self.positions.text


class Buffers:
    def __init__(self, encoding: str, keeps_stray_cr: bool) -> None:
        """With `keeps_stray_cr`, the editor shows a CR as text in a file that has any plain LF, as Neovim does."""
        self.encoding, self._keeps_stray_cr = encoding, keeps_stray_cr
        self.by_uri: dict[str, Buffer] = {}
        self.by_path: dict[Path, Buffer] = {}

    def positions(self, text: str) -> Positions:
        only_lf = self._keeps_stray_cr and text.count("\n") > text.count("\r\n")
        return Positions(LineIndex(text, only_lf=only_lf), self.encoding)

    def open(self, document: types.TextDocumentItem, unsaved_folder: Path) -> Buffer:
        if linked := path_of(document.uri):
            # A manuscript that is a link stands for its target; a linked bibliography is declared by its own name.
            path = linked.resolve() if format_of(linked) else linked
        else:
            name = re.sub(r"\W+", "-", document.uri.partition(":")[2])[-60:]
            path = linked = unsaved_folder / (name + _SUFFIXES.get(document.language_id, ".md"))
        buffer = Buffer(document.uri, path, document.version, self.positions(document.text))
        self.by_uri[document.uri] = self.by_path[linked] = self.by_path[linked.resolve()] = buffer
        return buffer

    def change(self, buffer: Buffer, changes: Sequence[types.TextDocumentContentChangeEvent], version: int) -> int:
        """Returns where the last change ended, which is where the cursor is likely to be."""
        cursor = 0
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                span = buffer.positions.span(change.range)
                buffer.positions, cursor = buffer.positions.edited(span, change.text), span.start + len(change.text)
            else:
                cursor = len(change.text) - Postfix.similarity(buffer.text, change.text)
                buffer.positions = self.positions(change.text)
            for observer in buffer.observers:
                observer(buffer.text)
        buffer.version = version
        return cursor

    def close(self, buffer: Buffer) -> None:
        del self.by_uri[buffer.uri]
        self.by_path = {path: other for path, other in self.by_path.items() if other is not buffer}


def path_of(uri: str) -> Path | None:
    """With its folders resolved, as a project's root is. None for a buffer that has never been saved."""
    if not uri.startswith("file:") or not (name := to_fs_path(uri)):
        return None
    path = Path(name)
    return None if path == path.parent else path.parent.resolve() / path.name
