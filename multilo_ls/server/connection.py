"""Answers `initialize` with nothing but pygls imported, and loads each handler when it is first needed."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from inspect import isawaitable
from typing import TYPE_CHECKING, Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from multilo_ls import __version__
from multilo_ls.core.problem import Problem
from multilo_ls.server.lifecycle import Lifecycle
from multilo_ls.server.routes import COMMANDS, NOTIFICATIONS, REQUESTS

if TYPE_CHECKING:
    from multilo_ls.server.server import Server


class Connection(LanguageServer):
    protocol: Lifecycle

    def __init__(self) -> None:
        super().__init__("multilo", __version__, protocol_cls=Lifecycle)
        self.initialization = types.InitializeParams(types.ClientCapabilities())
        handlers = self.protocol.fm
        for method in {*NOTIFICATIONS, *REQUESTS} - {types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS}:
            # pygls's copy of a document splits lines where editors don't, and its commands can't be cancelled.
            handlers.builtin_features.pop(method, None)
        for method, route in NOTIFICATIONS.items():
            self.feature(method)(self._notification(route))
        for method, (route, options) in REQUESTS.items():
            self.feature(method, options)(self._request(route))
        handlers.commands.update(dict.fromkeys(COMMANDS, print))  # Only their names are used, for the capabilities.
        self.feature(types.INITIALIZE)(lambda params: setattr(self, "initialization", params))

    @cached_property
    def server(self) -> "Server":
        from multilo_ls.server.server import Server

        return Server(self)

    def serve(self, requests: BinaryIO, replies: BinaryIO) -> int:
        logging.basicConfig(level=logging.ERROR)
        logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_unexpected)
        with suppress(SystemExit):
            self.start_io(requests, replies)
        if "server" in vars(self):
            self.server.workers.close()
        return 0 if self.protocol.was_shut_down else 1

    def _notification(self, route: str) -> Callable[[Any], None]:
        return lambda params: handler(route)(self.server, params)

    def _request(self, route: str) -> Callable[[Any], Any]:
        async def answer(params: Any) -> Any:
            try:
                result = handler(route)(self.server, params)
                return await result if isawaitable(result) else result
            except Problem as problem:
                raise JsonRpcException(str(problem), types.LSPErrorCodes.RequestFailed) from None

        return answer


def _is_unexpected(record: logging.LogRecord) -> bool:
    """A `Problem` is told to the writer. With a traceback in the log, it would look like a crash."""
    error = record.exc_info[1] if record.exc_info else None
    return not (isinstance(error, JsonRpcException) and error.code == types.LSPErrorCodes.RequestFailed)


def handler(route: str) -> Any:
    module, _, name = route.rpartition(".")
    return getattr(import_module(f"{__package__}.{module}"), name)
