"""Printing. What comes from a manuscript, a source or a model must not be able to steer the terminal."""

import io
import json
import os
import re
import sys
from typing import Literal, TextIO

Style = Literal["bold", "dim", "red", "green", "yellow", "cyan"]

_CODES: dict[Style, int] = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def say(*parts: str | tuple[str, Style], end: str = "\n", file: TextIO | None = None) -> None:
    file = file or sys.stdout
    in_colour = file.isatty() and not os.environ.get("NO_COLOR")
    if isinstance(file, io.TextIOWrapper) and file.errors != "replace":
        file.reconfigure(errors="replace")
    for part in parts:
        text, style = (part, None) if isinstance(part, str) else part
        file.write(f"\x1b[{_CODES[style]}m{harmless(text)}\x1b[0m" if style and in_colour else harmless(text))
    print(end=end, file=file, flush=True)


def say_diff(diff: str, file: TextIO | None = None) -> None:
    styles: dict[str, Style] = {"+": "green", "-": "red", "@": "cyan"}
    for line in diff.removesuffix("\n").split("\n"):
        line = line.removesuffix("\r")
        say((line, styles[line[0]]) if line[:1] in styles else line, file=file)


def say_json(value: object) -> None:
    """In ASCII, which no console's code page can spoil."""
    print(json.dumps(value, indent=2))
