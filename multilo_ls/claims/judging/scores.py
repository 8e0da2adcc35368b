"""The models' scores, kept on disk by the texts that they are for. A model is loaded only when one is missing."""

import hashlib
import json
import math
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from multilo_ls.models import ondevice
from multilo_ls.project.folders import cache_folder

_BUSY_SECONDS = 2
_open: dict[Path, sqlite3.Connection] = {}


def entailment(passage: str, claim: str) -> list[float]:
    """Log chances that the passage says so, says less, is beside the point, says otherwise."""

    def infer() -> list[float]:
        from multilo_ls.models.ondevice.loaded import nli

        return nli().logits(passage, claim)

    return log_chances(_remembered(("entailment", passage, claim), infer))


def similarity(one: str, other: str) -> float:
    def infer() -> list[float]:
        from multilo_ls.models.ondevice.loaded import topics

        return [topics().similarity(one, other)]

    return _remembered(("similarity", one, other), infer)[0]


def log_chances(logits: list[float]) -> list[float]:
    total = math.log(sum(map(math.exp, logits)))
    return [logit - total for logit in logits]


def _remembered(question: tuple[str, ...], infer: Callable[[], list[float]]) -> list[float]:
    key = hashlib.sha256(json.dumps(question).encode()).digest()[:16]
    for (stored,) in _execute("SELECT scores FROM scores WHERE key = ?", key):
        with suppress(ValueError, TypeError):
            return [float(score) for score in json.loads(stored)]
    scores = infer()
    _execute("INSERT OR REPLACE INTO scores VALUES (?, ?)", key, json.dumps(scores))
    return scores


def _execute(statement: str, *values: object) -> list[tuple[str]]:
    """A cache that is busy, read-only or damaged costs time and nothing else."""
    path = cache_folder() / "scores" / f"{ondevice.version()}.sqlite"
    try:
        return _connection(path).execute(statement, values).fetchall()
    except (sqlite3.Error, OSError) as error:
        if connection := _open.pop(path, None):
            connection.close()
        if type(error) is sqlite3.DatabaseError:  # Its subclasses are for faults that leave the file sound.
            for part in path.parent.glob(f"{path.name}*"):
                with suppress(OSError):
                    part.unlink()
        return []


def _connection(path: Path) -> sqlite3.Connection:
    if path not in _open:
        path.parent.mkdir(parents=True, exist_ok=True)
        _open[path] = sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        _open[path].executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS scores (key BLOB PRIMARY KEY, scores TEXT) WITHOUT ROWID;"
        )
    return _open[path]
