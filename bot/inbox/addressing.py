"""Naming an update and its sender."""

from typing import NamedTuple

from telegram import Update

_KEPT_OF_ANSWERED = ("message_id", "date", "chat", "document")  # /add may point at a file


class Sender(NamedTuple):
    """One person in one chat, whose updates are kept in order. A part that the update lacks is 0."""

    chat_id: int
    user_id: int


def key_of(update: Update) -> str:
    """The update's key in the inbox. Ids are unique only for one bot, and the terminal counts as another."""
    return f"{update.get_bot().id}:{update.update_id}"


def sender_of(update: Update) -> Sender:
    chat, user = update.effective_chat, update.effective_user
    return Sender(chat.id if chat else 0, user.id if user else 0)


def is_private(update: Update) -> bool:
    chat, sender = sender_of(update)
    return chat == sender != 0


def without_others_words(update: Update) -> Update:
    """A reply in a group carries the message that it answers, whose writer did not write to us."""
    message = update.message or update.edited_message
    if message is None or is_private(update) or not (message.reply_to_message or message.external_reply):
        return update
    fields = update.to_dict()
    own = fields["message" if update.message else "edited_message"]
    own.pop("quote", None)
    own.pop("external_reply", None)
    answered = own.get("reply_to_message")
    if answered and answered.get("from", {}).get("id") != update.get_bot().id:
        own["reply_to_message"] = {name: answered[name] for name in _KEPT_OF_ANSWERED if name in answered}
    return Update.de_json(fields, update.get_bot())
