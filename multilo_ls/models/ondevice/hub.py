"""The files that come from the Hugging Face hub. Nothing else in this package touches the network."""

import hashlib
import io
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from multilo_ls.core.problem import Problem


@dataclass(frozen=True, slots=True)
class HubFile:
    repository: str
    revision: str
    name: str
    size: int
    sha256: str


_NLI = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
_TOPICS = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"

NLI_WEIGHTS = HubFile(
    *_NLI, "model.safetensors", 368_877_646, "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707"
)
NLI_TOKENIZER = HubFile(
    *_NLI, "tokenizer.json", 8_656_646, "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202"
)
TOPIC_MODEL = HubFile(
    *_TOPICS,
    "onnx/model_quantized.onnx",
    22_972_370,
    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
)
TOPIC_TOKENIZER = HubFile(
    *_TOPICS, "tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
)
FILES = (NLI_WEIGHTS, NLI_TOKENIZER, TOPIC_MODEL, TOPIC_TOKENIZER)


def fetch(file: HubFile, on_bytes: Callable[[int], None] = lambda _count: None) -> Path:
    """The file in the hub's own cache, downloaded unless a sound copy is there. `on_bytes` hears how far it is."""
    for again in (False, True):
        try:
            path = _download(file, again, on_bytes)
            with path.open("rb") as stream:
                if hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256:
                    return path
        except Exception as error:  # The hub's client lets through the errors of each transport that it may use.
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise Problem(
                f"The judge could not be downloaded from huggingface.co ({file.repository}): {cause} "
                "Check the connection and the free disk space, then try again."
            ) from error
    raise Problem(f"{file.name} of {file.repository} arrived damaged. A proxy may be altering it; try another network.")


def _download(file: HubFile, again: bool, on_bytes: Callable[[int], None]) -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Meter(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(total=file.size, initial=options.get("initial", 0), file=io.StringIO())

        def display(self, *_arguments: object, **_options: object) -> None:
            on_bytes(min(int(self.n), file.size))

    Meter.set_lock(threading.RLock())  # Its own is a semaphore, which leaks with a warning when the worker is stopped.
    return Path(
        hf_hub_download(
            file.repository, file.name, revision=file.revision, token=False, force_download=again, tqdm_class=Meter
        )
    )
