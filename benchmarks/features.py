"""The other requests and commands over LSP."""

from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks.editor import OURS
from benchmarks.projects import LARGE, PAPER, SMALL, make_project
from benchmarks.session import Session
from benchmarks.timing import milliseconds, row, scratch, table

REPEATS = 9


def requests(session: Session) -> dict[str, Callable[[], object]]:
    line = next(number for number in reversed(range(len(session.lines))) if "[@" in session.lines[number])
    position = {"line": line, "character": session.lines[line].index("[@") + 3}
    params = {"textDocument": {"uri": session.uri}, "position": position}
    extras = {"references": {"context": {"includeDeclaration": True}}, "rename": {"newName": "renamed2020"}}
    methods = ("definition", "references", "rename", "documentSymbol", "codeLens")
    commands = ("listClaims", "listLibrary", "listAgents", "listHistory", "count", "doctor")
    return {
        **{
            name: lambda name=name: session.ask(f"textDocument/{name}", params | extras.get(name, {}))
            for name in methods
        },
        **{f"multilo.{name}": lambda name=name: session.command(name) for name in commands},
    }


def measure(root: Path) -> dict[str, str]:
    with Session(OURS.command, root, settings={"claim_check": False}) as session:
        session.open(PAPER)
        session.settle()
        times = {name: [milliseconds(ask) for _ in range(1 + REPEATS)] for name, ask in requests(session).items()}
    return {name: f"{first:.0f}, {median(later):.1f}" for name, (first, *later) in times.items()}


if __name__ == "__main__":
    with scratch() as folder:
        small, large = (measure(make_project(folder / size.name, size, seed=6)) for size in (SMALL, LARGE))
        table("ms: the first time, then later", "small", "large")
        for name in small:
            row(name, small[name], large[name])
