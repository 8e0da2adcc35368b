"""The smallest word-level change between two texts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Indel, Levenshtein, Postfix, Prefix

from multilo_ls.core.edit import Edit
from multilo_ls.core.span import Span

# Chinese and Japanese have no spaces, so each of their characters is a word.
_LETTER = r"(?:[^\W\u3040-\u30ff\u3400-\u9fff]|[\u0300-\u036f\u00ad\u0900-\u0963])"
WORD = re.compile(rf"{_LETTER}+(?:(?:['’]|(?<=\d)[.,](?=\d)){_LETTER}+)*|-+|``|''|\.\.\.|\S")
"""A word, a number or a punctuation mark."""
_LINE = re.compile(r"\S[^\r\n]*")
_SENTENCE_END = re.compile(r"[.!?]\s")

_FEW_CHARACTERS = 2_000
_MAX_WORD_PAIRS = 200_000_000
"""Aligning words takes a bit of memory for each pair."""
_SLIDE = 200

_Tokens = Sequence[re.Match[str]]


def word_edits(old: str, new: str) -> tuple[Edit, ...]:
    """Edits that turn `old` into `new`: in order, apart from each other, and never splitting a word."""
    if old == new:
        return ()
    changes = _joined(old, new, _by_lines(old, new, *_trimmed(old, new, Span(0, len(old)), Span(0, len(new)))))
    edits: list[Edit] = []
    for index, (gone, come) in enumerate(changes):
        room = Span(
            edits[-1].span.end + 1 if edits else 0,
            changes[index + 1][0].start - 1 if index + 1 < len(changes) else len(old),
        )
        edits.append(_slid(old, Edit(gone, come.of(new)), room))
    return tuple(edits)


def _by_lines(old: str, new: str, a: Span, b: Span) -> Iterator[tuple[Span, Span]]:
    if max(a.end - a.start, b.end - b.start) < _FEW_CHARACTERS:
        yield from _by_words(old, new, a, b)
        return
    for gap in _gaps(old, new, a, b, _tokens(_LINE, old, a), _tokens(_LINE, new, b), coarse=True):
        yield from _by_words(old, new, *gap)


def _by_words(old: str, new: str, a: Span, b: Span, anchored: bool = False) -> Iterator[tuple[Span, Span]]:
    these, those = _tokens(WORD, old, a), _tokens(WORD, new, b)
    if len(these) * len(those) <= _MAX_WORD_PAIRS:
        yield from _gaps(old, new, a, b, these, those)
    elif anchored:
        yield a, b
    else:
        rare = _single(these) & _single(those)
        anchors = ([token for token in tokens if token[0] in rare] for tokens in (these, those))
        for gap in _gaps(old, new, a, b, next(anchors), next(anchors), coarse=True):
            yield from _by_words(old, new, *gap, anchored=True)


def _tokens(pattern: re.Pattern[str], text: str, span: Span) -> _Tokens:
    return list(pattern.finditer(text, span.start, span.end))


def _single(tokens: _Tokens) -> set[str]:
    return {word for word, count in Counter(token[0] for token in tokens).items() if count == 1}


def _gaps(
    old: str, new: str, a: Span, b: Span, these: _Tokens, those: _Tokens, coarse: bool = False
) -> Iterator[tuple[Span, Span]]:
    """The differing stretches between the tokens that both sides share."""
    numbers: dict[str, int] = {}
    left, right = ([numbers.setdefault(token[0], len(numbers)) for token in side] for side in (these, those))
    # Given a hint, Levenshtein takes time in step with the changes, and little memory.
    operations = Levenshtein.editops(left, right, score_hint=32) if coarse else Indel.editops(left, right)
    i, j = a.start, b.start
    for block in operations.as_matching_blocks():
        for this, that in zip(
            these[block.a : block.a + block.size], those[block.b : block.b + block.size], strict=True
        ):
            if old[i : this.start()] != new[j : that.start()]:
                yield _trimmed(old, new, Span(i, this.start()), Span(j, that.start()))
            i, j = this.end(), that.end()
    if old[i : a.end] != new[j : b.end]:
        yield _trimmed(old, new, Span(i, a.end), Span(j, b.end))


def _joined(old: str, new: str, changes: Iterator[tuple[Span, Span]]) -> list[tuple[Span, Span]]:
    """An alignment may scatter one insertion around a "the" that it happens to hold. This gathers it again."""
    joined: list[tuple[Span, Span]] = []
    for a, b in changes:
        while joined and a.start - joined[-1][0].end < _SLIDE:
            last_a, last_b = joined[-1]
            both = _trimmed(old, new, Span(last_a.start, a.end), Span(last_b.start, b.end))
            if last_a.end < a.start and _size(*both) > _size(last_a, last_b, a, b):
                break
            joined.pop()
            a, b = both
        if _size(a, b):
            joined.append((a, b))
    return joined


def _size(*spans: Span) -> int:
    return sum(span.end - span.start for span in spans)


def _trimmed(old: str, new: str, a: Span, b: Span) -> tuple[Span, Span]:
    """Without the whole words that both sides start and end with."""
    head = Prefix.similarity(a.of(old), b.of(new))
    while head and not (_is_edge(old, a.start + head) and _is_edge(new, b.start + head)):
        head -= 1
    tail = Postfix.similarity(old[a.start + head : a.end], new[b.start + head : b.end])
    while tail and not (_is_edge(old, a.end - tail) and _is_edge(new, b.end - tail)):
        tail -= 1
    return Span(a.start + head, a.end - tail), Span(b.start + head, b.end - tail)


def _is_edge(text: str, offset: int) -> bool:
    pair = text[max(offset - 1, 0) : offset + 1]
    if len(pair) < 2 or pair[0].isspace() or pair[1].isspace():
        return pair != "\r\n"
    word = next(word for word in WORD.finditer(text, max(offset - 4, 0), offset + 4) if word.end() > offset)
    return word.start() == offset


def _slid(old: str, edit: Edit, room: Span) -> Edit:
    """Adding "The cat sat. " before "The dog" equals adding "cat sat. The " inside it. Choose as a writer would."""
    if edit.text and edit.span.start < edit.span.end:
        return edit
    size, moving, start = _size(edit.span), edit.text or edit.span.of(old), edit.span.start
    places = [(start, moving)]
    while start > max(room.start, edit.span.start - _SLIDE) and old[start - 1] == moving[-1]:
        start, moving = start - 1, moving[-1] + moving[:-1]
        places.append((start, moving))
    start, moving = places[0]
    while start + size < min(room.end, edit.span.end + _SLIDE) and old[start + size] == moving[0]:
        start, moving = start + 1, moving[1:] + moving[0]
        places.append((start, moving))

    def fit(place: tuple[int, str]) -> tuple[int, int]:
        start, moving = place
        before, after = old[max(start - 4, 0) : start], old[start + size : start + size + 4]
        whole = before + moving + after
        edges = len(before), len(before) + len(moving)
        if not (_is_edge(before + after, len(before)) and all(_is_edge(whole, edge) for edge in edges)):
            return -1, start == edit.span.start
        return sum(_pause(whole, edge) for edge in edges), start

    start, moving = max(places, key=fit)
    return Edit(Span(start, start + size), moving if edit.text else "")


def _pause(text: str, offset: int) -> int:
    """How natural a place this is for a change to start or end."""
    before, after = text[max(offset - 4, 0) : offset].replace("\r\n", "\n"), text[offset : offset + 1]
    if not before or not after or before.endswith("\n\n"):
        return 3
    if _SENTENCE_END.fullmatch(before[-2:]) or _SENTENCE_END.fullmatch(before[-1] + after):
        return 2
    return before[-1].isspace() or after.isspace()
