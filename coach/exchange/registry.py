"""Every format, in the order in which it is tried."""

from collections.abc import Callable
from dataclasses import dataclass

from coach.exchange.format import Files, Setting
from domain.bundle import Bundle

Reader = Callable[[Files, Setting], Bundle | None]


@dataclass(frozen=True)
class Source:
    title: str
    read: Reader
    own_files: tuple[str, ...] = ()  # name patterns that no later reader is given, once this format is found


# These see all files at once, since their files refer to each other.
FOLDER_SOURCES: tuple[Source, ...] = ()
# These see one file at a time, and the first that knows it has it.
FILE_SOURCES: tuple[Source, ...] = ()
