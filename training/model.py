"""RoBERTa's first layers, frozen, with low-rank adapters and a tagging head."""

from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional

from coach.engines.convert.weights import Weights
from coach.engines.encoder import HEADS, LAYERS, LINEAR_MAPS, WIDTH, input_tables, layer_norm, linear_map
from coach.patterns.naming.tags import TAGS

_FROZEN_LAYERS = 3
_RANK = 32
_HEAD_WIDTH = 384
# bfloat16 is the faster only where the processor has it. Emulated, it is many times slower.
_PRECISION = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


class _Linear(nn.Module):
    def __init__(self, weights: Weights, layer: int, name: str) -> None:
        super().__init__()
        self.weight, self.bias = (torch.tensor(array).to(_PRECISION) for array in linear_map(weights, layer, name))
        self.adapted = layer >= _FROZEN_LAYERS
        if self.adapted:
            outputs, inputs = self.weight.shape
            self.down = nn.Parameter(torch.randn(_RANK, inputs) / inputs**0.5)
            self.up = nn.Parameter(torch.zeros(outputs, _RANK))

    def forward(self, states: Tensor) -> Tensor:
        frozen = functional.linear(states, self.weight, self.bias)
        if not self.adapted:
            return frozen
        return torch.addmm(frozen, functional.linear(states, self.down.to(_PRECISION)), self.up.to(_PRECISION).T)


class _Layer(nn.ModuleDict):
    def __init__(self, weights: Weights, layer: int) -> None:
        super().__init__({name: _Linear(weights, layer, name) for name in LINEAR_MAPS})
        self.norms = [list(map(torch.tensor, layer_norm(weights, layer, name))) for name in ("mix", "shrink")]

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """`states` has one row for each token of the batch."""
        query, key, value = self["attend"](states).view(len(mask), -1, 3, HEADS, WIDTH // HEADS).permute(2, 0, 3, 1, 4)
        attention = (query.float() @ key.float().mT / (WIDTH // HEADS) ** 0.5 + mask).softmax(-1)
        mixed = (attention @ value.float()).transpose(1, 2).reshape(-1, WIDTH).to(_PRECISION)
        states = functional.layer_norm(states + self["mix"](mixed), [WIDTH], *self.norms[0])
        grown = functional.gelu(self["grow"](states))
        return functional.layer_norm(states + self["shrink"](grown), [WIDTH], *self.norms[1])


class TaggingModel(nn.Module):
    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self.tokens, self.positions, *self.norm = map(torch.tensor, input_tables(weights))
        self.layers = nn.ModuleList(_Layer(weights, layer) for layer in range(LAYERS))
        self.hidden = nn.Linear(2 * WIDTH, _HEAD_WIDTH)
        self.output = nn.Linear(_HEAD_WIDTH, len(TAGS))
        self.output.bias.data[0] = 7.0  # nearly every word is kept

    def forward(self, ids: Tensor, present: Tensor, starts: Tensor) -> Tensor:
        """Tag logits for the words whose first tokens are at `starts` in the flattened batch."""
        states = functional.layer_norm(self.tokens[ids] + self.positions[: ids.shape[1]], [WIDTH], *self.norm)
        states = states.to(_PRECISION).view(-1, WIDTH)
        mask = torch.where(present, 0.0, -torch.inf)[:, None, None, :]
        for layer in self.layers:
            states = layer(states, mask)
        both_sides = torch.cat([states[starts - 1], states[starts]], dim=1)
        with torch.autocast("cpu", torch.bfloat16, enabled=_PRECISION is torch.bfloat16):
            hidden = self.hidden(functional.dropout(both_sides, 0.1, self.training)).relu()
        return self.output(hidden.float())

    def save(self, path: Path) -> None:
        tensors = {name: tensor.detach().half() for name, tensor in self.named_parameters()}
        save_file(tensors, path, {"tags": "\n".join(TAGS)})
