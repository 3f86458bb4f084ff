"""Defines the context that every handler is given."""

from collections.abc import Awaitable, Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from telegram import InlineKeyboardButton, Message, Update
from telegram.ext import CallbackContext, ExtBot

from coach.practice.gate import Occasion
from coach.services import Coach
from coach.turn import Turn


@dataclass(frozen=True)
class Preface:
    """Text to put at the top of the next message that is sent, and buttons to put at its bottom."""

    html: str
    buttons: Sequence[InlineKeyboardButton] = ()


@dataclass
class Delivery:
    """One attempt at handling one update."""

    coach: Coach
    turn: Turn
    step_aside: Callable[[], None]  # lets this learner's next update begin while this one goes on
    step_back: Callable[[], Awaitable[None]]  # waits for the update that has begun meanwhile, and holds up the next
    error: BaseException | None = None
    preface: Preface | None = None
    unsure: tuple[str, ...] = ()  # the stretches of a voice note that may be misheard


current_delivery: ContextVar[Delivery] = ContextVar("delivery")


class Context(CallbackContext[ExtBot[Any], None, None, None]):
    @property
    def delivery(self) -> Delivery:
        return current_delivery.get()

    @property
    def coach(self) -> Coach:
        return self.delivery.coach

    @property
    def turn(self) -> Turn:
        return self.delivery.turn


# A command gets the text after its name, and a button the value that it carries.
Handler = Callable[[Update, Context, str], Awaitable[None]]


def message_of(update: Update) -> Message:
    message = update.effective_message
    if message is None:
        raise ValueError("the update holds no message")
    return message


def is_spoken(update: Update) -> bool:
    message = update.message
    return bool(message and (message.voice or message.audio or message.video_note))


def occasion_of(update: Update, context: Context) -> Occasion:
    return Occasion(is_spoken(update), unsure=context.delivery.unsure)
