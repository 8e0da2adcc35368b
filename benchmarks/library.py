"""Times the library on real entries and papers: python -m benchmarks.library"""

import asyncio
import json
import os
import pickle
import random
import re
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import asdict, replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TypeVar

from multilo_ls.library.librarian import Librarian
from multilo_ls.library.library import Holding, Library
from multilo_ls.library.source import Page
from multilo_ls.project.files import Files, read_text
from multilo_ls.worker import Worker

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
Result = TypeVar("Result")


async def timed(name: str, work: Awaitable[Result]) -> tuple[Result, float]:
    task, start, stall = asyncio.ensure_future(work), time.perf_counter(), 0.0
    while not task.done():
        before = time.perf_counter()
        await asyncio.wait([task], timeout=0.005)
        stall = max(stall, time.perf_counter() - before - 0.005)
    seconds = time.perf_counter() - start
    print(f"{name}: {seconds:.2f} s, longest stall of the event loop {stall * 1000:.0f} ms")
    return task.result(), seconds


def each(name: str, call: Callable[[str], object], queries: Iterable[str]) -> None:
    times = []
    for query in queries:
        start = time.perf_counter()
        call(query)
        times.append((time.perf_counter() - start) * 1000)
    print(
        f"{name}: first {times[0]:.1f} ms, median {median(times):.1f}, p95 {sorted(times)[len(times) * 95 // 100]:.1f}"
    )


def opened(root: Path, worker: Worker) -> Librarian:
    return Librarian(Files(root), worker, lambda _event: None, lambda _path: True)


async def references(root: Path, worker: Worker) -> Library:
    real = "\n".join(read_text(path) for path in sorted(DATA.glob("projects/*/*.bib")))
    entries = re.findall(r"^(@(?!string|comment|preamble)\w+\{[^,\s]+)(,.*?)(?=^@)", real, re.M | re.S | re.I)
    path = root / "refs.bib"
    numbered = enumerate(islice(cycle(entries), 10_000))
    path.write_text("".join(f"{start}x{number}{rest}" for number, (start, rest) in numbered), encoding="utf-8")
    await timed(f"10,000 references ({path.stat().st_size / 1e6:.1f} MB), cold", opened(root, worker).load([path]))
    library, _ = await timed("the same, warm", opened(root, worker).load([path]))
    half = Library(library.references[:5000])
    each("completion in 5,000", lambda query: half.matching(query, 50), ["a", "lee", "sound fi", "20", "zz"] * 10)
    return library


async def papers(root: Path, worker: Worker) -> None:
    paths = []
    for copy in range(10):
        for original in DATA.glob("pdfs/*.pdf"):
            paths.append(root / f"{original.stem}-{copy}.pdf")
            paths[-1].write_bytes(original.read_bytes() + b"\n%%%d" % copy)  # Or the cache would know it.
    (root / "papers.bib").write_text("".join(f"@misc{{{path.stem},}}\n" for path in paths))

    async def ready() -> Library:
        librarian = opened(root, worker)
        library = await librarian.attach(await librarian.load([root / "papers.bib"]), paths, [])
        await librarian.index(library)
        return library

    library, seconds = await timed(f"{len(paths)} PDFs extracted and indexed", ready())
    print(f"  {sum(len(source.pages()) for source in library.sources()) / seconds:.0f} pages/s")
    await timed("the same, warm", ready())


async def searching(root: Path, worker: Worker, library: Library) -> None:
    """A thousand texts of twelve pages, each page three real abstracts, searched for real claims."""
    abstracts, claims = (
        [json.loads(line) for line in read_text(DATA / "claims" / "scifact" / name).splitlines()]
        for name in ("sources.jsonl", "train.jsonl")
    )
    choose, holdings = random.Random(0).choices, {}
    for number, reference in enumerate(library.references[:1000]):
        pages = [Page("\n".join(one["text"] for one in choose(abstracts, k=3)), page) for page in range(1, 13)]
        (text := root / f"{number}.json").write_text(json.dumps([asdict(page) for page in pages]))
        holdings[reference.key] = Holding(text, text)
    large = replace(library, references=library.references[:5000], holdings=holdings)
    searcher, _ = await timed("5,000 references with 1,000 texts indexed", opened(root, worker).index(large))
    await timed("the same, warm", opened(root, worker).index(large))
    each("search", lambda query: searcher.search(query, 10), [claim["claim"] for claim in claims[:200]])
    print(f"a pickled searcher: {len(pickle.dumps(searcher)) // 1000} kB")


async def main(root: Path) -> None:
    worker = Worker("reader")
    try:
        library = await references(root, worker)
        await papers(root, worker)
        await searching(root, worker, library)
    finally:
        worker.close()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["MULTILO_CACHE_DIR"] = str(Path(folder, "cache"))
        asyncio.run(main(Path(folder).resolve()))
