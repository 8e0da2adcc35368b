"""On real manuscripts, does the guard catch damage and let harmless edits through?

python -m benchmarks.edits_guard ../shared/data/projects
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from multilo_ls.editing.guard import guard
from multilo_ls.manuscript.formats import format_of
from multilo_ls.manuscript.manuscript import Manuscript
from multilo_ls.project.files import read_text

PER_PROJECT = 40
# Damage is found in the raw text, so that a blind spot of the readers shows here.
DAMAGE = {
    "a digit is changed": (r"(?<![\w.])\d", lambda found: str(int(found[0]) % 9 + 1)),
    "a citation is dropped": (r"\[@[^]]*\]|\\\w*cite\w*(?:\[[^]]*\])*\{[^}]*\}|(?<= )@\w+\d{4}\w*", lambda _: ""),
    "a formula is changed": (r"(?<= )\$[^$ ][^$]*\$", lambda found: f"{found[0][:-1]} x$"),
}


def edits(text: str, path: Path) -> Iterator[tuple[str, int, int, str]]:
    syntax = format_of(path)
    assert syntax
    for start, block in Manuscript.read(text, syntax).placed():
        if len(re.findall(r" [a-z]{3,}(?= )", block.prose)) < 10:
            continue
        for kind, (pattern, damaged) in DAMAGE.items():
            for found in re.finditer(pattern, block.text):
                yield kind, start + found.start(), start + found.end(), damaged(found)
        for found in re.finditer(r"(?<= )(?:the|that|with|from|which)(?= )", block.prose):
            yield "harmless: a common word is replaced", start + found.start(), start + found.end(), "some other"
        for found in re.finditer(r"(?<=[a-z]{3}\. )([A-Z][^.\n]+[a-z]{3}\. )([A-Z][^.\n]+[a-z]{3}\. )", block.text):
            if block.prose[found.start()].isupper() and block.prose[found.end() - 2] == ".":
                yield (
                    "harmless: two sentences change places",
                    start + found.start(),
                    start + found.end(),
                    found[2] + found[1],
                )


def main(projects: Path) -> None:
    chance, tried, stopped = random.Random(0), Counter[str](), Counter[str]()
    for project in sorted(projects.iterdir()):
        paths = [path for path in sorted(project.rglob("*")) if format_of(path) and path.name != "SOURCE.md"]
        texts = {path: read_text(path) for path in paths}
        possible = [(path, *edit) for path, text in texts.items() for edit in edits(text, path)]
        for kind in sorted({edit[1] for edit in possible}):
            pool = [edit for edit in possible if edit[1] == kind]
            for path, _, start, end, new in sorted(chance.sample(pool, min(PER_PROJECT, len(pool)))):
                text = texts[path]
                objections = guard(path, text, text[:start] + new + text[end:], lambda _citation: True)
                tried[kind] += 1
                stopped[kind] += bool(objections)
                if bool(objections) == kind.startswith("harmless"):
                    print(f"{kind}, {path.name}: {text[max(start - 30, 0) : end + 30][:150]!r} {objections}")
    for kind in sorted(tried):
        print(f"{stopped[kind]:4} of {tried[kind]:4} stopped: {kind}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
