"""A source as sentences that can be searched."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from multilo_ls.claims.terms import terms
from multilo_ls.claims.verdict import Passage, Read
from multilo_ls.core.sentences import sentences
from multilo_ls.library.source import Page, Source

_REFERENCES = re.compile(
    r"[#\d. ]*(references?( list| cited)?|bibliography|(works|literature) cited)\W*", re.IGNORECASE
)
_AFTER_REFERENCES = re.compile(r"#+ |[A-Z\d. ]{0,5}(?i:appendi|supplement|(\w+ ){0,2}methods\W*$|chapter \d)")
_HEADING_MARKS = re.compile(r"^#+ +")
# A table or a formula has no full stops, and the judge reads only so much.
_READABLE_PIECE = re.compile(r"\S{1,200}(?:\s+\S{1,200}){0,79}")
_FINDING = re.compile(
    r"\b(we (\w+ )?(show|f[io]u?nd|demonstrate|report|conclude|observe|identif)|conclusion|results?\b|findings|"
    r"significant|suggest|indicat|associated with|compared (with|to))",
    re.IGNORECASE,
)
_INTENTION = re.compile(r"\b(whether|aim(s|ed)?|objectives?|purpose|unclear|unknown|methods?|design)\b", re.IGNORECASE)
_BOOKKEEPING = re.compile(
    r"^\W*(?:_?eprint|publisher|place|number|isbn|issn|doi|pmc?id|arxiv|oclc|zscc|citation key|cited by|export date"
    r"|google-books-id|page version id|version|tex\.\w+)\b *[:\d].*|\bno abstract\b.*|https?://\S+",
    re.IGNORECASE | re.MULTILINE,
)
_TERMS_IN_A_STATEMENT = 3
_SATURATION, _LENGTH_PENALTY = 0.8, 0.4
_OPENING_WORDS = 70
_TERMS_IN_AN_ABSTRACT = 400


class Reading:
    def __init__(self, key: str, title: str, read: Read, pages: Sequence[Page]) -> None:
        self.key, self.title, self.read, self.pages = key, title, read, pages
        self.passages = list(dict.fromkeys(_passages(key, pages)))
        self._places: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self._lengths = []
        for index, passage in enumerate(self.passages):
            counts = Counter(terms(passage.text))
            self._lengths.append(counts.total())
            for term, count in counts.items():
                self._places[term][index] = count
        self.size = sum(self._lengths)
        self.is_short = self.size < _TERMS_IN_AN_ABSTRACT
        opening = " ".join([title, *(passage.text for passage in self.passages[:12] if passage.text != title)])
        self.opening = " ".join(opening.split()[:_OPENING_WORDS])
        """The title and the first lines, which say what the work is about."""

    def mentions(self, term: str) -> int:
        """How many sentences have the term."""
        return len(self._places.get(term, ()))

    def ranked(self, claim: str, limit: int) -> list[Passage]:
        """The sentences that bear most on a claim, by BM25. A finding goes before a statement of aims."""
        scores: Counter[int] = Counter()
        for term in dict.fromkeys(terms(claim)):
            rarity = math.log(1 + (len(self.passages) + 1) / (self.mentions(term) + 0.5))
            for index, count in self._places.get(term, {}).items():
                length = self._lengths[index] * len(self.passages) / self.size
                damping = _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * length)
                scores[index] += rarity * count / (count + damping)  # type: ignore[assignment]
        best = max(scores.values(), default=1)
        candidates = {*(index for index, _ in scores.most_common(limit + 20)), *range(min(len(self.passages), 12))}
        order = sorted(candidates, key=lambda index: (-scores[index] / best - self._promise(index), index))
        return [self.passages[index] for index in order[:limit]]

    def _promise(self, index: int) -> float:
        text = self.passages[index].text
        if text == self.title or self._lengths[index] < 3:
            return -1
        # An abstract opens with background, and comes to its own results about halfway.
        lateness = min(index / len(self.passages), 0.5) if self.is_short else 0
        return 0.2 * bool(_FINDING.search(text)) - 0.25 * bool(_INTENTION.search(text)) + 0.6 * lateness


@lru_cache(maxsize=64)
def reading_of(source: Source) -> Reading | None:
    """The full text where there is one, else the abstract and the writer's notes. None when there is no text."""
    full = Reading(source.key, source.title, Read.FULL_TEXT, source.pages())
    if full.passages:
        return full
    abstract, notes = (text if _says_something(text) else "" for text in (source.abstract, source.notes))
    read = Read.ABSTRACT_AND_NOTES if abstract and notes else Read.ABSTRACT if abstract else Read.NOTES
    short = Reading(source.key, source.title, read, [Page(abstract), Page(notes)])
    return short if short.passages else None


def _says_something(text: str) -> bool:
    """Reference managers fill these fields with links, counts and "No abstract available"."""
    return len(terms(_BOOKKEEPING.sub("", text))) >= _TERMS_IN_A_STATEMENT


def _passages(key: str, pages: Sequence[Page]) -> Iterator[Passage]:
    """A list of references is left out: its titles are what other works say."""
    in_references = False
    read, total = 0, sum(len(page.text) for page in pages)
    for page in pages:
        for line in page.text.split("\n"):
            read += len(line)
            if _REFERENCES.fullmatch(line):
                in_references = read > total / 4  # Earlier than that, it is a line in the table of contents.
                continue
            in_references = in_references and not _AFTER_REFERENCES.match(line)
            if in_references:
                continue
            paragraph = _HEADING_MARKS.sub("", line)
            for span in sentences(paragraph):
                for piece in _READABLE_PIECE.findall(span.of(paragraph)):
                    yield Passage(key, page.number, piece, page.label)
