"""Markdown and text files that are notes or full texts."""

import re

from multilo_ls.library.formats.reading import tidy

_FRONT_MATTER = re.compile(r"\s*---[ \t]*[\r\n](.*?)[\r\n](?:---|\.\.\.)[ \t]*(?![^\r\n])", re.S)
_KEY = re.compile(r"""^(?:cite[-_]?key|citation[-_ ]?key|key):[ \t]*["'\[]*@?([^\s"'\]]+)""", re.I | re.M)
_OWN_LINE = re.compile(r"\s*(?:[-*+>|]|#+|\d+[.)])\s")


def front_matter(text: str) -> str:
    return found[1].replace("\r", "\n") if (found := _FRONT_MATTER.match(text)) else ""


def stated_key(text: str) -> str:
    """As Obsidian's and Zotero's note templates write it."""
    return found[1] if (found := _KEY.search(front_matter(text))) else ""


def paragraphs(text: str) -> str:
    """One to a line, without the front matter."""
    found: list[list[str]] = [[]]
    for line in text[front.end() if (front := _FRONT_MATTER.match(text)) else 0 :].splitlines():
        if not line.strip() or _OWN_LINE.match(line) or (found[-1] and found[-1][0].startswith("#")):
            found.append([])
        found[-1].append(line)
    return "\n".join(paragraph for lines in found if (paragraph := tidy(" ".join(lines))))
