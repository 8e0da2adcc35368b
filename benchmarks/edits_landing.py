"""Do loosely quoted edits land in real manuscripts, and only where they were meant?

python -m benchmarks.edits_landing ../shared/data/projects
"""

import argparse
import random
import re
import textwrap
from collections import Counter
from pathlib import Path

from multilo_ls.core.edit import apply_edits
from multilo_ls.core.problem import Problem
from multilo_ls.editing.locate import plan_edit
from multilo_ls.manuscript.formats import format_of
from multilo_ls.manuscript.manuscript import Manuscript
from multilo_ls.project.files import read_text

SLOPPY = {"“": '"', "”": '"', "‘": "'", "’": "'", "``": '"', "''": '"', "---": "—", "–": "-", "—": "--", "…": "..."}
REPEATED = "besides these, rightly refused: the quoted text stands more than once in its file"
PLAIN_WORD = re.compile(r"(?<= )[a-z]{3,}(?= )")


def paragraphs(project: Path) -> list[tuple[str, int, str]]:
    """Each paragraph of running prose, with its file's text and its offset there."""
    found = []
    for path in sorted(project.rglob("*")):
        if (syntax := format_of(path)) and path.name != "SOURCE.md":
            text = read_text(path)
            for start, block in Manuscript.read(text, syntax).placed():
                if len(PLAIN_WORD.findall(block.prose)) >= 10:
                    found.append((text, start, block.text))
    return found


def sloppy(text: str, chance: random.Random) -> str:
    """As a model might quote it: typography flattened or prettified, and the lines joined or wrapped anew."""
    text = re.sub("|".join(map(re.escape, SLOPPY)), lambda mark: SLOPPY[mark[0]], " ".join(text.split()))
    text = re.sub(r"(?<=\w)~(?=[\w\\])", " ", text)
    if chance.random() < 0.3:
        text = re.sub(r"(?<=\w)'(?=\w)", "’", text)
    if chance.random() < 0.5:
        text = textwrap.fill(text, chance.randint(30, 90), break_long_words=False, break_on_hyphens=False)
    return text


def attempt(text: str, start: int, paragraph: str, chance: random.Random) -> str | None:
    """Quote 8 to 40 words, and replace one of them, add one or drop one. None if they hold no plain word."""
    words = list(re.finditer(r"\S+", paragraph))
    first = chance.randrange(len(words) - 8)
    quoted = words[first : first + chance.randint(8, 40)]
    begin, end = start + quoted[0].start(), start + quoted[-1].end()
    if not (targets := list(PLAIN_WORD.finditer(text, begin, end))):
        return None
    target = chance.choice(targets)
    change = chance.choice(["zebra ", f"zebra {target[0]} ", ""])
    expected = text[: target.start()] + change + text[target.end() + 1 :]
    style = chance.random()
    old = sloppy(text[begin:end], random.Random(style))
    new = sloppy(expected[begin : end + len(expected) - len(text)], random.Random(style))
    try:
        span, edits = plan_edit(text, old, new)
    except Problem as problem:
        return REPEATED if text.count(text[begin:end]) > 1 else f"refused: {str(problem)[:30]}"
    result = apply_edits(text, edits)
    if not (begin <= span.start and span.end <= end):
        return "in the wrong place"
    if result == expected:
        return "landed exactly"
    return "landed, with other white space" if result.split() == expected.split() else "landed, with other characters"


def measure(projects: Path, count: int, seed: int) -> Counter[str]:
    chance, outcomes = random.Random(seed), Counter[str]()
    pools = [pool for project in sorted(projects.iterdir()) if (pool := paragraphs(project))]
    while outcomes.total() - outcomes[REPEATED] < count:
        if outcome := attempt(*chance.choice(chance.choice(pools)), chance):
            outcomes[outcome] += 1
    return outcomes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", type=Path, help="a folder of projects; each is drawn from equally")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for name, times in measure(arguments.projects, arguments.count, arguments.seed).most_common():
        print(f"{times:6}  {name}")
