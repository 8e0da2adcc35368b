import re
from difflib import unified_diff

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def unified(name: str, before: str | None, after: str | None) -> str:
    """A unified diff for reading. None stands for a file that doesn't exist."""
    old, new = ("/dev/null" if text is None else f"{side}/{name}" for side, text in (("a", before), ("b", after)))
    lines = unified_diff(_LINE.findall(before or ""), _LINE.findall(after or ""), old, new)
    return "".join(line.rstrip("\r\n") + "\n" for line in lines)
