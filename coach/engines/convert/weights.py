"""Read published weights one tensor at a time, without PyTorch."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open


class Weights:
    def __init__(self, path: Path) -> None:
        import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16, in which most models are published; slow to load)

        self._file = safe_open(path, framework="numpy")

    def names(self) -> list[str]:
        return list(self._file.keys())

    def metadata(self) -> dict[str, str]:
        return dict(self._file.metadata())

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._file.get_tensor(name), dtype=np.float32)
