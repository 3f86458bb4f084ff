"""Collects the rules and detectors from the families' modules, so that no list of them is kept."""

import importlib
import pkgutil
from typing import TypeVar

import coach.patterns

T = TypeVar("T")


def defined(kind: type[T]) -> list[T]:
    """Every module-level value of this class, by file name: of two equal findings, the earlier rule's is kept."""
    found = pkgutil.walk_packages(coach.patterns.__path__, "coach.patterns.")
    names = sorted((module.name for module in found), key=lambda name: name.rpartition(".")[2])
    values = (value for name in names for value in vars(importlib.import_module(name)).values())
    return list({id(value): value for value in values if isinstance(value, kind)}.values())
