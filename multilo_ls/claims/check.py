"""Claim Check: a verdict for each citation. It runs in the judging worker."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from multilo_ls.claims.assessment import Assessment
from multilo_ls.claims.claim import Claim
from multilo_ls.claims.explanation import explain
from multilo_ls.claims.groups import assess_group
from multilo_ls.claims.mismatches import mismatches
from multilo_ls.claims.reading import reading_of
from multilo_ls.claims.support import stronger
from multilo_ls.claims.verdict import Label, Mismatch, Passage, Read, Reason, Verdict
from multilo_ls.library.index import Searcher
from multilo_ls.library.source import Source

_WORST_FIRST = (Label.CONTRADICTED, Label.WEAK, Label.UNVERIFIED, Label.SUPPORTED)


def check(
    claims: Sequence[Claim], sources: Mapping[str, Source], searcher: Searcher | None
) -> list[tuple[Verdict, ...]]:
    """For each claim, one verdict for each of its citations. `sources` has to cover the keys of `Claim.group`."""
    return [_check(claim, sources, searcher) for claim in claims]


def _check(claim: Claim, sources: Mapping[str, Source], searcher: Searcher | None) -> tuple[Verdict, ...]:
    group = {key: reading_of(sources[key]) if key in sources else None for key in claim.group}
    by_statement = [
        assess_group(statement, "" if index else claim.sentence, claim.surroundings, group)
        for index, statement in enumerate(claim.statements)
    ]
    cited = {*group, *(citation.key for citation in claim.marker.citations)}
    verdicts = []
    for index, citation in enumerate(claim.marker.citations):
        key = citation.key
        if key not in group:
            has_text = key in sources and reading_of(sources[key])
            reason = Reason.NO_CLAIM if has_text or claim.marker.silent else Reason.NO_TEXT
            verdicts.append(Verdict(key, Label.UNVERIFIED, explain(key, reason), reason))
            continue
        assessments = [members[key] for members in by_statement if key in members]
        found = _deciding(assessments) if assessments else None
        better = None
        # Where another member of the group may carry the claim, only a warning is reason to look further.
        if searcher and (len(group) == 1 or (found and found.label.is_warning)):
            better = stronger(found.statement if found else claim.statements[0], found, cited, searcher)
        exact = tuple(mismatches(citation, claim.suffixes[index], assessments, group)) if found else ()
        verdicts.append(_verdict(key, found, better, exact))
    return tuple(verdict if verdict.key in sources else _of_unknown(verdict) for verdict in verdicts)


def _of_unknown(verdict: Verdict) -> Verdict:
    return replace(
        verdict, explanation=f"{verdict.key} is not in the library, so it was not checked.", in_library=False
    )


def _deciding(assessments: Sequence[Assessment]) -> Assessment:
    """The cited sentence decides, unless one that goes on with its report fares worse."""
    first = assessments[0]
    if first.label.is_warning:
        return first
    return min(
        (found for found in assessments if found.label is not Label.UNRELATED),
        key=lambda found: _WORST_FIRST.index(found.label),
    )


def _verdict(key: str, found: Assessment | None, better: Passage | None, exact: tuple[Mismatch, ...]) -> Verdict:
    if not found:
        return Verdict(key, Label.UNVERIFIED, explain(key, Reason.NO_TEXT), Reason.NO_TEXT, stronger=better)
    read, reason = found.evidence.reading.read, None
    if found.label is Label.UNVERIFIED:
        reason = found.obstacle or (Reason.UNDECIDED if read is Read.FULL_TEXT else Reason.ABSTRACT_ONLY)
    evidence = dict.fromkeys([*(passage for _, passage in found.numbers.conflicts), *found.evidence.passages])
    return Verdict(key, found.label, explain(key, reason, found), reason, tuple(evidence), read, better, exact)
