"""Whether words in quotation marks are the source's own."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from rapidfuzz import fuzz

from multilo_ls.claims.claim import Statement
from multilo_ls.claims.reading import Reading, reading_of
from multilo_ls.claims.verdict import Mismatch, MismatchKind, Passage
from multilo_ls.core.span import Span
from multilo_ls.library.source import Page, Source
from multilo_ls.manuscript.block import HIDDEN, OPAQUE, plain

_QUOTED = re.compile(
    r"“([^“”]+)”|\"([^\"]+)\"|``(.+?)''|«([^«»]+)»|(?<!\w)‘(.+?)’(?!\w)|(?<!\w)[`'](\w.+?)'(?!\w)", re.DOTALL
)
_OMISSION = re.compile(rf"\[[^\]]*\]|\.\s?\.\s?\.|…|{OPAQUE}")
_SOURCES_OWN_CITATION = re.compile(r"\[[\d\s,–-]+\]|\([^()]*[A-Za-z.],? (?:19|20)\d\d[^()]*\)")
# Fewer words than this are a term or a scare quote.
_FEWEST_WORDS = 4
_NEAR_ENOUGH = 70


@dataclass(frozen=True, slots=True)
class Quotation:
    text: str
    span: Span
    """In the block, inside the quotation marks."""


def quotations(statement: Statement) -> Iterator[Quotation]:
    for match in _QUOTED.finditer(statement.prose):
        group = match.lastindex or 0
        inner = match[group].rstrip(f",.;{HIDDEN} ")
        if len(inner.split()) >= _FEWEST_WORDS:
            start = statement.span.start + match.start(group)
            yield Quotation(plain(inner), Span(start, start + len(inner)))


def find_quotation(quotation: str, source: Source) -> Passage | None:
    """The source's own spelling of a quotation, with its page, or None if the words are not there.

    Case, spacing, punctuation and ligatures may differ. Nothing may be left out or put in.
    """
    reading = reading_of(source)
    for page in reading.pages if reading and _letters(quotation) else ():
        if (start := _letters(page.text).find(_letters(quotation))) >= 0:
            owners = [index for index, character in enumerate(_marked(page.text)) for _ in _letters(character)]
            text = page.text[owners[start] : owners[start + len(_letters(quotation)) - 1] + 1]
            return Passage(source.key, page.number, text, page.label)
    return None


def pages_with(quotation: Quotation, reading: Reading) -> list[Page]:
    """Where a writer's quotation stands. It may leave words out, with an ellipsis, and run over a page's end."""
    found = []
    for piece in _OMISSION.split(quotation.text):
        if not _letters(piece):
            continue
        if not (pages := [page for page in reading.pages if _has(page, piece)] or _across(piece, reading.pages)):
            return []
        found.append((len(piece), pages))
    return max(found, key=lambda entry: entry[0])[1] if found else list(reading.pages)


def misquoted(quotation: Quotation, reading: Reading) -> Mismatch:
    nearest = max(
        (_nearest(quotation.text, passage.text) for passage in reading.ranked(quotation.text, 5)), default=(0, "")
    )
    wording = nearest[1] if nearest[0] >= _NEAR_ENOUGH else None
    if wording and wording.split()[0].casefold() == quotation.text.split()[0].casefold():
        wording = quotation.text[0] + wording[1:]  # A writer may fit the first letter to the sentence.
    ending = f", which says “{wording}”." if wording else "."
    return Mismatch(MismatchKind.QUOTATION, quotation.span, f"This quotation is not in {reading.key}{ending}", wording)


def _nearest(quotation: str, sentence: str) -> tuple[float, str]:
    words, count = sentence.split(), len(quotation.split())
    windows = (
        " ".join(words[start : start + length]).strip(',.;:"“”')
        for length in range(max(count - 3, 2), count + 4)
        for start in range(max(len(words) - length, 0) + 1)
    )
    return max((fuzz.ratio(quotation.lower(), window.lower()), window) for window in windows)


def _has(page: Page, words: str) -> bool:
    return any(_letters(words) in _letters(text) for text in (page.text, _SOURCES_OWN_CITATION.sub("", page.text)))


def _across(piece: str, pages: Sequence[Page]) -> list[Page]:
    """A footnote or a running head may stand between the two halves."""
    words = piece.split()
    for one, following in pairwise(pages):
        for cut in range(1, len(words)):
            head, tail = _letters(" ".join(words[:cut])), _letters(" ".join(words[cut:]))
            if not any(_letters(line).endswith(head) for line in one.text.split("\n")[-8:]):
                continue
            if any(_letters(line).startswith(tail) for line in following.text.split("\n")[:8]):
                return [one, following]
    return []


@lru_cache(maxsize=2048)
def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", _marked(text)).casefold())


def _marked(text: str) -> str:
    """A decimal point becomes a letter, so that 2.4 is not 24."""
    return re.sub(r"(?<=\d)[.·](?=\d)", "p", text)
