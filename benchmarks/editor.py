"""Start, keystroke, completion and memory over LSP, beside panache and marksman where they are on the PATH."""

import shutil
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.projects import LARGE, PAPER, SMALL, make_project
from benchmarks.session import Session
from benchmarks.timing import MULTILO, milliseconds, row, scratch, table
from tests.shared_data import DATA

EMPTY_SERVER = [sys.executable, "-c", "from pygls.lsp.server import LanguageServer as S; S('empty', '1').start_io()"]
ROUNDS = 20


@dataclass(frozen=True)
class Server:
    name: str
    command: list[str]
    opening: str = " [@"
    closing: str = "]"


OURS = Server("multilo-ls", [*MULTILO, "serve"])
# Marksman reads no citations, so it is timed on a broken wiki link.
PEERS = [Server("panache", ["panache", "lsp"]), Server("marksman", ["marksman", "server"], " [[#", "]]")]


def starts(root: Path) -> None:
    times: dict[str, list[float]] = {"empty": [], "ours": []}
    for _ in range(ROUNDS):
        for name, command in (("empty", EMPTY_SERVER), ("ours", OURS.command)):
            with Session(command, root) as session:
                times[name].append(session.start_seconds * 1000)
    empty, ours = map(median, times.values())
    print(
        f"Start to the initialize reply: {ours:.0f} ms; an empty pygls server {empty:.0f} ms; {ours / empty:.2f} times"
    )


def keystrokes(session: Session, server: Server) -> tuple[float, float]:
    """The median times of a keystroke that makes a key unknown, and of a completion after one letter of a key."""
    random = Random(1)
    cited = [at for at, line in enumerate(session.lines) if line.endswith(".") and line.isascii() and "@" in line]
    rounds = [one_round(session, server, random.choice(cited), f"nosuch{number:02}") for number in range(ROUNDS)]
    to_diagnostic, to_completion = map(median, zip(*rounds, strict=True))
    return to_diagnostic, to_completion


def one_round(session: Session, server: Server, line: int, key: str) -> tuple[float, float]:
    marker = len(session.lines[line]) - 1
    start = marker + len(server.opening)
    end = start + len(key)

    def keystroke() -> None:
        session.type(line, end, end, "x")
        session.until(lambda: session.says(f"{key}x"))

    def completion() -> None:
        offered = session.at("completion", line, start + 1)
        assert offered["items"] if isinstance(offered, dict) else offered, f"{server.name} offers nothing"

    session.type(line, marker, marker, server.opening + key + server.closing)
    session.until(lambda: session.says(key))
    time.sleep(0.1)
    to_diagnostic = milliseconds(keystroke)
    session.type(line, start, end + 1, "s")
    time.sleep(0.3)  # The peers wait about 200 ms before they read a change.
    to_completion = milliseconds(completion)
    session.type(line, marker, start + 1 + len(server.closing), "")
    return to_diagnostic, to_completion


def measure(label: str, server: Server, root: Path, name: str = PAPER) -> None:
    """With its library read and indexed, and before any model is used."""
    with Session(server.command, root, settings={"claim_check": False}) as session:
        session.open(name)
        session.settle()
        row(label, server.name, *keystrokes(session, server), session.megabytes())


def main(folder: Path) -> None:
    starts(folder)
    table("project", "server", "keystroke to diagnostic, ms", "completion, ms", "memory, MB")
    for size in (SMALL, LARGE):
        root = make_project(folder / size.name, size)
        for server in [OURS, *(peer for peer in PEERS if shutil.which(peer.command[0]))]:
            measure(size.name, server, root)
    typst = max((DATA / "projects/typst-reductions").rglob("*.typ"), key=lambda path: path.stat().st_size)
    measure("1.2 MB of Typst", Server(OURS.name, OURS.command, " #cite(<", ">)"), typst.parent, typst.name)


if __name__ == "__main__":
    with scratch() as folder:
        main(folder)
