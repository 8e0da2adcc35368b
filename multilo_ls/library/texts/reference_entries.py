"""Divides the lines of a reference list into its entries."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from multilo_ls.library.texts.pdf_lines import BROKEN_WORD, Line

_LABEL = re.compile(r"(\[?)(\d{1,3})(\]|\.?(?= ?[^\W\d]|$)) ?")
_DATE = re.compile(r"\d{4}|n\.d\.|in press|forthcoming|https?:")
_UNFINISHED_ADDRESS = re.compile(r"(?:https?:|doi|\b10\.)\S*$", re.I)
_REST_OF_ADDRESS = re.compile(r"[a-z\d/]\S*[./\d]|\S*[/\d]\S*$")


def entries(lines: Sequence[Line]) -> list[str]:
    """Each on one line, without its number."""
    if not lines:
        return []
    numbered = _numbered(lines)
    starts = sorted({0, *(numbered or _hanging(lines) or _set_apart(lines))})
    texts = [_joined(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]
    if numbered:
        return [text[label.end() :] if (label := _LABEL.match(text)) else text for text in texts]
    return [text for text in texts if _DATE.search(text)]  # Not the publisher's note that follows the list.


def _numbered(lines: Sequence[Line]) -> list[int]:
    """A line may also start with a volume or a page, so the labels have to count up, and look alike."""
    starts: list[int] = []
    expected, manner = 1, None
    for at, line in enumerate(lines):
        label = _LABEL.match(line.text)
        if label and 0 <= int(label[2]) - expected <= 1 and manner in (None, label.group(1, 3)):
            starts.append(at)
            expected, manner = int(label[2]) + 1, label.group(1, 3)
    return starts if starts and starts[0] <= 1 else []


def _hanging(lines: Sequence[Line]) -> list[int]:
    """Columns and facing pages each have their own edge."""
    edges = {round(one.left) for one, below in pairwise(lines) if 0.5 < (below.left - one.left) / one.size < 5}
    return [at for at, line in enumerate(lines) if any(round(line.left) + near in edges for near in (-1, 0, 1))]


def _set_apart(lines: Sequence[Line]) -> list[int]:
    steps = [below.y - above.y for above, below in pairwise(lines)]
    leading = min((step for step in steps if step > lines[0].size * 0.8), default=0)
    if gaps := [at for at, step in enumerate(steps, 1) if step > leading * 1.25]:
        return gaps
    edge = median(line.right for line in lines)
    ends = [at for at, line in enumerate(lines[:-1], 1) if line.text.endswith(".") or line.right < edge * 0.9]
    return [at for at in ends if lines[at].text[0].isupper()]


def _joined(lines: Sequence[Line]) -> str:
    text = ""
    for line in lines:
        in_address = _UNFINISHED_ADDRESS.search(text.rpartition(" ")[2])
        if text.endswith(BROKEN_WORD):
            text = text[:-1] + ("" if line.text[0].islower() and not in_address else "-")
        elif text and not text.endswith(("-", "–")) and not (in_address and _REST_OF_ADDRESS.match(line.text)):
            text += " "
        text += line.text
    return text.replace(BROKEN_WORD, "-")
