import asyncio
from typing import Any, get_type_hints

from lsprotocol import types
from pydantic import ValidationError
from pygls.exceptions import JsonRpcInvalidParams

from multilo_ls.core.problem import faults_of
from multilo_ls.server.connection import handler
from multilo_ls.server.protocol import Message
from multilo_ls.server.routes import COMMANDS
from multilo_ls.server.server import Server


async def execute_command(server: Server, params: types.ExecuteCommandParams) -> Any:
    if params.command not in COMMANDS:
        raise JsonRpcInvalidParams(f"There is no command {params.command}.")
    command = handler(COMMANDS[params.command])
    try:
        # Lua has one empty table for both lists and objects.
        arguments = get_type_hints(command)["arguments"].model_validate(next(iter(params.arguments or ()), None) or {})
    except ValidationError as error:
        raise JsonRpcInvalidParams(f"{params.command} takes one object. {faults_of(error)}.") from None
    result = await command(server, arguments)
    # A list may be of thousands of claims or sources.
    return await asyncio.to_thread(lambda: list(map(_wire, result))) if isinstance(result, list) else _wire(result)


def _wire(value: object) -> object:
    return value.wire() if isinstance(value, Message) else value
