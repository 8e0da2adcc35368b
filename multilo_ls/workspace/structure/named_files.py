"""Finds the file that an include or a bibliography declaration means."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from multilo_ls.library.words import composed
from multilo_ls.project.files import Files
from multilo_ls.workspace.structure.survey import Survey


def find_named(name: str, suffix: str, folders: Iterable[Path], files: Files, survey: Survey) -> Path | None:
    """`suffix` is the one that the format adds by itself, if any."""
    name = name.strip().replace("\\", "/")
    if not name or "\0" in name or len(name) > 1000 or name.startswith("//"):
        return None
    spellings = [name] if name.endswith(suffix) else [name + suffix, name]
    for folder in folders:
        for spelling in spellings:
            # A leading slash is the file system's root, or in Typst and Quarto the project's.
            for path in (folder / os.path.expanduser(spelling), folder / spelling.lstrip("/")):  # noqa: PTH111
                if _exists(files, path := Path(os.path.normpath(path))):
                    return _as_listed(path, survey)
    return next(filter(None, (_by_tail(PurePosixPath(spelling).parts, survey) for spelling in spellings)), None)


def _exists(files: Files, path: Path) -> bool:
    try:
        return files.exists(path)
    except OSError:  # A name that is too long, or a folder that we may not enter.
        return False


def _as_listed(path: Path, survey: Survey) -> Path:
    """macOS finds "intro.tex" under "Intro.tex" too, but the editor's buffer goes by the one name."""
    listed, spelling = survey.named(path.name), composed(str(path)).casefold()
    alike = (one for one in listed if composed(str(one)).casefold() == spelling)
    return path if path in listed else next(alike, path)


def _by_tail(parts: Sequence[str], survey: Survey) -> Path | None:
    """For a path that leans on TEXINPUTS, the working folder or letter case: the one file that ends most like it."""
    found = survey.named(parts[-1]) if parts else []
    for length in range(2, len(parts) + 1):
        if len(found) <= 1:
            break
        tail = [part.casefold() for part in parts[-length:]]
        found = [path for path in found if [part.casefold() for part in path.parts[-length:]] == tail]
    return found[0] if len(found) == 1 else None
