"""Turns clues into a label, or abstains. Training writes the weights and thresholds in calibration.json."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from multilo_ls.claims.judging.clues import Question, clues
from multilo_ls.claims.verdict import Label

CALIBRATION = Path(__file__).with_name("calibration.json")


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
    return weigh(clues(question), _gauges()["short" if question.evidence.reading.is_short else "long"])


def weigh(measured: Mapping[str, float], gauges: Mapping[Label, Gauge]) -> Opinion:
    """The first label whose gauge passes its threshold."""
    passed = (label for label, gauge in gauges.items() if gauge.chance(measured) > gauge.threshold)
    return Opinion(next(passed, Label.UNVERIFIED), gauges[Label.SUPPORTED].chance(measured))


@cache
def _gauges() -> dict[str, dict[Label, Gauge]]:
    """An abstract and a whole article have a set each: silence means little in one and much in the other."""
    sets = json.loads(CALIBRATION.read_bytes())
    return {size: {Label(label): Gauge(**gauge) for label, gauge in gauges.items()} for size, gauges in sets.items()}
