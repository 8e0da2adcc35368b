"""A scratch folder that keeps what is slow to make, so that a run can be taken up again."""

import hashlib
import shutil
import tempfile
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from multilo_ls.models.ondevice import deberta, hub
from multilo_ls.models.ondevice.graph import Array
from multilo_ls.models.ondevice.nli import Nli
from multilo_ls.models.ondevice.weights import Weights

FROZEN, TUNED = range(7), range(7, 12)
LEFT_OUT = range(2)
"""One adapter is trained without each of these folds, and the gauges are fitted on them."""


class Workbench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.base = Weights(hub.fetch(hub.NLI_WEIGHTS), {})
        (folder / "states").mkdir(parents=True, exist_ok=True)
        if not (folder / "words.npy").exists():
            shutil.copyfile(hub.fetch(hub.NLI_TOKENIZER), folder / "nli.json")
            np.save(folder / "words.npy", self.base.stored("deberta.embeddings.word_embeddings.weight"))

    @property
    def peaks_file(self) -> Path:
        return self.folder / "peaks.safetensors"

    def fold_file(self, fold: int) -> Path:
        return self.folder / f"fold{fold}.safetensors"

    def quantised(self, layers: range, learned: Mapping[str, Array]) -> Nli:
        """Some of the layers, exactly as they would ship."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        for shared in ("nli.json", "words.npy"):
            (folder / shared).hardlink_to(self.folder / shared)
        deberta.write(Weights(self.base.base, {**load_file(self.peaks_file), **learned}), folder / "nli.onnx", layers)
        return Nli(folder)

    def state(self, pair: tuple[str, str]) -> Array:
        """What the frozen layers make of a passage and a claim."""
        path = self.folder / "states" / f"{hashlib.sha256(repr(pair).encode()).hexdigest()}.npy"
        if not path.exists():
            np.save(path, self._frozen.run(self._frozen.embed(*pair)).astype(np.float16))
        return np.asarray(np.load(path))

    @cached_property
    def _frozen(self) -> Nli:
        return self.quantised(FROZEN, {})
