"""The folder of one run. Each stage leaves a file there, and a stage whose file exists is not done again."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Run:
    folder: Path
    seed: int
    size: float  # the share of the text and of the steps that is used
    workers: int

    @property
    def tags_file(self) -> Path:
        return self.folder / "tags.txt"

    def tags(self) -> list[str]:
        return self.tags_file.read_text("utf-8").split("\n")

    def pool(self, name: str) -> Path:
        return self.folder / f"{name}.npz"

    def write(self, path: Path, save: Callable[[Path], object]) -> None:
        write_whole(path, save)
        report(f"wrote {path.name}")


def write_whole(path: Path, save: Callable[[Path], object]) -> None:
    """The file is whole or absent, so a run can be stopped at any time."""
    partial = path.with_suffix(".partial")
    save(partial)
    partial.replace(path)


def report(text: str) -> None:
    print(time.strftime("%H:%M:%S"), text, flush=True)
