from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from multilo_ls.claims.cited import Cited
from multilo_ls.claims.claim import Claim, claims_in
from multilo_ls.claims.verdict import Verdict
from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import Block
from multilo_ls.workspace.citations.resolver import Resolver

Judged = tuple[Verdict, bool]
"""A verdict, and whether the author has checked the citation."""


class Paragraph:
    """A block with what has been worked out about it. It lasts until the block or the library changes."""

    def __init__(self, written: Block, resolver: Resolver) -> None:
        self.written, self.resolver = written, resolver
        self.block = resolver.resolve(written)
        self.citations = [one for marker in self.block.markers for one in marker.citations if not one.tentative]
        self.is_judged = not self.citations
        self._judged: dict[int, Sequence[Judged]] = {}
        self.has_findings = False
        """Whether a verdict has something to say. Most paragraphs can be skipped at a keystroke."""

    @cached_property
    def claims(self) -> list[Claim]:
        return claims_in(self.block)

    def cited(self, path: Path, start: int) -> Iterator[Cited]:
        for index, claim in enumerate(self.claims if self.citations else ()):
            judged = self._judged.get(index)
            for place, citation in enumerate(claim.marker.citations):
                if not citation.tentative:
                    yield Cited(path, start, claim, citation, *(judged[place] if judged else ()))

    def settle(self, judged: Sequence[Sequence[Judged]]) -> None:
        self._take(dict(enumerate(judged)))
        self.is_judged = True

    def inherit(self, earlier: Iterable["Paragraph"]) -> None:
        """Show the verdicts of unchanged claims until the new ones come, so that squiggles don't flicker."""
        judged = [paragraph for paragraph in earlier if paragraph._judged]
        if not (judged and self.citations):
            return
        if judged[0].block == self.block:
            self.claims = judged[0].claims
            self._take(judged[0]._judged)
            return
        known = {
            old._wording(old.claims[index]): (old.claims[index].marker.span.start, verdicts)
            for old in judged
            for index, verdicts in old._judged.items()
        }
        inherited: dict[int, Sequence[Judged]] = {}
        for index, claim in enumerate(self.claims):
            if same := known.get(self._wording(claim)):
                distance = claim.marker.span.start - same[0]
                inherited[index] = [(_shifted(verdict, distance), checked) for verdict, checked in same[1]]
        self._take(inherited)

    def _take(self, judged: dict[int, Sequence[Judged]]) -> None:
        self._judged = judged
        verdicts = (verdict for claim in judged.values() for verdict, checked in claim if not checked)
        self.has_findings = any(one.label.is_warning or one.stronger or one.mismatches for one in verdicts)

    def _wording(self, claim: Claim) -> tuple[str, ...]:
        words, marker = claim.span, claim.marker.span
        written = Span.covering(words, marker).of(self.block.text)
        return written, claim.text, *(citation.key for citation in claim.marker.citations)


def _shifted(verdict: Verdict, by: int) -> Verdict:
    return replace(verdict, mismatches=tuple(replace(one, span=one.span.shifted(by)) for one in verdict.mismatches))
