"""Naming an update and its sender."""

from typing import NamedTuple

from telegram import Update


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
