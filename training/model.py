"""RoBERTa's first layers with a head that gives each word its odds of being wrong, and a tag for when it is."""

from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional

from coach.engines.convert.weights import Weights
from coach.engines.encoder import LEVELS, LINEAR_MAPS, PAD_ID, input_tables, layer_norm, linear_map

_LICENCE = "CC BY-SA 4.0. Credits: docs/credits.md in Peilian's source."
_HEAD_SIZE = 64
_HIDDEN_WIDTH = 384
_STEPS_TRIED = (0.26, 0.3, 0.34, 0.38, 0.44, 0.52, 0.64)  # between levels, in a row's root mean square


def _low_precision() -> torch.autocast:
    """bfloat16 is four times as fast on a processor that has it, and far slower on another."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def _filled(module: nn.Module, weight: object, bias: object) -> nn.Module:
    module.load_state_dict({"weight": torch.tensor(weight), "bias": torch.tensor(bias)}, assign=True)
    return module


class _Layer(nn.ModuleDict):
    def __init__(self, weights: Weights, layer: int, dropout: float) -> None:
        super().__init__({"drop": nn.Dropout(dropout)})
        for name in LINEAR_MAPS:
            weight, bias = linear_map(weights, layer, name)
            self[name] = _filled(nn.Linear(*weight.shape[::-1], device="meta"), weight, bias)
        for name in ("mix", "shrink"):
            scale, shift = layer_norm(weights, layer, name)
            self[f"{name}_norm"] = _filled(nn.LayerNorm(len(scale)), scale, shift)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        query, key, value = self["attend"](states).unflatten(-1, (3, -1, _HEAD_SIZE)).permute(2, 0, 3, 1, 4)
        # Written out, because PyTorch's fused attention is slow on short texts in bfloat16.
        scores = (query @ key.mT * _HEAD_SIZE**-0.5).masked_fill(~present, -torch.inf)
        mixed = (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)
        states = self["mix_norm"](states + self._dropped(self["mix"](mixed)))
        return self["shrink_norm"](states + self._dropped(self["shrink"](functional.gelu(self["grow"](states)))))

    def _dropped(self, states: Tensor) -> Tensor:
        """One mask serves a whole example. Drawing one for each token took a tenth of a run."""
        return states * self["drop"](torch.ones_like(states[:, :1]))


class TaggingModel(nn.Module):
    def __init__(self, weights: Weights, layers: int, tags: Sequence[str], dropout: float) -> None:
        super().__init__()
        self._weights, self._tags = weights, tags
        for name, table in zip(("tokens", "positions", "scale", "shift"), input_tables(weights), strict=True):
            self.register_buffer(name, torch.tensor(table), persistent=False)
        self.layers = nn.ModuleList(_Layer(weights, layer, dropout) for layer in range(layers))
        self.hidden = nn.Linear(2 * len(self.scale), _HIDDEN_WIDTH)
        self.doubt = nn.Linear(_HIDDEN_WIDTH, 1)
        self.output = nn.Linear(_HIDDEN_WIDTH, len(tags))
        self.doubt.bias.data.fill_(-2.5)  # most words are right
        self._lower, self._first_trained = self._embedded, 0
        self._rounded: dict[str, Tensor] = {}

    def run_lower_layers_by(self, lower: Callable[[Tensor], Tensor], count: int) -> None:
        """Freezes the first layers, whose states then come from `lower`."""
        self._lower, self._first_trained = lower, count
        self.layers[:count].requires_grad_(False)

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """For each token, the log-odds that its word is wrong, and the log-probability of each tag if it is."""
        features = self.features(ids)
        with _low_precision():
            tags = self.output(features)
        return self.doubt(features)[..., 0], tags.float().log_softmax(-1)

    def features(self, ids: Tensor) -> Tensor:
        states, present = self._lower(ids), (ids != PAD_ID)[:, None, None, :]
        with _low_precision():
            for layer in self.layers[self._first_trained :]:
                states = layer(states, present)
            # A missing word shows as much at the end of the word before.
            return self.hidden(torch.cat([states.roll(1, dims=1), states], dim=-1)).relu().float()

    def _embedded(self, ids: Tensor) -> Tensor:
        states = self.tokens[ids] + self.positions[: ids.shape[1]]
        return functional.layer_norm(states, self.scale.shape, self.scale, self.shift)

    @torch.no_grad()
    def round_and_freeze(self) -> None:
        """Leaves each matrix as the published one plus a change of four bits a weight."""
        for index, layer in enumerate(self.layers):
            for name in LINEAR_MAPS:
                weight = layer[name].weight.requires_grad_(False)
                published = torch.tensor(linear_map(self._weights, index, name)[0])
                if weight.equal(published):
                    continue
                levels, step = _in_levels(weight - published)
                weight.copy_(published + (levels - (LEVELS - 1) / 2) * step)
                self._rounded[f"layers.{index}.{name}.change"] = (levels[:, ::2] * LEVELS + levels[:, 1::2]).byte()
                self._rounded[f"layers.{index}.{name}.step"] = step

    def save_adapter(self, path: Path) -> None:
        trained = {n: t.detach() for n, t in self.named_parameters() if t.ndim == 1 or not n.startswith("layers.")}
        tensors = {name: tensor.half() if tensor.ndim > 1 else tensor for name, tensor in trained.items()}
        save_file(tensors | self._rounded, path, {"tags": "\n".join(self._tags), "licence": _LICENCE})


def _in_levels(change: Tensor) -> tuple[Tensor, Tensor]:
    """Each weight's level, and for each row the step between levels that loses least."""
    middle = (LEVELS - 1) / 2
    size = change.square().mean(1, keepdim=True).sqrt() + 1e-9
    steps = torch.stack([size * share for share in _STEPS_TRIED])
    levels = (change / steps + middle).round().clamp(0, LEVELS - 1)
    best = ((levels - middle) * steps - change).square().sum(-1).argmin(0)
    rows = torch.arange(len(change))
    return levels[best, rows], steps[best, rows]
