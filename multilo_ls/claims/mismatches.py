"""Runs the exact checks on one citation."""

from collections.abc import Iterator, Mapping, Sequence

from multilo_ls.claims.assessment import Assessment
from multilo_ls.claims.exact.pages import pages_saying, wrong_page
from multilo_ls.claims.exact.quotations import misquoted, pages_with, quotations
from multilo_ls.claims.exact.second_hand import second_hand
from multilo_ls.claims.reading import Reading
from multilo_ls.claims.verdict import Label, Mismatch, Read
from multilo_ls.manuscript.citation import Citation


def mismatches(
    citation: Citation, suffix: str, assessments: Sequence[Assessment], group: Mapping[str, Reading | None]
) -> Iterator[Mismatch]:
    """`assessments` has one for each of the claim's statements."""
    first, reading = assessments[0], assessments[0].evidence.reading
    yield from (mismatch for found in assessments for mismatch, _ in found.numbers.conflicts)
    if reading.read is not Read.FULL_TEXT:
        return
    labels: list[str | None] = []
    for found in assessments:
        for quotation in quotations(found.statement):
            labels += [page.label for page in pages_with(quotation, reading)]
            could_have_it = (
                not other or other.read is not Read.FULL_TEXT or pages_with(quotation, other)
                for other in group.values()
            )
            # In another language than the source's, it may be the writer's translation.
            if not (any(could_have_it) or found.statement.shared or found.is_translation):
                yield misquoted(quotation, reading)
    if citation.suffix:
        if not labels and first.label is Label.SUPPORTED:
            labels = pages_saying(first.statement.text, reading)
        if mismatch := wrong_page(citation.key, suffix, citation.suffix, labels):
            yield mismatch
    if first.label is Label.SUPPORTED and (mismatch := second_hand(first.statement, first.evidence)):
        yield mismatch
