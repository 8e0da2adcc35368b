"""One statement against one source: the judge's opinion, overruled where an exact check knows better."""

from dataclasses import dataclass

from multilo_ls.claims.claim import Statement
from multilo_ls.claims.evidence import Evidence, evidence_for
from multilo_ls.claims.exact import certainty
from multilo_ls.claims.exact.numbers import Numbers, compare_numbers
from multilo_ls.claims.judging.calibration import opinion
from multilo_ls.claims.judging.clues import Question
from multilo_ls.claims.judging.scores import similarity
from multilo_ls.claims.language import is_english
from multilo_ls.claims.reading import Reading
from multilo_ls.claims.terms import coverage
from multilo_ls.claims.verdict import Label, Read, Reason
from multilo_ls.manuscript.block import plain
from multilo_ls.models import ondevice

_SAME_SUBJECT = 0.3


@dataclass(frozen=True, slots=True)
class Assessment:
    statement: Statement
    evidence: Evidence
    numbers: Numbers
    label: Label = Label.UNVERIFIED
    support: float = 0
    obstacle: Reason | None = None
    """What kept the judge from reading it."""
    overstated_by: str | None = None
    """The claim's word that goes further than the source."""

    @property
    def is_translation(self) -> bool:
        return is_english(self.statement.text) != is_english(self.evidence.text)


def assess(
    statement: Statement, reading: Reading, sentence: str = "", surroundings: str = "", grouped: bool = False
) -> Assessment:
    evidence = evidence_for(statement.text, reading)
    if not (is_english(sentence or statement.text) and is_english(evidence.text)):
        return Assessment(statement, evidence, Numbers(False, ()), obstacle=Reason.LANGUAGE)
    numbers = compare_numbers(statement, reading, partial=grouped or statement.shared)
    if not ondevice.is_installed():
        return Assessment(statement, evidence, numbers, obstacle=Reason.NO_JUDGE)
    judged = opinion(Question(statement.text, evidence, sentence, grouped, statement.shared, surroundings))
    label, word = judged.label, None
    if label is Label.UNRELATED:
        numbers = Numbers(False, ())
    elif numbers.conflicts:
        label = Label.CONTRADICTED
    elif word := _overstatement(statement, evidence, label):
        label = Label.WEAK
    elif label is Label.SUPPORTED and not numbers.confirmed:
        label = Label.UNVERIFIED
    elif label is Label.WEAK and reading.read is not Read.FULL_TEXT:
        label = Label.UNVERIFIED  # What an abstract leaves out may well be in the article.
    return Assessment(
        statement, _closest_first(statement.text, evidence), numbers, label, judged.support, overstated_by=word
    )


def _overstatement(statement: Statement, evidence: Evidence, label: Label) -> str | None:
    if coverage(statement.text, evidence.text) < _SAME_SUBJECT:
        return None
    claim, reading = plain(statement.prose), evidence.reading  # "Lee proved that" is not part of the judged text.
    is_full_text = reading.read is Read.FULL_TEXT
    says_less = certainty.is_guarded(evidence.text) or (is_full_text and label in (Label.WEAK, Label.UNVERIFIED))
    if says_less and (word := certainty.absolute(claim, evidence.text)):
        return word
    word = certainty.causal(claim, evidence.text) if is_full_text else None
    return word if word and any(certainty.disclaims_cause(passage.text) for passage in reading.passages) else None


def _closest_first(claim: str, evidence: Evidence) -> Evidence:
    """The search goes by words alone. What the writer is shown first should be closest in meaning too."""
    ordered = sorted(
        evidence.passages, key=lambda passage: -similarity(claim, passage.text) - coverage(claim, passage.text)
    )
    return Evidence(evidence.reading, tuple(ordered))
