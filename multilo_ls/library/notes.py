"""Finds the writer's notes on a work: files that are named for its key, or that state it in their front matter."""

import re
from dataclasses import dataclass
from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Reference
from multilo_ls.library.document import WORD
from multilo_ls.library.linking import Linker
from multilo_ls.library.plain_text import front_matter, paragraphs, stated_key
from multilo_ls.project.files import MEGABYTE, Files

MAX_NOTE_BYTES = 2 * MEGABYTE
# A chapter may be called numpy.md, and cite the key "numpy".
_MEANT_AS_NOTE = re.compile(r"note|reading|literature|[@\d][^/]*$", re.I)
_ENDING = re.compile(r"[-_. ]notes?$", re.I)


@dataclass(frozen=True, slots=True)
class Note:
    reference: Reference
    text: str = ""
    """Empty for a Word file, which the worker has to read."""
    problem: str = ""


def note_in(path: Path, files: Files, linker: Linker, may_open: bool) -> Note | None:
    text = problem = ""
    if may_open and path.suffix.lower() != WORD:
        try:
            text = files.read(path, MAX_NOTE_BYTES)
        except Problem as error:
            problem = str(error)
    if key := stated_key(text):
        named = linker.by_key(key)
    elif re.search(r"^bibliography:", front_matter(text), re.M):
        return None  # A manuscript, named like the writer's own preprint.
    elif not _MEANT_AS_NOTE.search(files.name(path).rpartition(".")[0]):
        return None
    else:
        named = linker.by_key(path.stem) or linker.by_key(_ENDING.sub("", path.stem))
    return Note(named[0], paragraphs(text), problem) if named else None
