"""The part of a source that the judge gets to read."""

from collections.abc import Sequence
from dataclasses import dataclass

from multilo_ls.claims.reading import Reading, reading_of
from multilo_ls.claims.verdict import Passage
from multilo_ls.library.source import Source

# About three sentences. The judge's time grows with every one, and a fourth seldom holds the evidence.
_CHARACTERS = 620
_CANDIDATES = 6
_TITLE_WORDS = 25


@dataclass(frozen=True, slots=True)
class Evidence:
    reading: Reading
    passages: tuple[Passage, ...]
    """The closest first."""

    @property
    def text(self) -> str:
        """The passages in the source's order, after its title."""
        title = " ".join(self.reading.title.split()[:_TITLE_WORDS]).rstrip(".")
        in_order = sorted(self.passages, key=self.reading.passages.index)
        return " ".join([*([f"{title}."] if title else []), *(passage.text for passage in in_order)])


def evidence_for(claim: str, reading: Reading) -> Evidence:
    return Evidence(reading, within(reading.ranked(claim, _CANDIDATES), _CHARACTERS))


def passages_for(claim_text: str, source: Source, limit: int) -> list[Passage]:
    """The sentences of a source that bear most on a claim, best first. It needs no model."""
    reading = reading_of(source)
    return reading.ranked(claim_text, limit) if reading else []


def within(ranked: Sequence[Passage], characters: int) -> tuple[Passage, ...]:
    chosen = list(ranked[:1])
    for passage in ranked[1:]:
        if sum(len(taken.text) for taken in chosen) + len(passage.text) <= characters:
            chosen.append(passage)
    return tuple(chosen)
