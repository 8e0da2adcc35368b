"""Each model is loaded when it is first needed, and then kept for as long as the process lives."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

from multilo_ls.models.ondevice.installation import damaged, folder
from multilo_ls.models.ondevice.nli import Nli
from multilo_ls.models.ondevice.topics import Topics

Model = TypeVar("Model")


@cache
def nli() -> Nli:
    return _load(Nli)


@cache
def topics() -> Topics:
    return _load(Topics)


def _load(model: Callable[[Path], Model]) -> Model:
    try:
        return model(folder())
    except Exception as error:  # onnxruntime and tokenizers raise nothing narrower.
        raise damaged() from error
