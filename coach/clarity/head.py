"""The part that we train: the sound probes, and two small networks. `python -m training.clarity` makes it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from coach.clarity.sounds import Array, Probes

HEAD_FILE = Path(__file__).with_name("head.safetensors")


@dataclass(frozen=True)
class Network:
    """The mean of several networks with one hidden layer. The first axis of each array is theirs."""

    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array

    def __call__(self, rows: Array) -> Array:
        """A number from 0 to 1 for each row."""
        logits = np.tanh(rows @ self.hidden + self.hidden_bias) @ self.output + self.output_bias
        return np.asarray(sigmoid(logits).mean(axis=0)[:, 0])


@dataclass(frozen=True)
class Head:
    probes: Probes
    clarity: Network  # a word's mean score for its sounds, as a share of full marks
    match: Network  # the chance that the sound is a reading of this sentence

    def save(self, file: Path) -> None:
        parts = ((part, name, array) for part, arrays in vars(self).items() for name, array in vars(arrays).items())
        save_file({f"{part}.{name}": np.ascontiguousarray(array, np.float32) for part, name, array in parts}, file)

    @classmethod
    def load(cls, file: Path = HEAD_FILE) -> "Head":
        arrays = load_file(file)

        def part(prefix: str) -> dict[str, Array]:
            return {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}

        return cls(Probes(**part("probes.")), Network(**part("clarity.")), Network(**part("match.")))


def sigmoid(logits: Array) -> Array:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)
