"""Logs that hold no token, no key and nothing that a learner wrote."""

import logging
import sys
import threading
import traceback
from collections.abc import Sequence

from cachetools import TTLCache

_OURS = ("bot", "handlers", "coach", "store")
_QUIET_FOR_S = 30


class DiscreetFormatter(logging.Formatter):
    """Formats a record without secrets, an exception's message or a library's arguments, which can hold anything."""

    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__()
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        is_ours = record.name.partition(".")[0] in _OURS
        # Some libraries build their message first, and put the details after the first line or a colon.
        message = record.getMessage() if is_ours else str(record.msg).partition("\n")[0].partition(": ")[0]
        text = f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} {record.name}: {message}"
        if record.exc_info and (error := record.exc_info[1]):
            text += f"\n{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}"
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text


class Repeats(logging.Filter):
    """Drops repeated lines. In an outage every waiting update says the same thing, and the disk may be full."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: TTLCache[str, bool] = TTLCache(256, _QUIET_FOR_S)
        self._lock = threading.Lock()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info or record.name.partition(".")[0] not in _OURS:
            return True
        with self._lock:
            message = record.getMessage()
            if message in self._seen:
                return False
            self._seen[message] = True
        return True


def configure_logging(level: str, secrets: Sequence[str]) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(DiscreetFormatter(secrets))
    handler.addFilter(Repeats())
    # Libraries stay at WARNING whatever the setting: below it they log addresses with the token, and whole updates.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in _OURS:
        logging.getLogger(name).setLevel(level)
