"""Whether time and memory grow faster than the project, or with the number of edits."""

import time
from collections import deque
from pathlib import Path
from random import Random

from benchmarks.editor import OURS, keystrokes
from benchmarks.projects import LARGE, PAPER, SMALL, TENFOLD, make_project
from benchmarks.session import Session
from benchmarks.timing import milliseconds, row, scratch, table

EDITS, MOST_SPOILED = 50_000, 100
PIECES = ["a", "pond ", " [@nosuch]", "é", "\f", "$", "`", "*", ""]
NO_JUDGE = {"claim_check": False}


def sizes(folder: Path) -> None:
    table(
        "project",
        "keys ready, s",
        "CPU to read and index, s",
        "keystroke, ms",
        "completion, ms",
        "server, MB",
        "reader, MB",
    )
    for size in (LARGE, TENFOLD):
        with Session(OURS.command, make_project(folder / size.name, size, seed=4), settings=NO_JUDGE) as session:
            session.open(PAPER)
            ready = milliseconds(session.at, "hover", 0, 0) / 1000
            session.settle()
            cpu, reader = session.cpu_seconds(), sum(one.memory_info().rss for one in session.workers()) / 1e6
            row(size.name, ready, cpu, *keystrokes(session, OURS), session.megabytes(), reader)


def edits(folder: Path) -> None:
    root, random = make_project(folder / "edits", SMALL), Random(0)
    (root / ".multilo").mkdir()
    table("random edits", "server, MB", "its copy equals the editor's")
    with Session(OURS.command, root, settings=NO_JUDGE) as session:
        session.open(PAPER)
        clean, spoiled = list(session.lines), deque[int]()
        for done in range(1, EDITS + 1):
            if len(spoiled) > MOST_SPOILED:  # Or the text would end as noise, of another size.
                line = spoiled.popleft()
                session.type(line, 0, len(session.lines[line]), clean[line])
            else:
                spoiled.append(line := random.randrange(4, len(clean)))
                edges = sorted(random.randint(0, len(session.lines[line])) for _ in range(2))
                session.type(line, *edges, random.choice(PIECES))
            if done % 20 == 0:
                session.at("hover", line, 0)
            if done % (EDITS // 5) == 0:
                session.tell("textDocument/didSave", {"textDocument": {"uri": session.uri}})
                time.sleep(1)
                copy = session.command("showVersion", id=session.command("listHistory")[0]["id"])
                row(f"{done:,}", session.megabytes(), copy == "\n".join(session.lines))


if __name__ == "__main__":
    with scratch() as folder:
        sizes(folder)
        edits(folder)
