"""The services' replies, kept in the cache folder."""

import time
from contextlib import suppress
from pathlib import Path

from multilo_ls.core.digest import digest
from multilo_ls.core.problem import Problem
from multilo_ls.project.atomic import write_atomically
from multilo_ls.project.folders import cache_folder

VERSION = 1
_DAY = 24 * 3600
# A retraction has to show up soon, and a new paper sooner.
_KEPT_FOR, _ABSENCE_KEPT_FOR = 7 * _DAY, _DAY


def recall(question: str) -> bytes | None:
    """Empty if the service had no such thing, and None if it has to be asked."""
    with suppress(OSError):
        status = (file := _file(question)).stat()
        if time.time() - status.st_mtime < (_KEPT_FOR if status.st_size else _ABSENCE_KEPT_FOR):
            return file.read_bytes()
    return None


def keep(question: str, body: bytes) -> None:
    with suppress(OSError, Problem):  # It only saves asking again.
        write_atomically(_file(question), body)


def _file(question: str) -> Path:
    return cache_folder() / f"replies-v{VERSION}" / digest(question)
