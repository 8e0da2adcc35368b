"""A writer at an editor, driving the real server over stdio."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager

from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client

PATIENCE = 60
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Writer:
    """Keeps its own buffers and does its own arithmetic on positions, so that it checks the server's."""

    def __init__(self, client, root, encoding):
        self.client, self.root = client, root
        self.codec, self.unit = CODECS[encoding]
        self.texts, self.versions = {}, {}
        self.answers, self.questions = [], []
        self.skips_edits = False
        """Like Neovim, say that an edit was applied when it wasn't."""
        self.interruptions = []
        """Typing that comes just before an edit of the server's."""
        self.sent = {"multilo/event": [], "multilo/status": [], "multilo/marks": []}
        client.feature(types.WORKSPACE_APPLY_EDIT)(lambda params: self._apply_edit(params))
        client.feature(types.WINDOW_SHOW_MESSAGE_REQUEST)(lambda params: self._answer(params))
        client.feature("multilo/ask")(lambda params: self._choose(params.text))
        client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda *_: None)
        for method, received in self.sent.items():
            client.feature(method)(lambda params, received=received: received.append(params))

    def uri(self, name):
        return name if name.startswith("untitled:") else (self.root / name).as_uri()

    def document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def text(self, name):
        return self.texts[self.uri(name)]

    @property
    def pid(self):
        return self.client._server.pid

    @property
    def messages(self):
        return "\n".join(message.message for message in self.client.messages)

    def open(self, name, text=None):
        uri = self.uri(name)
        self.texts[uri], self.versions[uri] = (self.root / name).read_bytes().decode() if text is None else text, 1
        item = types.TextDocumentItem(uri, "markdown", 1, self.texts[uri])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, name, old, new):
        self.change(self.uri(name), [types.TextEdit(self.range(name, old), new)])

    def position(self, text, offset):
        *above, line = re.split(r"\r\n|\r|\n", text[:offset])
        return types.Position(len(above), len(line.encode(self.codec)) // self.unit)

    def offset(self, text, position):
        start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][position.line]
        return start + len(text[start:].encode(self.codec)[: position.character * self.unit].decode(self.codec))

    def range(self, name, words):
        text = self.text(name)
        return types.Range(*(self.position(text, text.index(words) + shift) for shift in (0, len(words))))

    def at(self, name, words):
        """The arguments of a request about the start of these words."""
        return {"text_document": self.document(name), "position": self.range(name, words).start}

    def squiggles(self, name):
        """Each diagnostic's code, with the words under it."""
        uri = self.uri(name)
        text = self.texts.get(uri) or (self.root / name).read_text()
        spans = ((one.code, one.range.start, one.range.end) for one in self.client.diagnostics.get(uri, ()))
        return {(code, text[self.offset(text, start) : self.offset(text, end)]) for code, start, end in spans}

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return result

    async def sees(self, name, code, words):
        await self.until(lambda: (code, words) in self.squiggles(name))

    async def hover(self, name, words):
        hover = await self.client.text_document_hover_async(types.HoverParams(**self.at(name, words)))
        return hover.contents.value if hover else ""

    async def actions(self, name, words):
        cursor = self.range(name, words).start
        params = types.CodeActionParams(self.document(name), types.Range(cursor, cursor), types.CodeActionContext([]))
        return {action.title: action for action in await self.client.text_document_code_action_async(params)}

    async def act(self, name, words, title):
        actions = await self.actions(name, words)
        [action] = [action for found, action in actions.items() if found.startswith(title)] or [list(actions)]
        if action.edit:
            return self.apply(action.edit)
        return await self.command(action.command.command.removeprefix("multilo."), **action.command.arguments[0])

    async def command(self, command, /, **arguments):
        params = types.ExecuteCommandParams(f"multilo.{command}", [arguments])
        return await self.client.workspace_execute_command_async(params)

    def apply(self, edit):
        for change in edit.document_changes:
            if isinstance(change, types.CreateFile):
                self.open(change.uri.removeprefix(f"{self.root.as_uri()}/"), "")
                continue
            if change.text_document.uri not in self.texts:
                self.open(change.text_document.uri.removeprefix(f"{self.root.as_uri()}/"))
            self.change(change.text_document.uri, change.edits)

    def change(self, uri, edits):
        for edit in reversed(edits):
            text = self.texts[uri]
            start, end = self.offset(text, edit.range.start), self.offset(text, edit.range.end)
            self.texts[uri] = text[:start] + edit.new_text + text[end:]
        self.versions[uri] += 1
        changes = [types.TextDocumentContentChangePartial(edit.range, edit.new_text) for edit in reversed(edits)]
        document = types.VersionedTextDocumentIdentifier(self.versions[uri], uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))

    def _apply_edit(self, params):
        if self.interruptions:
            self.interruptions.pop(0)()
        if params.edit.changes:
            self.change(*next(iter(params.edit.changes.items())))
            return types.ApplyWorkspaceEditResult(True)
        document = params.edit.document_changes[0].text_document
        is_current = document.version == self.versions[document.uri]
        if is_current and not self.skips_edits:
            self.apply(params.edit)
        return types.ApplyWorkspaceEditResult(is_current or self.skips_edits)

    def _choose(self, question):
        self.questions.append(question)
        return self.answers.pop(0) if self.answers else None

    def _answer(self, params):
        return (choice := self._choose(params.message)) and types.MessageActionItem(choice)


@asynccontextmanager
async def editing(root, encoding="utf-16", checks_versions=True, **options):
    client = make_test_lsp_client()
    # lsprotocol's own hook takes every code action that has a command for a bare command.
    client.protocol._converter.register_structure_hook(
        types.Command | types.CodeAction, lambda found, _: client.protocol._converter.structure(found, types.CodeAction)
    )
    writer = Writer(client, root, encoding)
    capabilities = client_capabilities("visual-studio-code")
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    if not checks_versions:
        capabilities.workspace.workspace_edit = None
    await client.start_io(sys.executable, "-m", "multilo_ls", "serve", "--stdio", env=dict(os.environ))
    try:
        params = types.InitializeParams(capabilities, root_uri=root.as_uri(), initialization_options=options)
        await client.initialize_session(params)
        yield writer
        await client.shutdown_session()
    finally:
        if client._server.returncode is None:
            client._server.kill()
        await client.stop()
