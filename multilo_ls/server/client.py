"""What the editor can do, and how things are put to it."""

from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path
from typing import Any

from lsprotocol import types

from multilo_ls.core.edit import Revision
from multilo_ls.core.finding import Severity
from multilo_ls.core.span import Span
from multilo_ls.project.files import read_text
from multilo_ls.server.buffers import Buffers
from multilo_ls.server.connection import Connection
from multilo_ls.server.positions import Positions
from multilo_ls.server.protocol import Message

_MESSAGE_TYPES = {Severity.ERROR: types.MessageType.Error, Severity.WARNING: types.MessageType.Warning}


class Client:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        params = connection.initialization
        self.options: dict[str, Any] = (
            params.initialization_options if isinstance(params.initialization_options, dict) else {}
        )
        self.name = params.client_info.name if params.client_info else ""
        self.has_ui = bool(self.options.get("ui"))
        """It is one of our own clients, which takes the messages of `protocol`."""
        self.buffers = Buffers(connection.workspace.position_encoding or "utf-16", keeps_stray_cr=self.name == "Neovim")

    def can(self, capability: str) -> Any:
        try:
            return attrgetter(capability)(self.connection.initialization.capabilities)
        except AttributeError:
            return None

    def tell(self, message: str, severity: Severity = Severity.INFO) -> None:
        kind = _MESSAGE_TYPES.get(severity, types.MessageType.Info)
        if self.name == "helix":  # Its status line would run the lines together.
            message = " ".join(message.split())
        self.connection.window_show_message(types.ShowMessageParams(kind, as_text(message)))

    def notify(self, method: str, message: Message) -> None:
        if self.has_ui:
            self.connection.protocol.notify(method, message.wire())

    def uri(self, path: Path) -> str:
        buffer = self.buffers.by_path.get(path)
        return buffer.uri if buffer else path.as_uri()

    def positions(self, path: Path, text: str | None = None) -> Positions:
        """For `text`, or else for the file as it is now."""
        buffer = self.buffers.by_path.get(path)
        if buffer and (text is None or text == buffer.text):
            return buffer.positions
        return self.buffers.positions(read_text(path) if text is None else text)

    def location(self, path: Path, span: Span, text: str | None = None) -> types.Location:
        return types.Location(self.uri(path), self.positions(path, text if span.end else "").range(span))

    def workspace_edit(self, revisions: Sequence[Revision]) -> types.WorkspaceEdit:
        edits = {revision.path: self._text_edits(revision) for revision in revisions}
        if not self.checks_versions:
            return types.WorkspaceEdit(changes={self.uri(path): listed for path, listed in edits.items()})
        changes: list[types.TextDocumentEdit | types.CreateFile] = []
        # Open files come first, as Neovim checks the version of the first entry only.
        for path in sorted(edits, key=lambda path: path not in self.buffers.by_path):
            buffer = self.buffers.by_path.get(path)
            if not buffer and not path.exists():
                changes.append(types.CreateFile(path.as_uri()))
            document = types.OptionalVersionedTextDocumentIdentifier(self.uri(path), buffer.version if buffer else None)
            changes.append(types.TextDocumentEdit(document, edits[path]))
        return types.WorkspaceEdit(document_changes=changes)

    @property
    def checks_versions(self) -> bool:
        """Neovim takes versioned edits without saying so, but says that it creates files."""
        creates_files = "create" in (self.can("workspace.workspace_edit.resource_operations") or ())
        return creates_files or bool(self.can("workspace.workspace_edit.document_changes"))

    def _text_edits(self, revision: Revision) -> list[types.TextEdit]:
        positions = self.positions(revision.path, revision.base)
        in_order = sorted(revision.edits, key=lambda edit: edit.span)
        return [types.TextEdit(positions.range(edit.span), edit.text) for edit in in_order]


def as_text(message: str) -> str:
    """VS Code makes `[words](command:…)` in a message a link that runs a command."""
    return message.replace("](", "] (")
