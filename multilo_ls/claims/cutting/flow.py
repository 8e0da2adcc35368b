"""A paragraph's running text, sentence by sentence, with the markers that belong to each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from multilo_ls.core.sentences import sentences
from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import BREAK, HIDDEN, Block, plain
from multilo_ls.manuscript.citation import Marker

NOUN = "\ue000"
"""Stands for the first character of a narrative marker."""
AUTHORS = "the authors"
"""How such a marker is read aloud."""

_WORD = re.compile(r"[^\W\d_]{2,}")
_EMPTY_BRACKETS = re.compile(rf"\s*[(\[](?:[\s,;:.–{NOUN}-]|\b(?:e\.g|i\.e|cf|see|also|and|refs?|reviewed in)\b)*[)\]]")
_STRAY_COMMAS = re.compile(r"(?:\s*[,–-])+(?=\s*[,.;])")
_AFTER_THE_STOP = re.compile(rf"(?<=[.!?])(?<!al\.) ?[(\[]?{HIDDEN}[{HIDDEN},;–-]*[)\]]?(?=\s)")
_NAMES_IN_BRACKETS = re.compile(rf"\((?:[\s{HIDDEN}{NOUN},;.&\d–-]|[A-Z][\w'’-]*+|(?:et al|and|e\.g|van|de|von)\b)*+\)")
_WORDS_IN_A_NOTE_OF_ITS_OWN = 5


@dataclass
class Sentence:
    span: Span
    markers: list[tuple[Span, Marker]] = field(default_factory=list)
    """Each with the place where it stands: its own span, or that of the footnote which holds it."""


@dataclass(frozen=True)
class Flow:
    prose: str
    """As long as the block, with everything that is not part of this flow hidden."""
    sentences: list[Sentence]


def flows(block: Block) -> Iterator[Flow]:
    """The main text, then each footnote that has something to say. A note that only cites backs the main text."""
    prose = block.prose
    for marker in block.markers:
        if marker.narrative:
            prose = _overwritten(prose, marker.span, NOUN)
    for bracket in _NAMES_IN_BRACKETS.finditer(prose):
        span = Span(*bracket.span())
        if any(span.contains(marker.span) for marker in block.markers):
            prose = _overwritten(prose, span)
    for one, following in pairwise(block.markers):
        if not (one.narrative or following.narrative) and prose[one.span.end : following.span.start].strip() == "and":
            prose = _overwritten(prose, Span(one.span.end, following.span.start))
    main, notes = prose, []
    places = {marker: marker.span for marker in block.markers if not marker.silent}
    for note in block.footnotes:
        main = _overwritten(main, note)
        inside = [marker for marker in places if note.contains(marker.span)]
        if len(_WORD.findall(note.of(prose))) < _WORDS_IN_A_NOTE_OF_ITS_OWN:
            places |= dict.fromkeys(inside, note)
        else:
            alone = (HIDDEN * note.start + note.of(prose)).ljust(len(prose), HIDDEN)
            notes.append((alone, [(places.pop(marker), marker) for marker in inside]))
    yield _flow(main, [(place, marker) for marker, place in places.items()])
    yield from (_flow(*note) for note in notes)


def spoken(prose: str) -> str:
    """Plain words, without the brackets and commas that held the markers."""
    text = _STRAY_COMMAS.sub("", _EMPTY_BRACKETS.sub("", plain(prose)))
    return text.replace(NOUN, AUTHORS)


def _overwritten(prose: str, span: Span, first: str = HIDDEN) -> str:
    return prose[: span.start] + first.ljust(span.end - span.start, HIDDEN) + prose[span.end :]


def _flow(prose: str, markers: Iterable[tuple[Span, Marker]]) -> Flow:
    found = [Sentence(span) for span in _sentences(prose)]
    for place, marker in sorted(markers, key=lambda placed: placed[0]):
        if owner := _owner(place, found, prose):
            owner.markers.append((place, marker))
    return Flow(prose, found)


def _sentences(prose: str) -> Iterator[Span]:
    # A line of markup is no blank line, and the brackets of a marker after the full stop begin no sentence.
    visible = _AFTER_THE_STOP.sub(lambda match: " " * len(match[0]), prose)
    visible = re.sub(rf"[{HIDDEN}\r\n]", " ", visible).replace(NOUN, "N")
    return (span for span in sentences(visible) if any(character.isalnum() for character in span.of(visible)))


def _owner(place: Span, found: Sequence[Sentence], prose: str) -> Sentence | None:
    before = next((sentence for sentence in reversed(found) if sentence.span.start <= place.start), None)
    if before and place.start < before.span.end:
        return before
    after = next((sentence for sentence in found if sentence.span.start > place.start), None)
    if after and BREAK in prose[place.start : after.span.start]:
        after = None
    if before and BREAK in prose[before.span.end : place.start]:
        before = None
    # "[3] found that": the marker is the subject of the sentence that follows it.
    opens = after and re.match(r"(?:[a-z]+ed|found|shows?|finds?|argues?|reports?|has|have)\b", after.span.of(prose))
    return after if opens or not before else before
