"""Which folder is the project, given a file or a folder in it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.manuscript.block import Declaration, DeclarationKind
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
    named = _named_roots(root)
    for ancestor in root.parents[:_LEVELS]:
        if (root / ".git").exists() or _is_too_wide(ancestor):
            break
        if ancestor in named or _includes_from(ancestor, root.relative_to(ancestor).parts[0]):
            known = root = ancestor
        elif (ancestor / ".git").exists():
            # A Makefile may join the chapters, and name the bibliography that lies beside it.
            return known or (ancestor if any(ancestor.glob("*.bib")) and not any(root.glob("*.bib")) else None)
    return known or (root if (root / ".git").exists() and not _is_too_wide(root) else None)


def _is_too_wide(folder: Path) -> bool:
    return folder == Path.home() or folder == folder.parent


def _named_roots(folder: Path) -> set[Path]:
    named = (found.value for found in _declarations(folder, "../") if found.kind is DeclarationKind.ROOT)
    return {Path(os.path.normpath(folder / name)).parent for name in named}


def _includes_from(folder: Path, child: str) -> bool:
    in_macro = re.compile(rf"\\(?:input|include)\{{{re.escape(child)}/|^:{re.escape(child)}/?$")
    return any(
        child in found.value.split("/")[:-1] if found.kind in _INCLUDING else in_macro.search(found.detail)
        for found in _declarations(folder, child)
    )


def _declarations(folder: Path, words: str) -> Iterator[Declaration]:
    """Of the manuscripts in it that have these words."""
    for path in islice(folder.glob("*.*"), _FILES_A_LEVEL):
        with suppress(Problem):
            if (syntax := format_of(path)) and words in (text := read_text(path, MAX_MANUSCRIPT_BYTES)):
                yield from Manuscript.read(text, syntax).declarations
