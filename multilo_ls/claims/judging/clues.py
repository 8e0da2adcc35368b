"""All that is measured of a claim and its evidence. Training fits one weight to each measure."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

from multilo_ls.claims.evidence import Evidence
from multilo_ls.claims.judging import scores
from multilo_ls.claims.terms import coverage, terms


@dataclass(frozen=True, slots=True)
class Question:
    claim: str
    evidence: Evidence
    sentence: str = ""
    """The whole sentence, where the claim is a part of one."""
    grouped: bool = False
    """Other sources are cited with this one."""
    shared: bool = False
    """Another citation in the sentence answers for some of the claim."""
    surroundings: str = ""
    """The sentence with its neighbours."""


def clues(question: Question, entailment: Callable[[str, str], list[float]] = scores.entailment) -> dict[str, float]:
    claim, evidence, reading = question.claim, question.evidence, question.evidence.reading
    says_so, says_less, beside_the_point, says_otherwise = entailment(evidence.text, claim)
    mentions = [reading.mentions(term) for term in set(terms(claim))] or [0]
    closeness = [scores.similarity(claim, passage.text) for passage in evidence.passages]
    topic = scores.similarity(claim, reading.opening)
    wider = question.sentence if len(question.sentence) > 1.3 * len(claim) else claim
    return {
        "says_so": says_so,
        "says_less": says_less,
        "beside_the_point": beside_the_point,
        "says_otherwise": says_otherwise,
        "topic": topic,
        "topic_of_sentence": scores.similarity(wider, reading.opening),
        "closest_passage": max(closeness),
        "mean_passage": fmean(closeness),
        "terms_in_evidence": coverage(claim, evidence.text),
        "terms_in_source": fmean(count > 0 for count in mentions),
        "terms_recur": fmean(math.log1p(100 * count / len(reading.passages)) for count in mentions),
        "claim_size": math.log(len(mentions)),
        "grouped": float(question.grouped),
        "shared": float(question.shared),
    }
