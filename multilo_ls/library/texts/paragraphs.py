"""Joins lines into paragraphs, and broken words into words."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from multilo_ls.library.texts.pdf_lines import BROKEN_WORD, Line, Sheet

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BREAK = re.compile(rf"(?<![\w-])([\w-]*){BROKEN_WORD}([\w-]*)")
_FINISHED = re.compile(r"[.!?:][\"”’)\]]*[\d,–]{0,8}$")
_CAPTION = re.compile(r"(?:Fig(?:ure|\.)|Table|Listing) \d+[:.]? [A-Z]")
_ITEM = re.compile(rf"[•▪◦●■]|{_CAPTION.pattern}")
_LAST_BREAK = re.compile(rf"{BROKEN_WORD}$", re.M)
_REST_OF_WORD = re.compile(r"^(?=.{70}|.*[.!?]$)([a-z]\S*) ?", re.M)  # Not a label in a figure above it.
_REST_OF_SENTENCE = re.compile(r"[a-z].{0,600}?(?<! al)(?<!\.[eg])(?<!Fig)[.!?](?= [A-Z]|$)")
_SUFFIX = re.compile(r"[iy]|a[bltn]|e[nrds]|o[lru]|[dlmnrst](?:i[a-z]|ent|ess)|[a-z]?(?:ally|ous)")
_LONG_ENOUGH = 1500
_PREFIXES = frozenset(("over", "under", "inter", "multi", "there", "where", "with", "other", "back", "some", "counter"))
_ALWAYS_HYPHENATED = frozenset(("self", "well", "cross", "half", "ill", "non", "long", "short", "high", "low"))
_ENDINGS_OF_COMPOUNDS = frozenset(
    ("based", "specific", "related", "driven", "dependent", "oriented", "induced", "associated", "free")
)


def page_texts(sheets: list[Sheet]) -> list[str]:
    pages = [_paragraphs(sheet.lines) for sheet in sheets]
    texts = ["\n".join("".join(map(_with_ending, paragraph)).rstrip() for paragraph in page) for page in pages]
    _carry_broken_words(texts)
    # How the paper spells a word elsewhere is the best guide to whether its hyphen is its own.
    spellings = Counter(_WORD.findall(_BREAK.sub(" ", "\n".join(texts)).lower()))
    breaks = [(start + end).lower() for text in texts for start, end in _BREAK.findall(text)]
    # A word processor breaks lines only at hyphens that are there already.
    hyphenates = spellings.total() < _LONG_ENOUGH or sum(word in spellings for word in breaks) * 10 > len(breaks)
    texts = [_BREAK.sub(lambda broken: _joined(broken[1], broken[2], spellings, hyphenates), text) for text in texts]
    return _with_last_sentences(texts, pages)


def _with_last_sentences(texts: list[str], pages: list[list[list[Line]]]) -> list[str]:
    """A sentence that runs on is completed. Its end stays on the next page too, as a quotation of it belongs there."""
    sizes = Counter(
        round(line.size, 1) for page in pages for paragraph in page for line in paragraph if len(line.text) > 40
    )
    size = max(sizes, key=sizes.__getitem__, default=0)
    bodies = [[at for at, paragraph in enumerate(page) if _is_body(paragraph, size)] for page in pages]
    rows = [text.split("\n") for text in texts]
    for at, (body, following) in enumerate(pairwise(bodies)):
        is_cut_off = body and following and _is_cut_off(pages[at][body[-1]], pages[at + 1][following[0]][0])
        if is_cut_off and (rest := _REST_OF_SENTENCE.match(rows[at + 1][following[0]])):
            rows[at][body[-1]] += f" {rest[0]}"
    return ["\n".join(page) for page in rows]


def _is_body(paragraph: list[Line], size: float) -> bool:
    """Notes, tables and captions may stand between the halves of a sentence. Prose counts in any size, to be safe."""
    is_prose = len(paragraph[0].text) > 60 and paragraph[0].text[0].islower()
    return (is_prose or abs(paragraph[0].size - size) < 0.3) and not _CAPTION.match(paragraph[0].text)


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    steps = [
        (below.y - above.y) / above.size
        for above, below in pairwise(lines)
        if 0.8 < (below.y - above.y) / above.size < 3
    ]
    leading = median(steps) if len(steps) > 2 else 1.3
    paragraphs: list[list[Line]] = []
    current: list[Line] = []
    for line in lines:
        if not (current and _continues(current, line, leading)):
            # A footnote or a caption may stand in the middle of a sentence that runs on in the next column.
            waiting = (one for one in reversed(paragraphs[-12:]) if line.text[0].islower() and _is_cut_off(one, line))
            if not (current := next(waiting, [])):
                paragraphs.append(current)
        current.append(line)
    return paragraphs


def _continues(paragraph: list[Line], line: Line, leading: float) -> bool:
    last = paragraph[-1]
    step, is_finished = (line.y - last.y) / max(last.size, line.size), _FINISHED.search(last.text[-14:])
    if _ITEM.match(line.text) and (is_finished or not line.text[0].isalpha()):
        return False
    is_alike = abs(line.size - last.size) < 0.6
    if not -0.5 < step < leading * 1.25:
        return step < 0 and _is_cut_off(paragraph, line)
    if not is_finished and (line.text[0].islower() or last.text[-1] == BROKEN_WORD):
        return True
    edge = max(line.right, paragraph[-2].right if len(paragraph) > 1 else 0)
    had_room = edge - last.right > last.size * (len(line.text.partition(" ")[0]) * 0.6 + (1 if is_finished else 6))
    return is_alike and not had_room and not (is_finished and line.left - last.left > last.size * 0.7)


def _is_cut_off(paragraph: list[Line], line: Line) -> bool:
    last = paragraph[-1]
    is_full = len(last.text) > 25 and last.right - last.left > (line.right - line.left) * 0.85
    is_open = not (_FINISHED.search(last.text[-14:]) or _CAPTION.match(paragraph[0].text))
    return is_full and is_open and abs(line.size - last.size) < 0.3


def _carry_broken_words(texts: list[str]) -> None:
    """A word that a page break divides goes whole to the page where it starts."""
    for at in range(len(texts) - 1):
        if (mark := _LAST_BREAK.search(texts[at])) and (rest := _REST_OF_WORD.search(texts[at + 1])):
            texts[at] = texts[at][: mark.end()] + rest[1] + texts[at][mark.end() :]
            texts[at + 1] = texts[at + 1][: rest.start()] + texts[at + 1][rest.end() :]


def _with_ending(line: Line) -> str:
    text = line.text
    if text[-1] in "\xad‐-" and text[-2:-1].isalpha():
        return text[:-1] + BROKEN_WORD
    is_joined = (
        text[-1] == BROKEN_WORD
        or (text[-1] in "-–—/_" and text[-2:-1] != " " and text[-2:] != "/-")
        or "\u3000" <= text[-1] <= "\u9fff"
    )
    return text if is_joined else f"{text} "


def _joined(start: str, end: str, spellings: Counter[str], hyphenates: bool) -> str:
    left, right = start.lower().rpartition("-")[2], end.lower().partition("-")[0]
    hyphenated = spellings[f"{start}-{end}".lower()] + spellings[f"{left}-{right}"]
    if hyphenated or spellings[left + right]:
        return start + "-" * (hyphenated > spellings[left + right]) + end
    if end in ("and", "or") and "-" not in start:  # "pre- and post-test"
        return f"{start}- {end}"
    is_one_word = left.isalpha() and len(right) > 1 and right.isalpha() and end[0].isupper() == start[-1].isupper()
    is_compound = not (hyphenates and is_one_word) or _is_compound(left, right, spellings)
    return start + "-" * (is_compound or bool("-" in start + end and spellings[left] and spellings[right])) + end


def _is_compound(left: str, right: str, spellings: Counter[str]) -> bool:
    if right in _ENDINGS_OF_COMPOUNDS or (left in _ALWAYS_HYPHENATED and len(right) > 3):
        return True
    if min(len(left), len(right)) < 4 or not spellings[left] or left in _PREFIXES:
        return False
    return bool(spellings[right]) or (min(len(left), len(right)) > 4 and not _SUFFIX.match(right))
