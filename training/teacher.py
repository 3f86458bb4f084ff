"""Trains RoBERTa-large on the labels: made errors, then essays, then interviews and chat."""

from functools import partial

import torch

from coach.engines.convert.weights import Weights
from training.batches import DEVICE, Stock
from training.fit import Loss, fit, label_loss, report_catches
from training.model import TaggingModel
from training.recipes import Stage
from training.run import Run

_LAYERS = 24
_MADE = {"everyday": 520_000, "small-talk": 130_000, "chatty": 100_000, "crowd": 160_000, "mended-spoilt": 80_000}
_STAGES = (
    Stage("made", _MADE | {"marked": 5_000, "essays": 20_000}, 5e-5, 8192),
    Stage(
        "essays",
        {pool: count // 12 for pool, count in _MADE.items()} | {"essays": 90_000, "interviews": 6_000, "marked": 6_000},
        2e-5,
        6144,
    ),
)
_LAST = Stage(
    "conversation",
    {pool: count // 60 for pool, count in _MADE.items()}
    | {"interviews": 16_000, "chat": 1_600, "marked": 5_000, "mended": 3_000, "essays": 5_000},
    1.5e-5,
    2048,
)
_LAST_RUNS = 3  # the real text is little, so the mean of several runs' weights is steadier than one


def train_teacher(run: Run, stock: Stock, weights: Weights) -> TaggingModel:
    torch.manual_seed(run.seed)
    model = TaggingModel(weights, _LAYERS, run.tags(), dropout=0.1).to(DEVICE)
    loss = label_loss(stock)
    for stage in (*_STAGES, _LAST):
        path = run.folder / f"teacher-{stage.name}.pt"
        if path.exists():
            model.load_state_dict(torch.load(path, DEVICE))
            continue
        _fit_mean(model, stock, stage, loss, range(run.seed, run.seed + (_LAST_RUNS if stage is _LAST else 1)))
        run.write(path, partial(torch.save, model.state_dict()))
        report_catches(model, stock, stage.name)
    return model


def _fit_mean(model: TaggingModel, stock: Stock, stage: Stage, loss: Loss, seeds: range) -> None:
    start = {name: tensor.clone() for name, tensor in model.state_dict().items()}
    mean = {name: torch.zeros_like(tensor) for name, tensor in start.items()}
    for seed in seeds:
        model.load_state_dict(start)
        fit(model, stock, stage, loss, seed)
        for name, tensor in model.state_dict().items():
            mean[name] += tensor / len(seeds)
    model.load_state_dict(mean)
