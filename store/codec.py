"""Dataclasses to and from rows and JSON."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def decode(kind: type[T], content: Any) -> T:
    value: T = _adapter(kind).validate_python(content)
    return value


def to_json(value: Any) -> Any:
    return _adapter(type(value)).dump_python(value, mode="json")
