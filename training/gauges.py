"""Which rows and clues each gauge is fitted on, and the share of errors that sets its threshold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from multilo_ls.claims.judging.calibration import Gauge
from multilo_ls.claims.verdict import Label

Scored = tuple[str, Mapping[str, float]]
"""A row's label, and its clues."""

_JUDGE = ("says_so", "says_less", "beside_the_point", "says_otherwise")
_FORM = ("claim_size", "grouped", "shared")
_CLOSENESS = ("topic", "topic_of_sentence", "closest_passage", "mean_passage", "terms_in_evidence", "terms_in_source")
_NOT_ACCURATE = ("NOT_ACCURATE_UNSPECIFIED", "NOT_SUBSTANTIATE", "IRRELEVANT", "CONTRADICT", "OVERSIMPLIFY", "MISQUOTE")


@dataclass(frozen=True)
class Recipe:
    clues: Sequence[str]
    yes: Sequence[str]
    no: Sequence[str]
    passing: tuple[Sequence[str], float]
    """The threshold lets this share of the rows with these labels pass."""

    def fit(self, rows: Sequence[Scored]) -> Gauge:
        used = [row for row in rows if row[0] in (*self.yes, *self.no)]
        table = np.array([[measured[name] for name in self.clues] for _, measured in used])
        # Each label that should pass counts the same, however few rows have it.
        counts = {label: sum(row[0] == label for row in used) for label in self.yes}
        heft = [(max(counts.values()) / counts[label]) ** 0.5 if label in counts else 1 for label, _ in used]
        centre, spread = table.mean(0), table.std(0) + 1e-9
        model = LogisticRegression(C=0.1).fit((table - centre) / spread, [row[0] in self.yes for row in used], heft)
        weights = model.coef_[0] / spread
        named = {name: round(float(weight), 4) for name, weight in zip(self.clues, weights, strict=True)}
        gauge = Gauge(named, round(float(model.intercept_[0] - weights @ centre), 4), 0)
        labels, share = self.passing
        chances = [gauge.chance(measured) for label, measured in rows if label in labels]
        return replace(gauge, threshold=round(float(np.quantile(chances, 1 - share)), 4))


_SOUND = ("SUPPORT", "ACCURATE")
RECIPES = {
    "short": {
        Label.UNRELATED: Recipe(
            (*_JUDGE, *_FORM, *_CLOSENESS), ["SWAPPED"], (*_SOUND, "CONTRADICT"), (["ACCURATE"], 0.014)
        ),
        Label.CONTRADICTED: Recipe(
            (*_JUDGE, *_FORM, "closest_passage"), ["CONTRADICT"], (*_SOUND, "NOT_ENOUGH_INFO"), (["CONTRADICT"], 0.66)
        ),
        Label.SUPPORTED: Recipe(
            (*_JUDGE, "closest_passage", "terms_in_evidence"),
            ["SUPPORT"],
            ("NOT_ENOUGH_INFO", "CONTRADICT"),
            (("NOT_ENOUGH_INFO", "CONTRADICT"), 0.048),
        ),
        Label.WEAK: Recipe(_JUDGE, ["NOT_ENOUGH_INFO"], ["SUPPORT"], (["SUPPORT"], 0.01)),
    },
    "long": {
        Label.UNRELATED: Recipe(
            (*_JUDGE, *_FORM, *_CLOSENESS, "terms_recur"),
            ("SWAPPED", "IRRELEVANT"),
            ["ACCURATE"],
            (["ACCURATE"], 0.026),
        ),
        Label.CONTRADICTED: Recipe(["says_otherwise"], ["CONTRADICT"], ["ACCURATE"], (["ACCURATE"], 0.002)),
        Label.SUPPORTED: Recipe((*_JUDGE, *_FORM, *_CLOSENESS), ["ACCURATE"], _NOT_ACCURATE, (["ACCURATE"], 0.65)),
        Label.WEAK: Recipe(
            _JUDGE, ("NOT_SUBSTANTIATE", "OVERSIMPLIFY", "IRRELEVANT"), ["ACCURATE"], (["ACCURATE"], 0.006)
        ),
    },
}
