from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path

from multilo_ls.core.decoding import decode
from multilo_ls.core.problem import Problem

MEGABYTE = 1_000_000
MAX_TEXT_BYTES = 100 * MEGABYTE


@contextmanager
def opened(path: Path, limit: int = MAX_TEXT_BYTES) -> Iterator[BufferedReader]:
    """A file on disk, or a `Problem` that names the cause."""
    try:
        if not path.is_file():
            raise Problem(f"{path.name} is not a file." if path.exists() else f"{path.name} does not exist.")
        if (size := path.stat().st_size) > limit:
            raise Problem(f"{path.name} is {size / MEGABYTE:.0f} MB, over the limit of {limit // MEGABYTE} MB.")
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise Problem(f"{path.name} can't be read: {error.strerror}.") from error


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    with opened(path, limit) as file:
        text = decode(file.read()).text
    if text.count("\0") > len(text) // 1000:  # An abstract that was pasted from a PDF may bring a few.
        raise Problem(f"{path.name} is binary, or UTF-16 without a byte order mark. Save it as UTF-8.")
    return text


@dataclass(frozen=True)
class Files:
    """A project's texts as the writer sees them: an open buffer wins over the file on disk."""

    root: Path
    buffer: Callable[[Path], str | None] = lambda _path: None

    def read(self, path: Path, limit: int = MAX_TEXT_BYTES) -> str:
        text = self.buffer(path)
        return read_text(path, limit) if text is None else text

    def exists(self, path: Path) -> bool:
        return self.buffer(path) is not None or path.is_file()

    def name(self, path: Path) -> str:
        """The path as the writer and the model know it: relative to the project where it is inside."""
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()
