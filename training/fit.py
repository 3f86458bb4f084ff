"""The training loop, and the report that ends each stage."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.batches import Batch, Stock
from training.model import TaggingModel
from training.pools import NO_WORD
from training.recipe import BATCH_TOKENS, Stage
from training.run import report, write_whole

Loss = Callable[[Batch, Tensor, Tensor], Tensor]  # from the odds and the tags' shares, a loss for each token

_HEAD_RATE = 5e-4  # the head starts from nothing
_WARM_UP_SHARE = 0.04
_REPORTS = 20
_FALSE_BLOCKS = (0.02, 0.04, 0.08)
_SAVE_EVERY_S = 150
# The share of errors that a pool's labels are taken to miss. Without it the model learns to miss them too.
_UNMARKED = {"essays": 0.35, "interviews": 0.1, "chat": 0.15, "crowd": 0.15}
_LEAST_UNMARKED = 0.01


def fit(model: TaggingModel, stock: Stock, stage: Stage, seed: int, checkpoint: Path) -> None:
    """Runs a stage, or goes on from where it was stopped."""
    loss_of = _label_loss(stock)
    rng = np.random.default_rng(seed)
    groups = stock.grouped(stock.draw(stage.mix, rng), BATCH_TOKENS)
    order = rng.permutation(len(groups))
    head = [*model.hidden.parameters(), *model.doubt.parameters(), *model.output.parameters()]
    rates = stage.rate, min(_HEAD_RATE, 10 * stage.rate)
    parts = [{"params": model.layers.parameters()}, {"params": head}]
    optimiser = torch.optim.AdamW(parts, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    done = _restore(checkpoint, model, optimiser) if checkpoint.exists() else 0
    model.train()
    losses, saved_at = [], time.monotonic()
    for step in range(done + 1, len(groups) + 1):
        torch.manual_seed(seed * len(groups) + step)  # so that a stop changes no dropout
        for part, rate in zip(optimiser.param_groups, rates, strict=True):
            part["lr"] = rate * min(step / (len(groups) * _WARM_UP_SHARE), 1, 1.5 * (1 - (step - 1) / len(groups)))
        batch = stock.batch(groups[order[step - 1]])
        loss = loss_of(batch, *model(batch.ids)).sum() / BATCH_TOKENS
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.detach())
        if step % -(-len(groups) // _REPORTS) == 0:
            report(f"{stage.name}: step {step}/{len(groups)}, loss {torch.stack(losses).mean():.4f}")
            losses = []
        if step == len(groups) or time.monotonic() - saved_at > _SAVE_EVERY_S:
            trained = {name: tensor for name, tensor in model.named_parameters() if tensor.requires_grad}
            write_whole(checkpoint, partial(torch.save, (step, trained, optimiser.state_dict())))
            saved_at = time.monotonic()


def _restore(checkpoint: Path, model: TaggingModel, optimiser: torch.optim.Optimizer) -> int:
    step, trained, state = torch.load(checkpoint)
    model.load_state_dict(trained, strict=False)
    optimiser.load_state_dict(state)
    return step


def _label_loss(stock: Stock) -> Loss:
    shares = [torch.full([len(found)], _UNMARKED.get(name, _LEAST_UNMARKED)) for name, found in stock.examples.items()]
    log_unmarked = torch.cat(shares).log()

    def loss(batch: Batch, odds: Tensor, shares: Tensor) -> Tensor:
        wrong, right = functional.logsigmoid(odds), functional.logsigmoid(-odds)
        left_alone = torch.logaddexp(right, wrong + log_unmarked[batch.examples, None])
        tagged = wrong + shares.gather(-1, batch.labels.clamp(min=0)[..., None])[..., 0]
        return -tagged.where(batch.labels > 0, left_alone) * (batch.labels >= 0)

    return loss


@torch.no_grad()
def report_catches(model: TaggingModel, stock: Stock, name: str) -> None:
    """On the threshold sets, the share of faulty messages whose worst word outranks nearly all correct messages'."""
    model.eval()
    found = {}
    for pool in (pool for pool in stock.examples if pool.startswith("check-")):
        batches = list(stock.batches(stock.examples[pool], 4096))
        worst = torch.cat([model(b.ids)[0].where(b.labels != NO_WORD, -torch.inf).amax(1) for b in batches])
        faulty = torch.cat([batch.labels.amax(1) > 0 for batch in batches])
        found[pool.removeprefix("check-")] = worst[faulty], worst[~faulty]
    for pool in ("interviews", "learner-chat"):
        faulty, correct = found[pool]
        if len(correct):
            cuts = correct.quantile(1 - torch.tensor(_FALSE_BLOCKS))
            caught = ", ".join(f"{(faulty > cut).float().mean():.1%} over {cut:.1f}" for cut in cuts)
            fluent = (found["correct-sentences"][1] > cuts[1]).float().mean()
            report(f"{name}, {pool} caught at {_FALSE_BLOCKS} false: {caught}; correct sentences {fluent:.1%}")
