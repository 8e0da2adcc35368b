"""Finds the file that an entry's `file` field means, and says whether it may be read."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

_STORAGE = re.compile(r"(?:^|/)storage/([A-Z0-9]{8})/(.+)$")
_FILE_ADDRESS = re.compile(r"^file:(?://(?:localhost)?(?=/)(?:/(?=[A-Za-z]:))?|//)?")


def zotero_folder() -> Path:
    return Path(os.environ.get("MULTILO_ZOTERO_DIR") or Path.home() / "Zotero")


def file_name(spelling: str) -> str:
    return re.split(r"[\\/]", spelling)[-1]


@dataclass(frozen=True)
class Locator:
    root: Path
    storage: Path
    """Zotero's, resolved."""
    may_read: Callable[[Path], bool]

    def find(self, spelling: str, bibliography: Path) -> Path | None:
        """With symbolic links resolved. It may be one that is not `allowed`."""
        found = [path for candidate in self._candidates(spelling, bibliography) if (path := real_file(candidate))]
        return next(filter(self.allowed, found), found[0] if found else None)

    def allowed(self, resolved: Path) -> bool:
        return resolved.is_relative_to(self.storage) or self.may_read(resolved)

    def _candidates(self, spelling: str, bibliography: Path) -> Iterator[Path]:
        written = spelling.replace("\\", "/")
        if written.startswith("file:"):
            written = unquote(_FILE_ADDRESS.sub("", written))
        # macOS and Linux disagree on whether an accent is one character or two.
        for text in dict.fromkeys([written, *(unicodedata.normalize(form, written) for form in ("NFC", "NFD"))]):
            if tail := _STORAGE.search(text):
                yield self.storage / tail[1] / tail[2]
            if text.startswith("//") and not self.may_read(Path(text)):
                continue  # Windows would sign in to that computer just to see whether the file exists.
            if text.startswith("~/"):
                yield Path.home() / text[2:]
            yield from dict.fromkeys((bibliography.parent / text, self.root / text))
            if re.match("(?:home|Users|Volumes|mnt|media)/", text):  # Mendeley drops the first slash.
                yield Path("/", text)


def real_file(path: Path) -> Path | None:
    with suppress(OSError, ValueError, RuntimeError):
        if path.is_file():
            return path.resolve()
    return None
