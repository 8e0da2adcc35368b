from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from multilo_ls.models.ondevice.runtime import readable, session

_MOST_TOKENS = 256
_EXACT_DISTANCE, _FARTHEST = 128, 511


class Nli:
    """Reads a passage and a claim together."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "nli.json"))
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self._words = np.load(folder / "words.npy", mmap_mode="r")
        self._session = session(folder / "nli.onnx")

    def logits(self, passage: str, claim: str) -> list[float]:
        """For these four: the passage says so, says less, is beside the point, says otherwise."""
        return [float(logit) for logit in self.run(self.embed(passage, claim))[0]]

    def embed(self, passage: str, claim: str) -> NDArray[np.float32]:
        return np.asarray(self._words[self._tokenizer.encode(readable(passage), readable(claim)).ids], np.float32)

    def run(self, hidden: NDArray[np.float32]) -> NDArray[Any]:
        # One pair at a time: in a batch, the rounding of one pair would depend on the others.
        return np.asarray(self._session.run(None, {"hidden": hidden, "positions": positions(len(hidden))})[0])


def positions(length: int) -> NDArray[np.int64]:
    """The row of DeBERTa's position table for each pair of tokens. Far distances share rows, on a log scale."""
    distance = np.arange(-length + 1, length)
    far = np.log(np.abs(distance, dtype=np.float64).clip(1) / _EXACT_DISTANCE) / np.log(_FARTHEST / _EXACT_DISTANCE)
    shared = np.sign(distance) * (np.ceil(far * (_EXACT_DISTANCE - 1)) + _EXACT_DISTANCE)
    rows = np.where(np.abs(distance) <= _EXACT_DISTANCE, distance, shared).astype(np.int64) + 2 * _EXACT_DISTANCE
    return np.asarray(rows[np.arange(length)[:, None] - np.arange(length) + length - 1])
