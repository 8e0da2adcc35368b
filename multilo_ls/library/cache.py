"""The library's part of the cache folder. Several processes share it, so a file appears whole or not at all."""

from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.project.atomic import write_atomically
from multilo_ls.project.folders import cache_folder

VERSION = 4
"""Goes up when a stored form changes, or when a reader would now give another result."""


def library_cache() -> Path:
    return cache_folder() / f"library-v{VERSION}"


def store(path: Path, text: str) -> None:
    try:
        write_atomically(path, text.encode(), durable=False)
    except Problem as problem:
        raise unwritable(problem.__cause__ or problem) from problem


def unwritable(error: BaseException) -> Problem:
    return Problem(f"The cache can't be written ({error}). Set MULTILO_CACHE_DIR to a folder that can.")
