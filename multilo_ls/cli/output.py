"""Printing. What comes from a manuscript, a source or a model must not be able to steer the terminal."""

import io
import json
import os
import re
import sys
from typing import Literal, TextIO

Style = Literal["bold", "dim", "red", "green", "yellow", "cyan", "removed", "added"]

_CODES: dict[Style, str] = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}
_CODES |= {"removed": "31;7", "added": "32;7"}
_DIFF_STYLES: dict[str, Style] = {"+": "green", "-": "red", "@": "cyan"}
_REMOVED: tuple[Style, Style] = "red", "removed"
_ADDED: tuple[Style, Style] = "green", "added"
_CHANGED_LINES = re.compile(r"(?P<old>(?:-(?!-- ).*\n)+)(?P<new>(?:\+.*\n)*)|(?P<other>.*)\n")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def say(*parts: str | tuple[str, Style], end: str = "\n", file: TextIO | None = None) -> None:
    file = file or sys.stdout
    in_colour = file.isatty() and not os.environ.get("NO_COLOR")
    if isinstance(file, io.TextIOWrapper) and file.errors != "replace":
        # Windows would write a file or a pipe in its code page, which lacks most of the world's letters.
        file.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="replace")
    for part in parts:
        text, style = (part, None) if isinstance(part, str) else part
        file.write(f"\x1b[{_CODES[style]}m{harmless(text)}\x1b[0m" if style and in_colour else harmless(text))
    print(end=end, file=file, flush=True)


def say_diff(diff: str, file: TextIO | None = None) -> None:
    """A paragraph is often one long line, so the words that changed stand out in it."""
    from multilo_ls.core.word_diff import word_edits  # `check` prints no diff, and doesn't pay for this import.

    for part in _CHANGED_LINES.finditer(diff.replace("\r\n", "\n").removesuffix("\n") + "\n"):
        if part["other"] is not None:
            style = _DIFF_STYLES.get(part[0][0])
            say((part["other"], style) if style else part["other"], file=file)
            continue
        old, new = part["old"], part["new"]
        for text, other, plain, loud in ((old, new, *_REMOVED), (new, old, *_ADDED)):
            done = 0
            for edit in word_edits(text, re.sub("(?m)^.", text[:1], other or text)):
                say((text[done : edit.span.start], plain), (edit.span.of(text), loud), end="", file=file)
                done = edit.span.end
            say((text[done:], plain), end="", file=file)


def say_json(value: object) -> None:
    """In ASCII, which no console's code page can spoil."""
    print(json.dumps(value, indent=2))
