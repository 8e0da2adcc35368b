import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from multilo_ls.project.folders import cache_folder

MULTILO = [str(Path(sys.executable).with_name("multilo-ls"))]


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def p95(times: Sequence[float]) -> float:
    return sorted(times)[len(times) * 95 // 100]


def row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:,.1f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )


def table(*heads: str) -> None:
    print()
    row(*heads)
    row(*["---"] * len(heads))


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder for projects, with fresh settings and a cache that holds the judge and nothing else."""
    judge, before = cache_folder() / "judge", dict(os.environ)
    with TemporaryDirectory() as name:
        (cache := Path(name, "cache")).mkdir()
        (cache / judge.name).symlink_to(judge)
        os.environ.update(
            MULTILO_CACHE_DIR=str(cache),
            MULTILO_CONFIG_DIR=str(Path(name, "config")),
            MULTILO_LOCAL_SERVERS="[]",
            MULTILO_PERMISSIONS='{"web": "deny"}',
        )
        try:
            yield Path(name).resolve()
        finally:
            os.environ.clear()
            os.environ.update(before)
