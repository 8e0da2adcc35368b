"""The library's part of the cache folder. Several processes share it, so a file appears whole or not at all."""

import hashlib
import os
from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.project.folders import cache_folder

VERSION = 4
"""Goes up when a stored form changes, or when a reader would now give another result."""


def library_cache() -> Path:
    return cache_folder() / f"library-v{VERSION}"


def digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="surrogatepass")).hexdigest()[:24]


def store(path: Path, text: str) -> None:
    draft = path.with_name(f"{path.name}.{os.urandom(6).hex()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise unwritable(error) from error


def unwritable(error: OSError) -> Problem:
    return Problem(f"The cache can't be written ({error}). Set MULTILO_CACHE_DIR to a folder that can.")
