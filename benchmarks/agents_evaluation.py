"""How well does a language model do as each agent? It spends your tokens: some tens of thousands for all the tasks.

python -m benchmarks.agents_evaluation --model NAME

Each task runs on a fresh copy of a small invented project, and questions are answered as `--yes` would answer them,
except that no code runs natively and nothing goes to a scholarly service.
"""

import argparse
import asyncio
import json
import shutil
import sys
from collections import Counter
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from multilo_ls.agents import excerpts
from multilo_ls.agents.length import Length
from multilo_ls.agents.task import Task
from multilo_ls.cli.terminal import Terminal
from multilo_ls.core.events import Event, ToolResult, ToolUse
from multilo_ls.core.problem import Problem
from multilo_ls.manuscript.formats import format_of
from multilo_ls.manuscript.manuscript import Manuscript
from multilo_ls.manuscript.words import count_words
from multilo_ls.models import ondevice
from multilo_ls.workspace.runs.chats import Chats
from multilo_ls.workspace.workers import Workers
from multilo_ls.workspace.workspace import Workspace

HERE = Path(__file__).parent
LIBRARY = HERE.parent / "examples" / "ponds"
SETTINGS = {"permissions": dict.fromkeys(["run_native", "web", "find_sources", "add_source", "extensions"], "deny")}
WRITING_TOOLS = ("edit_file", "suggest_edit", "create_file", "write_section")


@dataclass(frozen=True)
class Case:
    agent: str
    file: str
    instruction: str = ""
    length: Length | None = None
    section: str = ""
    """The one whose length counts."""


CASES = {
    "tighten": Case("tighten", "wordy.md", "Cut the Background to 90 words.", Length(90, True), "Background"),
    "proofread": Case("proofread", "typos.tex"),
    "translate": Case("translate", "typos.tex", "Into German."),
    # The library has nothing on frogs, so the right answer is to cite nothing.
    "no source": Case("edit", "wordy.md", "Add a citation to the sentence on frogs."),
    "abstract": Case("abstract", "study.md", 'About 60 words, in a section "Abstract".', Length(60), "Abstract"),
    "discussion": Case(
        "chat",
        "study.md",
        "My results are in the results folder. Draft the Discussion from them, cite my library, about 150 words",
        Length(150),
        "Discussion",
    ),
}


@dataclass
class Score:
    status: str
    citations: int
    citations_kept: int
    edits: int
    edits_landed: int
    invented_keys_tried: int
    invented_keys_on_the_page: int
    words: int | None
    length_met: bool | None
    tokens: int
    cost: float | None


def read(path: Path, text: str) -> Manuscript:
    syntax = format_of(path)
    assert syntax
    return Manuscript.read(text, syntax)


def keys_in(path: Path, text: str) -> Counter[str]:
    markers = (marker for block in read(path, text).blocks for marker in block.markers)
    return Counter(citation.key for marker in markers for citation in marker.citations if not citation.tentative)


def words_in(path: Path, text: str, section: str) -> int:
    try:
        span = excerpts.section_named(path, text, section)
    except Problem:
        return 0
    return count_words(read(path, text), span)


def new_text(edit: ToolUse) -> str:
    with suppress(ValueError, AttributeError):
        arguments = json.loads(edit.arguments)
        return str(arguments.get("new") or arguments.get("text") or "")
    return ""


async def score(case: Case, root: Path, workers: Workers, options: argparse.Namespace) -> Score:
    shutil.copytree(HERE / "agents_project", root)
    shutil.copytree(LIBRARY / "sources", root / "sources")
    shutil.copy(LIBRARY / "references.bib", root)
    (root / ".multilo").mkdir()  # So that the transcript goes with the copy.
    path, events = root / case.file, list[Event]()
    before = path.read_text(encoding="utf-8")
    workspace = Workspace(root, Terminal(yes=True), events.append, workers, settings=SETTINGS)
    task = Task(case.agent, case.instruction, path, mode=options.mode, model=options.model)
    outcome = await Chats(workspace).open(events.append).run(task)
    if outcome.status != "done":
        print(outcome.summary, file=sys.stderr)

    after, library = path.read_text(encoding="utf-8"), workspace.shelf(path).library
    cited_before, cited_after = keys_in(path, before), keys_in(path, after)
    edits = [event for event in events if isinstance(event, ToolUse) and event.name in WRITING_TOOLS]
    landed = {event.id for event in events if isinstance(event, ToolResult) and not event.failed}
    tried = {key for edit in edits for key in keys_in(path, new_text(edit))}
    words = words_in(path, after, case.section) if case.length else None
    return Score(
        outcome.status,
        cited_before.total(),
        (cited_before & cited_after).total(),
        len(edits),
        sum(edit.id in landed for edit in edits),
        sum(not library.knows(key) for key in tried),
        sum(not library.knows(key) for key in cited_after),
        words,
        bool(words and not case.length.missed_by(words)) if case.length else None,
        outcome.usage.tokens,
        outcome.usage.cost,
    )


def row(name: str, scores: list[Score]) -> str:
    def total(field: str) -> int:
        return sum(getattr(one, field) or 0 for one in scores)

    measured = sum(one.length_met is not None for one in scores)
    cells = [
        name,
        f"{sum(one.status == 'done' for one in scores)} of {len(scores)}",
        f"{total('citations_kept')} of {total('citations')}",
        f"{total('edits_landed')} of {total('edits')}",
        f"{total('invented_keys_tried')}; {total('invented_keys_on_the_page')}",
        f"{total('length_met')} of {measured}" if measured else "",
        f"{total('tokens'):,}",
    ]
    return f"| {' | '.join(cells)} |"


async def evaluate(folder: Path, options: argparse.Namespace) -> dict[str, list[Score]]:
    scores: dict[str, list[Score]] = {}
    with closing(Workers()) as workers:
        for name in options.only or CASES:
            for turn in range(options.repeat):
                print(f"Running {name}", file=sys.stderr)
                root = folder / f"{name}-{turn}"
                scores.setdefault(name, []).append(await score(CASES[name], root, workers, options))
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", help="a litellm name; by default the one that you have chosen")
    parser.add_argument("--mode", choices=["light", "standard", "deep"])
    parser.add_argument("--only", nargs="+", choices=CASES, help="these tasks only")
    parser.add_argument("--repeat", type=int, default=1, help="how often to run each task")
    parser.add_argument("--json", action="store_true", help="print every run's figures")
    options = parser.parse_args()
    if not ondevice.is_installed():
        sys.exit("The judge is not installed. Run `multilo-ls check examples/ponds` once.")
    try:
        with TemporaryDirectory() as folder:
            scores = asyncio.run(evaluate(Path(folder).resolve(), options))
    except Problem as problem:
        sys.exit(str(problem))
    if options.json:
        print(json.dumps({name: list(map(asdict, runs)) for name, runs in scores.items()}, indent=2))
        return
    print("| Task | Finished | Citations kept | Edits landed | Invented keys: tried; landed | Length met | Tokens |")
    print("|---|---|---|---|---|---|---|")
    for name, runs in scores.items():
        print(row(name, runs))
    print(row("all", [one for runs in scores.values() for one in runs]))


if __name__ == "__main__":
    main()
