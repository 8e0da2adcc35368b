"""Sources that are cited together each carry a part of the claim."""

from collections.abc import Mapping
from dataclasses import replace

from multilo_ls.claims.assessment import Assessment, assess
from multilo_ls.claims.claim import Statement
from multilo_ls.claims.evidence import Evidence
from multilo_ls.claims.exact.numbers import Numbers, compare_numbers
from multilo_ls.claims.judging.calibration import opinion
from multilo_ls.claims.judging.clues import Question
from multilo_ls.claims.reading import Reading
from multilo_ls.claims.terms import terms
from multilo_ls.claims.verdict import Label, Passage, Read
from multilo_ls.library.source import Page

_MOST_CARRIERS = 4
_TERMS_IN_A_PART = 2


def assess_group(
    statement: Statement, sentence: str, surroundings: str, readings: Mapping[str, Reading | None]
) -> dict[str, Assessment]:
    """An assessment for each member that has text."""
    grouped = len(readings) > 1
    members = {
        key: assess(statement, reading, sentence, surroundings, grouped) for key, reading in readings.items() if reading
    }
    if not (grouped or statement.shared):
        return members
    if any(member.numbers.confirmed and member.label is not Label.UNRELATED for member in members.values()):
        members = {key: _without_conflicts(member) for key, member in members.items()}
    if not any(member.label is Label.SUPPORTED for member in members.values()):
        members |= {key: replace(members[key], label=Label.SUPPORTED) for key in _carriers(statement, members)}
    all_read = all(reading and reading.read is Read.FULL_TEXT for reading in readings.values())
    may_be_backed = not all_read or any(
        member.obstacle or member.label is Label.SUPPORTED for member in members.values()
    )
    return {
        key: replace(member, label=Label.UNVERIFIED, overstated_by=None)
        if member.label is Label.WEAK and (may_be_backed or statement.shared)
        else member
        for key, member in members.items()
    }


def _without_conflicts(member: Assessment) -> Assessment:
    """The number is another member's, and this one reports a figure of its own."""
    if not member.numbers.conflicts:
        return member
    return replace(member, label=Label.UNVERIFIED, numbers=Numbers(False, ()))


def _carriers(statement: Statement, members: Mapping[str, Assessment]) -> list[str]:
    """The members whose closest passages support the claim when they are read as one."""
    open_minded = {
        key: member.evidence.passages[0]
        for key, member in members.items()
        if member.label in (Label.WEAK, Label.UNVERIFIED) and not (member.obstacle or member.overstated_by)
    }
    missing = set(terms(statement.text))
    chosen: list[Passage] = []
    while open_minded and len(chosen) < _MOST_CARRIERS:
        key = max(open_minded, key=lambda key: len(missing.intersection(terms(open_minded[key].text))))
        passage = open_minded.pop(key)
        if len(missing.intersection(terms(passage.text))) >= _TERMS_IN_A_PART:
            missing -= set(terms(passage.text))
            chosen.append(passage)
    if len(chosen) < 2:
        return []
    pooled = Reading("", "", Read.NOTES, [Page(passage.text) for passage in chosen])
    judged = opinion(Question(statement.text, Evidence(pooled, tuple(pooled.passages))))
    backed = judged.label is Label.SUPPORTED and compare_numbers(statement, pooled, partial=True).confirmed
    return [passage.key for passage in chosen] if backed else []
