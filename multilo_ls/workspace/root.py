"""Which folder is the project, given a file or a folder in it."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.manuscript.block import DeclarationKind
from multilo_ls.manuscript.formats import format_of
from multilo_ls.manuscript.manuscript import MAX_MANUSCRIPT_BYTES, Manuscript
from multilo_ls.project.files import read_text

_SIGNS = (".multilo", "_quarto.yml", "_quarto.yaml", "_bookdown.yml", "typst.toml")
_INCLUDING = (DeclarationKind.INCLUDE, DeclarationKind.IMPORT)
_LEVELS = 4
_FILES_A_LEVEL = 200


def project_root(folder: Path, opened: Path | None = None) -> Path | None:
    """The root of the project that `folder` lies in, or None if it lies in none.

    `opened` is the editor's workspace folder, or the working directory. It is the project unless there is a sign
    of a nearer one, or of one around it.
    """
    known = opened if opened and folder.is_relative_to(opened) and not _is_too_wide(opened) else None
    for ancestor in (folder, *folder.parents):
        if _is_too_wide(ancestor):
            break
        if any((ancestor / sign).exists() for sign in _SIGNS):
            return ancestor
        if (ancestor / ".git").exists():
            break
    root = known or folder
    for ancestor in root.parents[:_LEVELS]:
        if (root / ".git").exists() or _is_too_wide(ancestor):
            break
        if _includes_from(ancestor, root.relative_to(ancestor).parts[0]):
            known = root = ancestor
    return known or (root if (root / ".git").exists() and not _is_too_wide(root) else None)


def _is_too_wide(folder: Path) -> bool:
    return folder == Path.home() or folder == folder.parent


def _includes_from(folder: Path, child: str) -> bool:
    for path in islice(folder.glob("*.*"), _FILES_A_LEVEL):
        with suppress(Problem):
            if (syntax := format_of(path)) and child in (text := read_text(path, MAX_MANUSCRIPT_BYTES)):
                named = (
                    found.value for found in Manuscript.read(text, syntax).declarations if found.kind in _INCLUDING
                )
                if any(child in name.split("/")[:-1] for name in named):
                    return True
    return False
