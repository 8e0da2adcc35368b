"""How the server answers while it indexes, judges and runs an agent at once; then what it does when idle."""

import os
import threading
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.projects import LARGE, PAPER, SMALL, make_project
from benchmarks.session import Session
from benchmarks.timing import MULTILO, milliseconds, p95, row, scratch, table
from multilo_ls.worker import IDLE_SECONDS
from tests.scripted_model import Say, ScriptedModel

REQUESTS = ("hover", "codeAction", "completion")
SECONDS = 40


def keep_an_agent_running(session: Session, model: ScriptedModel, until: float) -> None:
    def step(_request: object) -> Say:
        time.sleep(0.3)
        step = len(model.requests)
        old = Random(step).choice([line for line in session.lines if len(line) > 90])
        calls = [
            ("suggest_edit", {"path": PAPER, "old": old, "new": f"indeed {old}", "reason": "Firmer."}),
            ("read_file", {"path": PAPER, "section": f"Section {step % 60}"}),
            ("search_project", {"text": str(step)}),
        ]
        return Say("Reading on. " * 100, calls if time.monotonic() < until else [])

    model.otherwise = step
    session.command("runAgent", agent="edit", instruction="Read on.")


def busy(folder: Path) -> None:
    large, small = make_project(folder / "large", LARGE, seed=2), make_project(folder / "small", SMALL, seed=2)
    with ScriptedModel() as model:
        os.environ.update(MULTILO_MODEL="openai/scripted", MULTILO_API_BASE=model.url, MULTILO_TOKEN_BUDGET="100000000")
        with Session([*MULTILO, "serve"], large) as session:
            # The large project's claims wait for its index, so a second project keeps the judge busy meanwhile.
            session.open(str(small / PAPER))
            session.open(PAPER)
            session.at("hover", 0, 0)
            until = time.monotonic() + SECONDS
            agent = threading.Thread(target=keep_an_agent_running, args=(session, model, until))
            agent.start()
            times = ask_until(session, until)
            agent.join()
        table(f"while busy, with {len(model.requests)} agent steps", "median, ms", "p95, ms", "slowest, ms")
        for request, found in times.items():
            row(request, median(found), p95(found), max(found))


def ask_until(session: Session, until: float) -> dict[str, list[float]]:
    random, times = Random(0), defaultdict(list)
    keys = [(number, line.index("[@") + 4) for number, line in enumerate(session.lines) if "[@" in line]
    while time.monotonic() < until:
        for request in REQUESTS:
            time.sleep(0.05)
            times[request].append(milliseconds(session.at, request, *random.choice(keys)))
    return times


def idle(folder: Path) -> None:
    root = make_project(folder / "idle", SMALL, seed=3)
    with Session([*MULTILO, "serve"], root, ui=True) as session:
        session.open(PAPER)
        session.settle()
        workers, before = len(session.workers()), session.cpu_seconds()
        time.sleep(60)
        used = session.cpu_seconds() - before
        time.sleep(IDLE_SECONDS - 55)
        left = len(session.workers())
        print(f"\nIdle: {used * 1000:.0f} ms of CPU in a minute; {left} of {workers} workers left after five.")


if __name__ == "__main__":
    with scratch() as folder:
        busy(folder)
        idle(folder)
