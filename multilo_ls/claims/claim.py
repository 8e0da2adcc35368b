"""The claim that a citation is asked to back."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from multilo_ls.claims.cutting import stance
from multilo_ls.claims.cutting.clauses import Cover, covers
from multilo_ls.claims.cutting.flow import NOUN, Flow, Sentence, flows, spoken
from multilo_ls.claims.cutting.openers import content
from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import BREAK, HIDDEN, OPAQUE, Block
from multilo_ls.manuscript.citation import Marker

_BETWEEN_NEIGHBOURS = re.compile(rf"(?:[\s{HIDDEN},;()\[\]–&-]|and\b)*")
_EDGE = f" \t\r\n{HIDDEN}{NOUN},;:([–—"
_MOST_SEQUELS = 3
_SENTENCES_AROUND = 2
_LOOK_BACK = 300
_LONGEST_SENTENCE = 6000  # Characters, markup included. Beyond it lies a table or a list.


@dataclass(frozen=True, slots=True)
class Statement:
    """What one sentence asserts on a source's authority."""

    text: str
    span: Span
    prose: str
    """The block's prose over `span`, so that an exact check can point at a number or a quotation."""
    shared: bool = False
    """Another citation in the sentence answers for some of `text`."""


@dataclass(frozen=True, slots=True)
class Claim:
    marker: Marker
    text: str
    """What is judged, as the writer is shown it."""
    span: Span
    """The words to mark, in the block."""
    statements: tuple[Statement, ...] = ()
    """The cited sentence, then those that go on with its report. Empty when nothing is claimed of the source."""
    sentence: str = ""
    """All of the cited sentence, which tells the topic where a clause doesn't."""
    surroundings: str = ""
    """The sentence with its neighbours."""
    group: tuple[str, ...] = ()
    """The keys that back the claim together, in this marker and those next to it. A "see also" is not among them."""
    suffixes: tuple[str, ...] = ()
    """The block's text after each of the marker's keys, which may name a page."""


def claims_in(block: Block) -> list[Claim]:
    """One claim for each marker, in order."""
    if not block.markers:
        return []
    found = {
        claim.marker: claim
        for flow in flows(block)
        for index, sentence in enumerate(flow.sentences)
        if sentence.markers and sentence.span.end - sentence.span.start <= _LONGEST_SENTENCE
        for claim in _in_sentence(block, flow, index)
    }
    return [found.get(marker) or Claim(marker, "", marker.span) for marker in block.markers]


def sentence_at(block: Block, offset: int) -> tuple[Span, str] | None:
    """The sentence that the cursor is in, and its plain words."""
    for flow in reversed(list(flows(block))):
        for sentence in flow.sentences:
            places = [sentence.span, *(place for place, _ in sentence.markers)]
            if any(place.touches(Span(offset, offset)) for place in places):
                return sentence.span, spoken(sentence.span.of(flow.prose))
    return None


def _in_sentence(block: Block, flow: Flow, index: int) -> Iterator[Claim]:
    sentence, prose = flow.sentences[index], flow.prose
    groups = _neighbours(sentence, prose)
    whole = spoken(sentence.span.of(prose))
    near = flow.sentences[max(index - _SENTENCES_AROUND, 0) : index + _SENTENCES_AROUND + 1]
    surroundings = spoken(prose[near[0].span.start : near[-1].span.end][:_LONGEST_SENTENCE])
    covered = covers(prose, sentence.span, [place for place, _ in groups])
    for (place, markers), cover in zip(groups, covered, strict=True):
        words = stance.without_own_decision(cover.words(prose))
        first = _statement(prose, cover, words)
        statements = []
        before = "" if cover.reports else _before(place, sentence, prose)
        if stance.is_claim(words, before, narrative=NOUN in place.of(prose)):
            statements = [first]
            is_subject = NOUN in place.of(prose) or place.start <= sentence.span.start or " et al" in words
            if is_subject and len(groups) == 1:
                statements += _sequels(prose, flow.sentences[index:])
        span = Span(first.span.start, (statements or [first])[-1].span.end)
        keys = tuple(dict.fromkeys(key for marker in markers for key in _backers(marker))) if statements else ()
        for marker in markers:
            yield Claim(
                marker,
                _with_formulas(" ".join(statement.text for statement in statements) or first.text, block, span),
                span if span.start < span.end else marker.span,
                tuple(statements),
                whole,
                surroundings,
                keys,
                tuple(citation.suffix.of(block.text) if citation.suffix else "" for citation in marker.citations),
            )


def _with_formulas(text: str, block: Block, span: Span) -> str:
    """The judge can't read a formula or inline code, but the writer can, and a change to one is a new claim."""
    unread = [atom.span for atom in block.atoms if span.overlaps(atom.span) and OPAQUE in atom.span.of(block.prose)]
    written = iter(" ".join(place.of(block.text).split()) for place in sorted(unread))
    return re.sub(OPAQUE, lambda _: next(written), text) if text.count(OPAQUE) == len(unread) else text


def _neighbours(sentence: Sentence, prose: str) -> list[tuple[Span, list[Marker]]]:
    """Markers with no words between them cite together, as in "[1], [2]"."""
    groups: list[tuple[Span, list[Marker]]] = []
    for place, marker in sentence.markers:
        between = prose[groups[-1][0].end : place.start] if groups else "."
        # In "Unlike Lee, Kim found", the comma is no list's.
        is_set_apart = (
            between.strip() == ","
            and marker.narrative
            and stance.points_at_marker(_before(groups[-1][0], sentence, prose))
        )
        if _BETWEEN_NEIGHBOURS.fullmatch(between) and not is_set_apart:
            earlier, markers = groups.pop()
            groups.append((Span(earlier.start, place.end), [*markers, marker]))
        else:
            groups.append((place, [marker]))
    return groups


def _before(place: Span, sentence: Sentence, prose: str) -> str:
    return " ".join(prose[max(sentence.span.start, place.start - _LOOK_BACK) : place.start].replace(HIDDEN, "").split())


def _backers(marker: Marker) -> Iterator[str]:
    """A "see" holds for the keys after it too."""
    return (cited.key for cited in takewhile(lambda cited: not stance.only_points(cited.prefix), marker.citations))


def _statement(prose: str, cover: Cover, words: str) -> Statement:
    own = cover.own.of(prose)
    start = cover.own.start + len(own) - len(own.lstrip(_EDGE))
    span = Span(start, start + len(re.sub(rf"(?<=[\s{HIDDEN}])[.!?]\Z", "", own.lstrip(_EDGE)).rstrip(_EDGE)))
    text = re.sub(r"(?<!\.)\.\.$", ".", content(words).strip(" ,;:([–—"))
    if re.match(r"[a-z]+(?:-[a-z]+)*[ ,]", text):
        text = text[0].upper() + text[1:]
    ending = "" if not text or text.rstrip("\"”’')")[-1:] in ".!?" else "."
    return Statement(text + ending, span, span.of(prose), cover.shared)


def _sequels(prose: str, sentences: Sequence[Sentence]) -> Iterator[Statement]:
    """The sentences after "Lee found this" that go on with "They also found that"."""
    for before, sentence in pairwise(sentences[: _MOST_SEQUELS + 1]):
        words = spoken(sentence.span.of(prose))
        if (
            sentence.markers
            or BREAK in prose[before.span.end : sentence.span.start]
            or not stance.continues_report(words)
        ):
            return
        yield _statement(prose, Cover(sentence.span), words)
