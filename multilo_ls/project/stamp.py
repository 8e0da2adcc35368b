from pathlib import Path
from typing import NamedTuple


class Stamp(NamedTuple):
    """Differs once a file has been written or replaced, even by a tool that keeps its time of modification."""

    size: int
    modified: int
    changed: int


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_size, status.st_mtime_ns, status.st_ctime_ns)
