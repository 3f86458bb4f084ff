"""Trains the small model that ships to answer as the teacher does, on far more text than has labels."""

from dataclasses import replace
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from coach.engines.convert.weights import Weights
from training.batches import DEVICE, Batch, Stock
from training.fit import fit, report_catches
from training.model import TaggingModel
from training.pools import NO_WORD
from training.recipes import Stage
from training.run import Run
from training.teacher import train_teacher

Answers = tuple[Tensor, Tensor, Tensor]  # for each token: the odds, the likeliest tags and their shares

_LAYERS = 8
_TAGS_KEPT = 8
_SOFTENING = 2.0  # of the odds, so that the teacher's slight doubts teach too
_MADE = {"everyday": 2_000_000, "small-talk": 400_000, "chatty": 400_000, "crowd": 800_000, "mended-spoilt": 350_000}
_REAL = {"said": 900_000, "said-spoilt": 500_000, "essays": 400_000, "interviews": 70_000, "mended": 30_000}
_MAIN = Stage("student", _MADE | _REAL | {"chat": 8_000, "marked": 80_000}, 2e-4, 16384)
_AFTER_ROUNDING = replace(_MAIN, name="rounded", mix={pool: n // 25 for pool, n in _MAIN.mix.items()}, rate=3e-5)


def distil(run: Run, stock: Stock, large: Weights, small: Weights) -> TaggingModel:
    torch.backends.cuda.enable_cudnn_sdp(False)  # it plans anew for each shape of batch
    answers = run.folder / "answers.pt"
    if not answers.exists():
        run.write(answers, partial(torch.save, _answers_of(train_teacher(run, stock, large), stock)))
    return _train_student(run, stock, small, torch.load(answers, DEVICE))


@torch.no_grad()
def _answers_of(teacher: TaggingModel, stock: Stock) -> Answers:
    teacher.eval()
    odds = torch.zeros(stock.tokens, device=DEVICE)
    tags = torch.zeros(stock.tokens, _TAGS_KEPT, dtype=torch.int16, device=DEVICE)
    shares = torch.zeros(stock.tokens, _TAGS_KEPT, dtype=torch.float16, device=DEVICE)
    for batch in stock.batches(np.concatenate([stock.examples[pool] for pool in _MAIN.mix]), _MAIN.batch_tokens):
        odds[batch.places], log_shares = teacher(batch.ids)
        best = log_shares.topk(_TAGS_KEPT)
        tags[batch.places], shares[batch.places] = best.indices.short(), best.values.softmax(-1).half()
    return odds, tags, shares


def _train_student(run: Run, stock: Stock, weights: Weights, answers: Answers) -> TaggingModel:
    def loss(batch: Batch, odds: Tensor, shares: Tensor) -> Tensor:
        their_odds, their_tags, their_shares = (answer[batch.places] for answer in answers)
        doubt = sum(
            scale
            * functional.binary_cross_entropy_with_logits(
                odds / scale, (their_odds / scale).sigmoid(), reduction="none"
            )
            for scale in (1.0, _SOFTENING)
        )
        tag = -(shares.gather(-1, their_tags.long()) * their_shares).sum(-1)
        return (doubt + tag * their_odds.sigmoid() ** 0.75) * (batch.labels != NO_WORD)

    torch.manual_seed(run.seed)
    model = TaggingModel(weights, _LAYERS, run.tags(), dropout=0.05).to(DEVICE)
    path = run.folder / "student.pt"
    if not path.exists():
        fit(model, stock, _MAIN, loss, run.seed)
        run.write(path, partial(torch.save, model.state_dict()))
    model.load_state_dict(torch.load(path, DEVICE))
    model.round_and_freeze()
    fit(model, stock, _AFTER_ROUNDING, loss, run.seed)  # the biases, norms and head make up for the rounding
    report_catches(model, stock, "student")
    return model
