"""Turns clues into a label, or abstains. Training writes the weights and thresholds in calibration.json."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from multilo_ls.claims.cutting.flow import AUTHORS
from multilo_ls.claims.judging.clues import Question, clues
from multilo_ls.claims.judging.scores import similarity
from multilo_ls.claims.verdict import Label

CALIBRATION = Path(__file__).with_name("calibration.json")
_SAME_TOPIC, _PLAINLY_UNRELATED = 0.33, 0.96


@dataclass(frozen=True, slots=True)
class Gauge:
    """A logistic regression for one label, and the chance above which that label is given."""

    weights: Mapping[str, float]
    bias: float
    threshold: float

    def chance(self, measured: Mapping[str, float]) -> float:
        return 1 / (1 + math.exp(-self.bias - sum(weight * measured[name] for name, weight in self.weights.items())))


@dataclass(frozen=True, slots=True)
class Opinion:
    label: Label
    support: float
    """The chance that the source backs the claim."""


def opinion(question: Question) -> Opinion:
    """The first label whose gauge passes its threshold."""
    measured, gauges = clues(question), _gauges()["short" if question.evidence.reading.is_short else "long"]
    chances = {label: gauge.chance(measured) for label, gauge in gauges.items()}
    passed = [label for label, gauge in gauges.items() if chances[label] > gauge.threshold]
    if Label.CONTRADICTED in passed and measured["says_so"] > measured["says_otherwise"]:
        passed.remove(Label.CONTRADICTED)  # Close wording lifts this gauge, but can't turn a yes into a no.
    if Label.UNRELATED in passed and chances[Label.UNRELATED] < _PLAINLY_UNRELATED and _may_be_an_aside(question):
        passed = []
    return Opinion(passed[0] if passed else Label.UNVERIFIED, chances[Label.SUPPORTED])


def _may_be_an_aside(question: Question) -> bool:
    """A work is often cited for what its abstract omits."""
    reading, around = question.evidence.reading, question.surroundings
    return reading.is_short and (
        question.grouped
        or AUTHORS in question.claim.lower()  # What they did, and not what they found.
        or (around not in ("", question.sentence) and similarity(around, reading.opening) > _SAME_TOPIC)
    )


@cache
def _gauges() -> dict[str, dict[Label, Gauge]]:
    """An abstract and a whole article have a set each: silence means little in one and much in the other."""
    sets = json.loads(CALIBRATION.read_bytes())
    return {size: {Label(label): Gauge(**gauge) for label, gauge in gauges.items()} for size, gauges in sets.items()}
