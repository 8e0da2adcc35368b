"""How long each step of an edit takes in one manuscript, which is copied to a scratch project.

python -m benchmarks.edits_speed ../shared/data/projects/typst-reductions/reductions.typ
"""

import asyncio
import random
import re
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from multilo_ls.core.edit import Revision
from multilo_ls.core.editor import Question
from multilo_ls.core.problem import Problem
from multilo_ls.core.word_diff import word_edits
from multilo_ls.editing.author import Author
from multilo_ls.editing.desk import Desk
from multilo_ls.editing.guard import guard
from multilo_ls.editing.locate import plan_edit
from multilo_ls.editing.suggestions import Suggestions
from multilo_ls.project.files import Files

EDITS = 20
timings: defaultdict[str, list[float]] = defaultdict(list)


class Buffers(dict[Path, str]):
    def buffer(self, path: Path) -> str | None:
        return self.get(path)

    async def apply(self, revision: Revision) -> bool:
        self[revision.path] = revision.result
        return True

    async def ask(self, question: Question) -> None:
        return None


@contextmanager
def timed(step: str) -> Iterator[None]:
    start = time.process_time()
    yield
    timings[step].append(1000 * (time.process_time() - start))


async def measure(path: Path) -> None:
    editor, author = Buffers(), Author("run", "edit", "model")
    desk = Desk(Files(path.parent, editor.buffer), editor, in_project=True)
    first, suggestions = desk.files.read(path), Suggestions(desk)
    phrases = [phrase for phrase in re.findall(r"(?:\b[a-z]+ ){7}[a-z]+", first) if first.count(phrase) == 1]
    phrases = random.Random(0).sample(phrases, 2 * EDITS)
    for old in phrases[:EDITS]:
        text = desk.files.read(path)
        with timed("locate"):
            revision = Revision(path, text, plan_edit(text, old, old.replace(" ", " quite ", 1))[1])
        with timed("locate, with no match"), suppress(Problem):
            plan_edit(text, old.replace("e", "a") + "?", "")
        with timed("guard"):
            guard(path, text, revision.result, lambda _citation: True, desk.text_without("run", path, text))
        with timed("apply to a closed file, with history and log"):
            await desk.apply(revision, author)
    editor[path] = text = desk.files.read(path)
    with timed(f"word diff, {EDITS} changes"):
        word_edits(first, text)
    for old in phrases[EDITS:]:
        span, edits = plan_edit(text, old, f"{old} too")
        suggestions.add(Revision(path, text, edits), span, "", (), author)
    for _ in range(EDITS):
        editor[path] = editor[path][: len(text) // 2] + "x" + editor[path][len(text) // 2 :]
        with timed(f"follow {EDITS} suggestions over a keystroke"):
            suggestions.waiting(path)
    with timed("the run's diff"):
        desk.changes("run")
    with timed("undo the run"):
        await desk.undo("run")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(shutil.copyfile(sys.argv[1], Path(folder, Path(sys.argv[1]).name)))))
    for name, times in timings.items():
        print(f"{statistics.median(times):8.1f} ms CPU  {name}")
