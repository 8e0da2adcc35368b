"""Fit the weights and thresholds that turn scores into verdicts: `python -m training.calibrate FOLDER`.

Each row is scored by the quantised adapter that was trained without its fold.
"""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from multilo_ls.claims.judging.calibration import CALIBRATION
from multilo_ls.claims.judging.clues import Question, clues
from multilo_ls.claims.judging.scores import log_chances
from training.examples import Example, for_calibration
from training.gauges import RECIPES
from training.workbench import LEFT_OUT, TUNED, Workbench

Measured = tuple[Example, dict[str, float]]


def measure(bench: Workbench, fold: int) -> list[Measured]:
    top = bench.quantised(TUNED, load_file(bench.fold_file(fold)))

    def entailment(passage: str, claim: str) -> list[float]:
        return log_chances(top.run(bench.state((passage, claim)).astype(np.float32))[0].tolist())

    return [
        (example, clues(_question(example), entailment)) for example in for_calibration() if example.row.fold == fold
    ]


def calibrate(measured: list[Measured]) -> None:
    sets = {}
    for size, recipes in RECIPES.items():
        rows = [
            (example.row.label, found)
            for example, found in measured
            if example.row.work.is_abstract == (size == "short")
        ]
        sets[size] = {label: asdict(recipe.fit(rows)) for label, recipe in recipes.items()}
    CALIBRATION.write_text(json.dumps(sets, indent=2) + "\n", encoding="utf-8")


def _question(example: Example) -> Question:
    claim = example.claim
    return Question(example.text, example.evidence, claim.sentence, len(claim.group) > 1, claim.statements[0].shared)


if __name__ == "__main__":
    workbench = Workbench(Path(sys.argv[1]))
    calibrate([row for fold in LEFT_OUT for row in measure(workbench, fold)])
