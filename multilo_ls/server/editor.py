"""The `Editor` at the other end of the connection."""

import asyncio
import secrets
from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcMethodNotFound

from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.editor import Question
from multilo_ls.core.problem import Problem
from multilo_ls.core.word_diff import word_edits
from multilo_ls.editing.drift import Drift
from multilo_ls.editing.rebase import rebase
from multilo_ls.server import protocol
from multilo_ls.server.buffers import Buffer
from multilo_ls.server.client import Client, as_text
from multilo_ls.server.stale_edit import StaleEdit
from multilo_ls.server.standing_questions import StandingQuestions

_REPLY_SECONDS = 60.0
_ECHO_SECONDS = 2.0
_FLUSH_SECONDS = 0.4


class LspEditor:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.standing_questions = StandingQuestions(client)

    def buffer(self, path: Path) -> str | None:
        buffer = self._client.buffers.by_path.get(path)
        return buffer.text if buffer else None

    async def apply(self, revision: Revision) -> bool:
        buffer = self._client.buffers.by_path.get(revision.path)
        if buffer and buffer.version == 0 and self._client.name == "Neovim":
            # Neovim checks no edit against version 0, so it would apply a stale one. An empty edit moves it on.
            await self._send(buffer, Revision(revision.path, buffer.text, (Edit.insert(0, ""),)), _FLUSH_SECONDS)
        if not buffer or buffer.text != revision.base:
            return False
        return await self._send(buffer, revision, _ECHO_SECONDS)

    async def ask(self, question: Question) -> str | None:
        client, request_id = self._client, secrets.token_hex(8)
        if client.has_ui:
            asked = protocol.Ask(
                id=request_id,
                text=question.text,
                choices=question.choices,
                detail=question.detail,
                chat_id=protocol.chat_id.get(),
            )
            method, params = protocol.ASK, asked.wire()
        else:
            text = as_text("\n\n".join(filter(None, [question.text, question.detail])))
            actions = [types.MessageActionItem(choice) for choice in question.choices]
            method, params = (
                types.WINDOW_SHOW_MESSAGE_REQUEST,
                types.ShowMessageRequestParams(types.MessageType.Info, text, actions),
            )
        try:
            answer = await client.connection.protocol.send_request_async(method, params, request_id)
        except JsonRpcMethodNotFound:
            answer = await self.standing_questions.ask(request_id, question)
        except JsonRpcException:
            return None
        except asyncio.CancelledError:
            client.connection.cancel_request(types.CancelParams(request_id))
            raise
        choice = answer.title if isinstance(answer, types.MessageActionItem) else answer
        return choice if choice in question.choices else None

    async def _send(self, buffer: Buffer, revision: Revision, patience: float) -> bool:
        """Neovim answers applied=true even when it skipped the edit, so only the buffer's text is believed."""
        result, landed = revision.result, asyncio.Event()
        stale = None if self._client.checks_versions else StaleEdit(buffer, revision)

        def observe(text: str) -> None:
            # An editor may keep a final line end, or spell an inserted one its own way.
            is_made = text == result or (text != revision.base and _loosely(text) == _loosely(result))
            if is_made or (stale and stale.has_landed()):
                landed.set()

        buffer.observers.append(observe)
        try:
            # Neovim prints a label, and after two of them stops at "Press ENTER" under the writer's fingers.
            label = None if self._client.name == "Neovim" else "multilo"
            params = types.ApplyWorkspaceEditParams(self._client.workspace_edit([revision]), label)
            reply = await asyncio.wait_for(self._client.connection.workspace_apply_edit_async(params), _REPLY_SECONDS)
            with suppress(TimeoutError):  # After a refusal, the typing that caused it may still be on its way.
                await asyncio.wait_for(landed.wait(), patience if reply.applied else _FLUSH_SECONDS)
        except (TimeoutError, JsonRpcException) as error:
            raise Problem(f"The editor did not answer the edit to {revision.path.name}.") from error
        finally:
            buffer.observers.remove(observe)
        if stale and stale.repair and not _is_among_changes(revision, buffer.text):
            await self._send(buffer, rebase(stale.repair, buffer.text), _ECHO_SECONDS)
            return False
        return landed.is_set() or (reply.applied and _is_among_changes(revision, buffer.text))


def _loosely(text: str) -> str:
    return text.replace("\r\n", "\n").removesuffix("\n")


def _is_among_changes(revision: Revision, text: str) -> bool:
    """For an editor that reports the edit and the next keystrokes as one change."""
    drift = Drift(revision.base, text)
    return text != revision.base and all(map(drift.is_made, word_edits(revision.base, revision.result)))
