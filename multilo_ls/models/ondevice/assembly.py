import shutil
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from multilo_ls.models.ondevice import deberta, hub
from multilo_ls.models.ondevice.weights import Weights

_COPIES = {hub.NLI_TOKENIZER: "nli.json", hub.TOPIC_TOKENIZER: "topics.json", hub.TOPIC_MODEL: "topics.onnx"}


def assemble(downloads: Mapping[hub.HubFile, Path], tuning: Path, folder: Path) -> None:
    """Fill a folder with all that the models need, so that the hub's cache may be cleared afterwards."""
    for file, name in _COPIES.items():
        shutil.copyfile(downloads[file], folder / name)
    weights = Weights(downloads[hub.NLI_WEIGHTS], load_file(tuning))
    # Kept out of the graph and mapped from disk: a manuscript uses few of its 128,000 rows.
    np.save(folder / "words.npy", weights.stored("deberta.embeddings.word_embeddings.weight"))
    deberta.write(weights, folder / "nli.onnx")
