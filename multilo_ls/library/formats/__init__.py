"""One file per bibliography format. A reader never raises: it returns what it read, and findings for the rest."""

import re
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path

from multilo_ls.core.edit import Edit
from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Reference
from multilo_ls.library.formats.detection import SUFFIXES, format_of, is_bibliography
from multilo_ls.library.formats.reading import COLOUR, Reading

__all__ = ["SUFFIXES", "append", "is_bibliography", "read"]

_ONLY_COMMENTS = re.compile(r"(?:\s|(?!%0 [A-Z])[%#][^\r\n]*+|---|\.\.\.)*+")
# What comes along when a bibliography is copied from a terminal or a chat: colour codes and a Markdown fence.
_WRAPPING = re.compile(rf"(?<![^\r\n])(?:((?:{COLOUR})+)|```\w*(?![^\r\n]))|{COLOUR}")


def read(text: str, path: Path, macros: Mapping[str, str] | None = None) -> Reading:
    """`macros` are the @string definitions of the files declared before this one."""
    if "\x1b" in text or "```" in text:  # Offsets stay, and a tag stays at the start of its line.
        text = _WRAPPING.sub(lambda found: ("\n" if found[1] else " ") * len(found[0]), text)
    if _ONLY_COMMENTS.fullmatch(text):
        return Reading(path)
    if not (name := format_of(text)):
        return Reading(path).unreadable(
            f"{path.name} is in no format that can be read. Export it as BibTeX, RIS or CSL-JSON."
        )
    reader = import_module(f"{__name__}.{name}").read
    reading: Reading = reader(text, path, macros or {}) if name == "bibtex" else reader(text, path)
    return reading


def append(text: str, path: Path, references: Sequence[Reference]) -> list[Edit]:
    """Edits that add entries in the file's own format."""
    name = SUFFIXES.get(path.suffix.lower()) if _ONLY_COMMENTS.fullmatch(text) else format_of(text)
    if not name or not (writer := getattr(import_module(f"{__name__}.{name}"), "append", None)):
        raise Problem(f"References can't be added to {path.name}. Choose a BibTeX, RIS, CSL or Hayagriva file.")
    edits: list[Edit] = writer(text, references)
    return edits
