"""A bare LSP client that adds as little as it can to what is timed."""

import itertools
import json
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

Json = dict[str, Any]
_PATIENCE = 900
_CAPABILITIES = {
    "textDocument": {"publishDiagnostics": {"versionSupport": True}, "completion": {}},
    "workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}},
    "window": {"workDoneProgress": True},
}


class Session:
    def __init__(self, command: Sequence[str], root: Path, **options: object) -> None:
        self.root = root
        self.diagnostics: list[Json] = []
        self.last: dict[str, Any] = {}
        """The latest notification of each kind."""
        self._ids, self._versions = itertools.count(1), itertools.count(2)
        self._replies: dict[int, Json] = {}
        self._news, self._writing = threading.Condition(), threading.Lock()
        started = time.perf_counter()
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, cwd=root)
        threading.Thread(target=self._listen, daemon=True).start()
        folders = [{"uri": root.as_uri(), "name": root.name}]
        params = {"processId": None, "rootUri": root.as_uri(), "workspaceFolders": folders}
        reply = self.ask("initialize", params | {"capabilities": _CAPABILITIES, "initializationOptions": options})
        self.start_seconds = time.perf_counter() - started
        sync = reply["capabilities"].get("textDocumentSync")
        self._takes_ranges = (sync.get("change") if isinstance(sync, dict) else sync) == 2
        self.tell("initialized", {})
        self.process = psutil.Process(self._process.pid)

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()

    def open(self, name: str, language: str = "markdown") -> None:
        self.uri, text = (self.root / name).as_uri(), (self.root / name).read_text("utf-8")
        self.lines = text.split("\n")
        self.tell(
            "textDocument/didOpen",
            {"textDocument": {"uri": self.uri, "languageId": language, "version": 1, "text": text}},
        )

    def type(self, line: int, start: int, end: int, text: str) -> None:
        self.lines[line] = self.lines[line][:start] + text + self.lines[line][end:]
        range_ = {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}
        change = {"range": range_, "text": text} if self._takes_ranges else {"text": "\n".join(self.lines)}
        document = {"uri": self.uri, "version": next(self._versions)}
        self.tell("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def at(self, method: str, line: int, character: int) -> Any:
        position = {"line": line, "character": character}
        place = {
            "position": position,
            "range": {"start": position, "end": position},
            "context": {"diagnostics": [], "triggerKind": 1},
        }
        return self.ask(f"textDocument/{method}", {"textDocument": {"uri": self.uri}, **place})

    def command(self, name: str, **arguments: object) -> Any:
        return self.ask(
            "workspace/executeCommand", {"command": f"multilo.{name}", "arguments": [{"uri": self.uri, **arguments}]}
        )

    def ask(self, method: str, params: Json) -> Any:
        self._send({"id": (id_ := next(self._ids)), "method": method, "params": params})
        self.until(lambda: id_ in self._replies)
        if "error" in (reply := self._replies.pop(id_)):
            raise RuntimeError(reply["error"])
        return reply.get("result")

    def tell(self, method: str, params: Json) -> None:
        self._send({"method": method, "params": params})

    def until(self, condition: Callable[[], object]) -> None:
        with self._news:
            if not self._news.wait_for(condition, _PATIENCE):
                raise TimeoutError

    def workers(self) -> list[psutil.Process]:
        return [child for child in self.process.children() if "spawn_main" in " ".join(child.cmdline())]

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6

    def cpu_seconds(self) -> float:
        return sum(sum(one.cpu_times()[:2]) for one in (self.process, *self.workers()))

    def settle(self) -> None:
        """Wait until the server and its workers have nothing left to do."""
        before = -1.0
        while (now := self.cpu_seconds()) - before > 0.05:
            before = now
            time.sleep(3)

    def says(self, words: str) -> bool:
        return any(words in diagnostic["message"] for diagnostic in self.diagnostics)

    def _send(self, message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        assert self._process.stdin
        with self._writing:
            self._process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
            self._process.stdin.flush()

    def _listen(self) -> None:
        stream = self._process.stdout
        assert stream
        with suppress(OSError, ValueError):
            while header := stream.readline():
                while stream.readline().strip():
                    pass
                self._take(json.loads(stream.read(int(header.split(b":")[1]))))

    def _take(self, message: Json) -> None:
        method, params = message.get("method"), message.get("params")
        if method and "id" in message:
            self._send({"id": message["id"], "result": None})
        with self._news:
            if not method:
                self._replies[message["id"]] = message
            elif method == "textDocument/publishDiagnostics" and params["uri"] == self.uri:
                self.diagnostics = params["diagnostics"]
            else:
                self.last[method] = params
            self._news.notify_all()
