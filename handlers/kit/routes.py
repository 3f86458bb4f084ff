from collections.abc import Mapping
from dataclasses import dataclass, field

from handlers.kit.context import Handler


@dataclass(frozen=True)
class Routes:
    """What a feature of several modules hands to the registry, which says what each kind is."""

    commands: Mapping[str, Handler] = field(default_factory=dict)
    unlisted: Mapping[str, Handler] = field(default_factory=dict)
    buttons: Mapping[str, Handler] = field(default_factory=dict)
    buttons_with_toast: Mapping[str, Handler] = field(default_factory=dict)
