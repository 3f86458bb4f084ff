"""Defines `Routes`, which maps commands and buttons to handlers. Each feature has its `ROUTES` in its `routes.py`."""

import importlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from telegram.ext import BaseHandler

from handlers.kit.context import Context, Handler
from handlers.kit.menu import MenuItem, Section


@dataclass(frozen=True)
class Routes:
    commands: Mapping[str, Handler] = field(default_factory=dict)  # a button runs one too, if no button has its name
    unlisted: Mapping[str, Handler] = field(default_factory=dict)  # reached by a phrase, or by answering the bot
    buttons: Mapping[str, Handler] = field(default_factory=dict)  # the spinner is stopped before these run
    buttons_with_toast: Mapping[str, Handler] = field(default_factory=dict)  # these stop it, and may say something
    menu: Sequence[MenuItem] = ()
    updates: Sequence[BaseHandler[Any, Context, None]] = ()  # tried by folder name, before private messages


@cache
def all_routes() -> Routes:
    features = sorted(file.parent.name for file in Path(__file__).parents[1].glob("*/routes.py"))
    return joined([importlib.import_module(f"handlers.{name}.routes").ROUTES for name in features if name != "kit"])


def joined(features: Sequence[Routes]) -> Routes:
    """Merge several features' routes. A name that two handlers answer to is an error."""
    sections = list(Section)
    routes = Routes(
        _united(feature.commands for feature in features),
        _united(feature.unlisted for feature in features),
        _united(feature.buttons for feature in features),
        _united(feature.buttons_with_toast for feature in features),
        sorted((item for f in features for item in f.menu), key=lambda item: (sections.index(item.section), item.rank)),
        [handler for feature in features for handler in feature.updates],
    )
    _united([routes.commands, routes.unlisted])
    _united([routes.buttons, routes.buttons_with_toast])
    return routes


def _united(tables: Iterable[Mapping[str, Handler]]) -> dict[str, Handler]:
    united: dict[str, Handler] = {}
    for table in tables:
        if repeated := united.keys() & table.keys():
            raise ValueError(f"Two handlers answer to: {', '.join(sorted(repeated))}")
        united |= table
    return united
