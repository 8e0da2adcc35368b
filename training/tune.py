"""Train LoRA on the judge's top layers, twice, and ship the mean: `python -m training.tune FOLDER`."""

import sys
import time
from pathlib import Path
from random import Random

import numpy as np
import torch
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer
from torch.nn import functional

from multilo_ls.models.ondevice.deberta import LAYERS
from multilo_ls.models.ondevice.graph import Array
from multilo_ls.models.ondevice.installation import TUNING
from multilo_ls.models.ondevice.weights import EPSILON
from training.examples import Example, for_tuning
from training.network import Network
from training.workbench import LEFT_OUT, TUNED, Workbench

EPOCHS, BATCH, RATE = 2, 8, 6e-4


def main(bench: Workbench) -> None:
    examples = for_tuning()
    if not bench.peaks_file.exists():
        save_file(_peaks(bench, Random(0).sample(examples, 48)), bench.peaks_file)
    for fold in LEFT_OUT:
        if not bench.fold_file(fold).exists():
            learned = _train(bench, [example for example in examples if example.row.fold != fold])
            save_file(learned, bench.fold_file(fold))
    mean = _mean([load_file(bench.fold_file(fold)) for fold in LEFT_OUT])
    save_file(load_file(bench.peaks_file) | mean, TUNING)
    TUNING.chmod(0o644)


def _peaks(bench: Workbench, examples: list[Example]) -> dict[str, Array]:
    tokenizer = Tokenizer.from_file(str(bench.folder / "nli.json"))
    words = np.load(bench.folder / "words.npy")
    norm = [torch.tensor(array) for array in bench.base.untuned("deberta.embeddings.LayerNorm")]
    network = Network(bench.base, LAYERS).eval()
    with torch.no_grad():
        for example in examples:
            embedded = torch.tensor(words[tokenizer.encode(*example.pair).ids]).float()
            network([functional.layer_norm(embedded, embedded.shape[1:], *norm, EPSILON).numpy()])
    return network.peaks()


def _train(bench: Workbench, examples: list[Example]) -> dict[str, Array]:
    torch.manual_seed(0)  # Adapters that start alike stay close enough to be averaged.
    random = Random(0)
    lengths = [len(bench.state(example.pair)) for example in examples]
    batches = []
    for _ in range(EPOCHS):
        order = sorted(range(len(examples)), key=lambda index: lengths[index] + 8 * random.random())
        epoch = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
        batches += random.sample(epoch, len(epoch))
    network = Network(bench.base, TUNED)
    optimiser = torch.optim.AdamW(network.parameters(), RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 40, 1 - step / len(batches)))
    started, losses = time.monotonic(), []
    for step, batch in enumerate(batches):
        logits = network([bench.state(examples[index].pair) for index in batch])
        loss = functional.cross_entropy(logits, torch.tensor([examples[index].target for index in batch]).float())
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % 50 == 10:
            print(
                f"{step}/{len(batches)} loss {np.mean(losses[-50:]):.3f} {time.monotonic() - started:.0f} s", flush=True
            )
    return network.learned()


def _mean(folds: list[dict[str, Array]]) -> dict[str, Array]:
    """The mean of low-rank products is the product of the factors set side by side."""
    mean = {}
    for name in folds[0]:
        tensors = [fold[name] for fold in folds]
        if name.endswith(".up"):
            mean[name] = np.hstack(tensors) / len(folds)
        else:
            mean[name] = np.vstack(tensors) if name.endswith(".down") else np.mean(tensors, 0)
    return mean


if __name__ == "__main__":
    main(Workbench(Path(sys.argv[1])))
