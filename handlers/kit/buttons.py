"""Inline keyboards. A button carries `action:value`; the registry maps each action to its handler."""

from collections.abc import Iterable, Sequence

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

Row = Sequence[InlineKeyboardButton]


class StaleButton(Exception):
    """Raised when a pressed button's value is no longer valid."""


def button(label: str, action: str, *values: object) -> InlineKeyboardButton:
    return InlineKeyboardButton(label, callback_data=":".join([action, *map(str, values)]))


def choice(label: str, action: str, value: object, *, chosen: bool) -> InlineKeyboardButton:
    return button(f"✓ {label}" if chosen else label, action, value)


def keyboard(*rows: Row) -> InlineKeyboardMarkup | None:
    filled = [row for row in rows if row]
    return InlineKeyboardMarkup(filled) if filled else None


def in_rows(buttons: Iterable[InlineKeyboardButton], width: int) -> list[Row]:
    listed = list(buttons)
    return [listed[start : start + width] for start in range(0, len(listed), width)]


def numbers(value: str, count: int) -> list[int]:
    parts = value.split(":")
    if len(parts) != count or not all(part.isascii() and part.isdigit() and len(part) < 19 for part in parts):
        raise StaleButton
    return [int(part) for part in parts]


def number(value: str) -> int:
    return numbers(value, 1)[0]
