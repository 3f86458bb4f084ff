"""The training loop."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from coach.engines.encoder import PAD_ID, Pieces
from coach.patterns.naming.tags import TAGS
from training.chat_style import Tagged
from training.examples import Examples
from training.model import TaggingModel

_BATCH_TOKENS = 768
_SORTED_TOGETHER = 2000
_LEARNING_RATE = 7e-4
_WARM_UP_STEPS = 80
_DECAY_SHARE = 0.5
_REPORT_STEPS = 100
_TAG_IDS = {tag: index for index, tag in enumerate(TAGS)}


@dataclass(frozen=True)
class _Encoded:
    ids: list[int]
    starts: list[int]
    tags: list[int]


def fit(model: TaggingModel, examples: Examples, pieces: Pieces, steps: int, rng: Random, checkpoint: Path) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), _LEARNING_RATE, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    waiting: list[list[_Encoded]] = []
    losses, began = [], time.monotonic()
    for step in range(1, steps + 1):
        if not waiting:
            # Written errors are few and the most lifelike, so they come mostly at the end.
            share = 0.2 if step > _WARM_UP_STEPS and _pace(step, steps) < 0.7 else 0.06
            waiting = list(_batches([_encode(examples.draw(share), pieces) for _ in range(_SORTED_TOGETHER)]))
            rng.shuffle(waiting)
        *inputs, tags = _tensors(waiting.pop())
        loss = functional.cross_entropy(model(*inputs), tags)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * _pace(step, steps)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % _REPORT_STEPS == 0:
            mean = sum(losses[-_REPORT_STEPS:]) / _REPORT_STEPS
            print(f"step {step}/{steps}  loss {mean:.4f}  {time.monotonic() - began:.0f} s", flush=True)
            model.save(checkpoint)


def _pace(step: int, steps: int) -> float:
    return min(step / _WARM_UP_STEPS, 1.0, (steps + 1 - step) / (steps * _DECAY_SHARE))


def _encode(message: Tagged, pieces: Pieces) -> _Encoded:
    ids, starts = pieces.encode([word.piece for word, _ in message])
    return _Encoded(ids, starts, [_TAG_IDS[tag] for _, tag in message])


def _batches(messages: list[_Encoded]) -> Iterator[list[_Encoded]]:
    """Messages of like length, so that little of a batch is padding."""
    batch: list[_Encoded] = []
    for message in sorted(messages, key=lambda message: len(message.ids)):
        if (len(batch) + 1) * len(message.ids) > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(message)
    if len(batch) > 4:
        yield batch


def _tensors(batch: list[_Encoded]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    length = len(batch[-1].ids)
    ids = torch.tensor([message.ids + [PAD_ID] * (length - len(message.ids)) for message in batch])
    starts = torch.tensor([row * length + start for row, message in enumerate(batch) for start in message.starts])
    return ids, ids != PAD_ID, starts, torch.tensor([tag for message in batch for tag in message.tags])
