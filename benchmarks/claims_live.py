"""What the judge costs while a writer types: the wait for an edited sentence's verdict, and the worker's memory.

It starts from an empty cache, so the peak includes assembling the judge. It reads /proc, and so needs Linux.
"""

import asyncio
import json
import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.claims_data import INTEGRITY, rows
from tests.server import writer as editor

PAPER = "paper.md"
EDITS = 20


def write_project(root: Path) -> None:
    """Real citing sentences, with the full texts that they cite."""
    cases = [row for row in rows() if row.dataset == INTEGRITY and row.fold is None][::8]
    library = []
    for work in {row.work for row in cases}:
        (root / f"{work.key}.txt").write_text(work.text, encoding="utf-8")
        library.append({"id": work.key, "title": work.title, "file": f"{work.key}.txt"})
    (root / "library.json").write_text(json.dumps(library), encoding="utf-8")
    claim = f"Patients with cirrhosis and COVID-19 had a high mortality in wave A [@{cases[0].work.key}]."
    paragraphs = [claim, *(row.sentence.replace("@cited", f"@{row.work.key}") for row in cases)]
    (root / PAPER).write_text("\n\n".join(["---\nbibliography: library.json\n---", *paragraphs]), encoding="utf-8")


async def judged(writer: editor.Writer, words: str) -> None:
    while True:
        claims = await writer.command("listClaims", uri=writer.uri(PAPER))
        if (
            claims
            and words in claims[0]["claim"]
            and all(one["verdict"] and one["reason"] != "no-judge" for one in claims)
        ):
            return
        await asyncio.sleep(0.02)


def family(process: int) -> list[Path]:
    folder = Path(f"/proc/{process}")
    children = " ".join(task.read_text() for task in folder.glob("task/*/children")).split()
    return [folder, *(member for child in children for member in family(int(child)))]


def peak_megabytes(process: Path) -> int:
    return int(re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text())[0]) * 1024 // 10**6


def processor_seconds(process: Path) -> float:
    return sum(map(int, (process / "stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


async def main(root: Path) -> None:
    write_project(root)
    async with editor.editing(root) as writer:
        writer.answers.append("Download")
        writer.open(PAPER)
        await judged(writer, "wave A")
        server, *workers = family(writer.client._server.pid)
        waits, before = [], sum(map(processor_seconds, [server, *workers]))
        for index in range(EDITS):
            old, new = (f"wave {chr(ord('A') + index + step)}" for step in (0, 1))
            started = time.perf_counter()
            writer.type(PAPER, old, new)
            await judged(writer, new)
            waits.append(time.perf_counter() - started)
        spent = (sum(map(processor_seconds, [server, *workers])) - before) / EDITS
        print(f"Edit to verdict: median {statistics.median(waits):.2f} s, longest {max(waits):.2f} s")
        print(f"Processor time for an edit: {spent:.2f} s")
        print(f"Peak memory of the largest worker: {max(map(peak_megabytes, workers))} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {f"MULTILO_{name}_DIR": f"{folder}/{name}" for name in ("CACHE", "CONFIG")}
        os.environ["MULTILO_LOCAL_SERVERS"] = "[]"
        (project := Path(folder, "project")).mkdir()
        asyncio.run(main(project))
