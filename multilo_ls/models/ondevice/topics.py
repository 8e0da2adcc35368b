from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from multilo_ls.models.ondevice.runtime import readable, session


class Topics:
    """Tells how close two texts are in subject, whatever they say of it."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "topics.json"))
        self._tokenizer.no_padding()
        self._session = session(folder / "topics.onnx")
        self._direction = lru_cache(maxsize=4096)(self._embed)

    def similarity(self, one: str, other: str) -> float:
        return float(self._direction(one) @ self._direction(other))

    def _embed(self, text: str) -> NDArray[np.float32]:
        tokens = np.array([self._tokenizer.encode(readable(text)).ids], np.int64)
        inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
        mean = self._session.run(None, inputs)[0][0].mean(0)
        return np.asarray(mean / np.linalg.norm(mean))
