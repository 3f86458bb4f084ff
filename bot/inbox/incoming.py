"""An update as Telegram sent it, and as the inbox stores it.

The inbox stores Telegram's own JSON, because the library cannot write back everything that it can read.
"""

import json
from dataclasses import dataclass
from typing import Any

from telegram import Bot, Update

from bot.inbox.rich_text import as_plain

Fields = dict[str, Any]

_MESSAGES = ("message", "edited_message")
_KEPT_OF_ANSWERED = ("message_id", "date", "chat", "document")  # /add may point at a file


@dataclass(frozen=True)
class Incoming:
    fields: Fields
    update: Update

    @classmethod
    def read(cls, fields: Fields, bot: Bot) -> "Incoming":
        """Raises whatever the library raises for an update that it cannot read."""
        kept = fields | {name: _message_to_keep(fields[name], bot) for name in _MESSAGES if name in fields}
        return cls(kept, Update.de_json(json.loads(json.dumps(kept)), bot))

    @property
    def payload(self) -> str:
        return json.dumps(self.fields)

    @property
    def text(self) -> str:
        return (self.update.message and self.update.message.text) or ""

    def with_text(self, text: str) -> "Incoming":
        return Incoming.read(self.fields | {"message": self.fields["message"] | {"text": text}}, self.update.get_bot())


def _message_to_keep(message: Fields, bot: Bot) -> Fields:
    """The message as plain text and, in a group, without the words of another member that it replies to."""
    kept = as_plain(message)
    if answered := kept.get("reply_to_message"):
        kept["reply_to_message"] = as_plain(answered)
    if kept["chat"]["type"] != "private":
        kept.pop("quote", None)
        kept.pop("external_reply", None)
        if answered and answered.get("from", {}).get("id") != bot.id:
            kept["reply_to_message"] = {name: answered[name] for name in _KEPT_OF_ANSWERED if name in answered}
    return kept
