"""Tells whether a group message is meant for the bot, and who sent it. This is asked before anything is stored."""

import re

from telegram import Chat, Message, MessageEntity, Update, User

from coach.practice.routing import MOST_TYPED_WORDS
from coach.practice.triggers import Command
from coach.text.language import english_part, english_words

_FEWEST_OVERHEARD_WORDS = 2
_COMMAND = re.compile(r"/([A-Za-z0-9_]+)(?:@(\w+))?(.*)", re.DOTALL | re.ASCII)


def is_in_group(update: Update) -> bool:
    return update.effective_chat is not None and update.effective_chat.type in (Chat.GROUP, Chat.SUPERGROUP)


def person_of(message: Message) -> User | None:
    """Return the sender. None for an anonymous admin or a channel, whose `from_user` is a shared stand-in."""
    return None if message.sender_chat or not message.from_user or message.from_user.is_bot else message.from_user


def thread_of(message: Message) -> int | None:
    """Return the forum topic's id, if any. Elsewhere the field numbers a chain of replies, and sending to it fails."""
    return message.message_thread_id if message.is_topic_message else None


def command_in(message: Message) -> Command | None:
    """Parse the message's command. None if there is none, or it is forwarded or meant for another bot."""
    match = _COMMAND.fullmatch(said_in(message))
    if match is None or message.forward_origin or (match[2] and not _is_us(message, f"@{match[2]}")):
        return None
    return Command(match[1].lower(), match[3].strip())


def names_us(message: Message) -> bool:
    """Whether the message names the bot, in a mention or after a command."""
    kinds: list[str | None] = [MessageEntity.MENTION, MessageEntity.BOT_COMMAND]
    found = message.parse_entities(kinds) | message.parse_caption_entities(kinds)
    return any(_is_us(message, text[text.find("@") :]) for text in found.values())


def answered_text(message: Message) -> str | None:
    """Return the bot's text that the message replies to, if any. A reply to a poll is talk among members."""
    answered = message.reply_to_message
    is_ours = answered and answered.from_user and answered.from_user.id == message.get_bot().id
    return answered.text if answered and is_ours else None


def answered_button(message: Message, action: str) -> str | None:
    """Return the value of this action's button under the bot's message that the message replies to, if any."""
    markup = message.reply_to_message.reply_markup if message.reply_to_message and answered_text(message) else None
    buttons = (
        str(one.callback_data).partition(":") for row in (markup.inline_keyboard if markup else ()) for one in row
    )
    return next((value for name, _, value in buttons if name == action), None)


def is_addressed(message: Message) -> bool:
    is_for_another_bot = said_in(message).startswith("/") and not command_in(message)
    has_content = bool(message.text or message.document)
    return has_content and not is_for_another_bot and (names_us(message) or answered_text(message) is not None)


def said_in(message: Message) -> str:
    """Return the text without the bot's name before or after it. Within a sentence, the name is one of its words."""
    name = rf"@{re.escape(message.get_bot().username)}(?![A-Za-z0-9_])"
    edges = rf"^{name}[\s,，:：]*|(?:^|[\s,，]+){name}(?=[.!?。！？]*$)"
    return re.sub(edges, "", (message.text or message.caption or "").strip(), flags=re.IGNORECASE).strip()


def own_english_in(message: Message) -> str | None:
    """Return the English that coach mode would check in a message said to others, if any."""
    if not message.text or message.text.startswith("/") or message.forward_origin or message.via_bot:
        return None
    english = english_part(message.text.strip())
    return english if _FEWEST_OVERHEARD_WORDS <= len(english_words(english)) <= MOST_TYPED_WORDS else None


def _is_us(message: Message, mention: str) -> bool:
    return mention.lower() == f"@{message.get_bot().username.lower()}"
