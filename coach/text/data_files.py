"""Reads the data files that ship inside a package. In a text file, a line that starts with # is a comment."""

import tomllib
from collections.abc import Iterator
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any


def files_at(package: str, path: str = "", suffix: str = ".txt") -> list[Traversable]:
    """One file, or the files of a folder by name."""
    found = resources.files(package).joinpath(path)
    listed = found.iterdir() if found.is_dir() else [found]
    return sorted((file for file in listed if file.name.endswith(suffix)), key=lambda file: file.name)


def lines(package: str, path: str = "") -> Iterator[str]:
    """The lines of one file, or of every text file in a folder, without comments and blank lines."""
    for file in files_at(package, path):
        with file.open(encoding="utf-8-sig") as text:
            yield from (line.rstrip("\n") for line in text if line.strip() and not line.startswith("#"))


def rows(package: str, path: str = "") -> Iterator[list[str]]:
    """Each line's columns, which bars divide."""
    return (columns(line) for line in lines(package, path))


def columns(line: str) -> list[str]:
    return [column.strip() for column in line.split("|")]


def word_lists(package: str, path: str) -> dict[str, list[str]]:
    """The words that follow each `[title]`."""
    parts = (part.partition("]") for part in "\n".join(lines(package, path)).split("[")[1:])
    return {title: words.split() for title, _, words in parts}


def tables(package: str, path: str = "") -> dict[str, dict[str, Any]]:
    """One TOML file, or those of a folder, each under its name."""
    found = files_at(package, path, ".toml")
    return {file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8")) for file in found}
