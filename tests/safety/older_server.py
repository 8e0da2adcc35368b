"""An MCP server as other SDKs make them: the older handshake, a list in pages, and errors of JSON-RPC's own."""

import json
import os
import sys
import time
from pathlib import Path


def answer(method, params):
    if method == "initialize":
        about = {"name": "units", "version": "1"}
        return {"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": about}}
    if method == "tools/list":
        name, more = ("convert", {}) if params.get("cursor") else ("other", {"nextCursor": "2"})
        return {"result": {"tools": [{"name": name, "inputSchema": {"type": "object"}}], **more}}
    if method != "tools/call":
        return {"error": {"code": -32601, "message": "Method not found"}}
    if "feet" not in params["arguments"]:
        return {"error": {"code": -32602, "message": "Give feet."}}
    return {"result": {"content": [{"type": "resource", "resource": {"uri": "units://length", "text": "3.05 m"}}]}}


Path("pid.txt").write_text(str(os.getpid()))
for request in map(json.loads, sys.stdin):
    if "id" in request:
        reply = answer(request["method"], request.get("params") or {})
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
time.sleep(45)  # It doesn't take the end of its input for a reason to exit.
