"""Trains the top layers of the first release's tagger on learners' text."""

import subprocess
from pathlib import Path

import ctranslate2
import numpy as np
import torch
from torch import Tensor

from coach.engines.cache import ModelCache
from coach.engines.convert.weights import Weights
from coach.engines.encoder import LINEAR_MAPS, PAD_ID, converted
from coach.engines.encoder_runtime import CTRANSLATE2
from training.batches import Stock
from training.corpus import ROOT
from training.fit import fit, report_catches
from training.model import TaggingModel
from training.pools import NO_WORD
from training.recipe import BATCH_TOKENS, STAGES
from training.run import Run

# Low-rank changes to ten layers, from two million tokens of made errors. That commit's training/ rebuilds it.
_START = "07110a5:coach/correction/tagger/data/adapter.safetensors"
_LAYERS, _FROZEN_LAYERS = 10, 3
_SAMPLE = {"interviews": 200, "marked": 60}
_TEMPERING = 0.7  # the start is surer than real text allows
_NEW_TAG_HANDICAP = 3.0  # a tag that the start lacks begins as "other", this much less likely


def refine(run: Run, stock: Stock, weights: Weights) -> TaggingModel:
    torch.manual_seed(run.seed)
    start, lower = run.folder / "start.safetensors", run.folder / "frozen.safetensors"
    if not start.exists():
        content = subprocess.run(["git", "show", _START], cwd=ROOT, capture_output=True, check=True).stdout
        run.write(start, lambda path: path.write_bytes(content))
    if not lower.exists():
        frozen = _started(weights, Weights(start), run.tags(), _FROZEN_LAYERS)
        frozen.round_and_freeze()
        run.write(lower, frozen.save_adapter)
    model = _started(weights, Weights(start), run.tags(), _LAYERS)
    model.run_lower_layers_by(_Int8Layers(converted(ModelCache(run.folder), lower, CTRANSLATE2)), _FROZEN_LAYERS)
    _start_doubt(model, stock, Weights(start), run.seed)
    for number, stage in enumerate(STAGES):
        fit(model, stock, stage, run.seed * len(STAGES) + number, run.folder / f"{stage.name}.pt")
        report_catches(model, stock, stage.name)
    model.round_and_freeze()
    return model


class _Int8Layers:
    """The frozen layers in int8, which is several times as fast as PyTorch."""

    def __init__(self, folder: Path) -> None:
        self._encoder = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=torch.get_num_threads())

    def __call__(self, ids: Tensor) -> Tensor:
        rows, view = ids.numpy().astype(np.int32), ctranslate2.StorageView.from_array
        lengths = np.sum(rows != PAD_ID, axis=1, dtype=np.int32)
        states = torch.tensor(np.array(self._encoder.forward_batch(view(rows), view(lengths)).last_hidden_state))
        return states.where((ids != PAD_ID)[..., None], 0.0)


@torch.no_grad()
def _started(weights: Weights, start: Weights, tags: list[str], layers: int) -> TaggingModel:
    model = TaggingModel(weights, layers, tags, dropout=0.08)
    for index, layer in enumerate(model.layers):
        for name in LINEAR_MAPS:
            if (up := f"layers.{index}.{name}.up") in start.names():
                layer[name].weight += torch.tensor(start[up] @ start[f"layers.{index}.{name}.down"])
    model.hidden.load_state_dict({part: torch.tensor(start[f"hidden.{part}"]) for part in ("weight", "bias")})
    old = {tag: row for row, tag in enumerate(start.metadata()["tags"].split("\n")) if row}  # its first is "keep"
    rows, handicaps = [old.get(tag, 1) for tag in tags], [_NEW_TAG_HANDICAP * (tag not in old) for tag in tags]
    model.output.weight.copy_(torch.tensor(start["output.weight"][rows]))
    model.output.bias.copy_(torch.tensor(start["output.bias"][rows] - handicaps))
    return model


@torch.no_grad()
def _start_doubt(model: TaggingModel, stock: Stock, start: Weights, seed: int) -> None:
    """The start has no output for doubt, so one is fitted to its odds against "keep"."""
    batches = stock.batches(stock.draw(_SAMPLE, np.random.default_rng(seed)), BATCH_TOKENS)
    features = torch.cat([model.eval().features(batch.ids)[batch.labels != NO_WORD] for batch in batches])
    logits = features @ torch.tensor(start["output.weight"]).T + torch.tensor(start["output.bias"])
    odds = logits[:, 1:].logsumexp(1) - logits[:, 0]
    inputs = torch.cat([features, torch.ones(len(features), 1)], dim=1)
    fitted = torch.linalg.solve(inputs.T @ inputs + 10 * torch.eye(inputs.shape[1]), inputs.T @ odds) * _TEMPERING
    model.doubt.load_state_dict({"weight": fitted[None, :-1], "bias": fitted[-1:]})
