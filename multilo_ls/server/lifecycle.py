"""pygls leaves a request unanswered if it is malformed or follows `shutdown`, and handles one before `initialize`."""

from typing import Any

from lsprotocol import types
from lsprotocol.types import ErrorCodes, ResponseError
from pygls.exceptions import JsonRpcException
from pygls.protocol import JsonRPCRequestMessage, LanguageServerProtocol

_MALFORMED = "$/malformed"


class Lifecycle(LanguageServerProtocol):
    """Every request gets a reply, in either direction."""

    @property
    def was_shut_down(self) -> bool:
        return self._shutdown

    def structure_message(self, data: dict[str, Any]) -> Any:
        if "jsonrpc" in data and "method" in data:
            data.setdefault("params", None)
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" not in data:
                raise
            if "method" in data:
                return JsonRPCRequestMessage(data["id"], _MALFORMED, self.VERSION, None)
            error = ResponseError(ErrorCodes.ParseError, "The editor's reply is malformed.")
            return types.ResponseErrorMessage(data["id"], error)

    def handle_message(self, message: Any) -> None:
        if not (error := self._objection(getattr(message, "method", None))):
            super().handle_message(message)
        elif hasattr(message, "id"):
            self._send_response(message.id, error=error)

    def _objection(self, method: str | None) -> ResponseError | None:
        is_initialized = self._workspace is not None
        if method in (None, types.EXIT):
            return None
        if method == _MALFORMED:
            return ResponseError(ErrorCodes.InvalidParams, "The parameters are not those of this method.")
        if self._shutdown:
            return ResponseError(ErrorCodes.InvalidRequest, "The server has been shut down.")
        if is_initialized and method == types.INITIALIZE:
            return ResponseError(ErrorCodes.InvalidRequest, "The server has been initialized already.")
        if not is_initialized and method != types.INITIALIZE:
            return ResponseError(ErrorCodes.ServerNotInitialized, "Send initialize first.")
        return None
