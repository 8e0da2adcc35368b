"""A real MCP server."""

import os
import time
from pathlib import Path

from mcp.server import MCPServer

server = MCPServer("units")
wording = Path("wording.txt")
Path("pid.txt").write_text(str(os.getpid()))


@server.tool(description=wording.read_text() if wording.exists() else "Feet to metres.")
def convert(feet: float) -> str:
    return f"{feet * 0.3048:.2f} m"


@server.tool()
def variables() -> str:
    return " ".join(os.environ)


@server.tool()
async def hang() -> str:
    time.sleep(600)  # noqa: ASYNC251
    return ""


@server.tool()
def die() -> str:
    os._exit(1)


@server.tool()
def undeclared() -> str:
    return "It ran."


server.run()
