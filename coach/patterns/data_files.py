"""The files of `data/`: rows of columns between bars, under `==` headings."""

from collections.abc import Iterator
from importlib import resources


def rows_of(name: str, folder: str = "data") -> Iterator[tuple[list[str], list[str]]]:
    """The words of its heading and the columns of each row, from one file or from every file of a folder."""
    path = resources.files(__package__) / folder / name
    for file in sorted(path.iterdir(), key=lambda file: file.name) if path.is_dir() else [path]:
        heading: list[str] = []
        for line in file.read_text("utf-8").splitlines() if file.name.endswith(".txt") else ():
            if line.startswith("=="):
                heading = line.split()[1:]
            elif line.strip() and not line.startswith("#"):
                yield heading, [column.strip() for column in line.split("|")]
