"""Each command from start to exit, on a real paper and on the large project."""

import os
import shutil
import subprocess
from pathlib import Path
from statistics import median

from benchmarks.projects import LARGE, PAPER, make_project
from benchmarks.timing import MULTILO, milliseconds, row, scratch, table
from tests.scripted_model import ScriptedModel, call
from tests.shared_data import DATA

REPEATS = 5


def seconds(root: Path, *command: str) -> float:
    def run() -> None:
        done = subprocess.run(command, cwd=root, capture_output=True, stdin=subprocess.DEVNULL)
        assert done.returncode in (0, 1), done.stderr

    return milliseconds(run) / 1000


def timed(root: Path, *command: str) -> str:
    first, *later = (seconds(root, *command) for _ in range(1 + REPEATS))
    return f"{first:.2f}, {median(later):.2f}"


def one_edit(request: dict) -> object:
    is_first_step = request["messages"][-1]["role"] == "user"
    return (
        call("suggest_edit", path="note.md", old="very deep", new="deep", reason="Shorter.")
        if is_first_step
        else "Done."
    )


def main(folder: Path) -> None:
    paper = shutil.copytree(DATA / "projects/joss-exoplanet", folder / "paper", copy_function=shutil.copyfile)
    paper.chmod(0o755)
    large = make_project(folder / "large", LARGE, seed=5)
    commands = [
        "--help",
        "check --no-claims",
        "library list",
        "library search light curve",
        "doctor",
        "history",
        "run proofread note.md",
    ]
    table("seconds: the first time, then later", "a paper", "large")
    with ScriptedModel() as model:
        model.otherwise = one_edit
        for root in (paper, large):
            (root / "note.md").write_text("The pond was very deep.\n")
        for command in commands:
            if command.startswith("run"):
                os.environ.update(MULTILO_MODEL="openai/scripted", MULTILO_API_BASE=model.url)
            row(f"`{command}`", *(timed(root, *MULTILO, *command.split()) for root in (paper, large)))
    row("`check`", *(timed(root, *MULTILO, "check") for root in (paper, large)))
    if shutil.which("panache"):
        row("`panache lint`", timed(paper, "panache", "lint", "paper.md"), timed(large, "panache", "lint", PAPER))


if __name__ == "__main__":
    with scratch() as folder:
        main(folder)
