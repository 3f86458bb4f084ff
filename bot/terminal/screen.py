"""Messages and numbered buttons on a terminal."""

import html
import re
from dataclasses import dataclass
from typing import Any, TextIO

_ANSI = {"b": ("1", "22"), "i": ("3", "23"), "s": ("9", "29"), "tg-spoiler": ("2", "22")}
_PLAIN = {"s": ("~~", "~~"), "tg-spoiler": ("〔", "〕")}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Button:
    message: dict[str, Any]
    fields: dict[str, Any]


class Screen:
    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._buttons: list[Button | None] = []  # None where a button has been taken away
        self._numbering_afresh = True

    def new_turn(self) -> None:
        """Numbers stay good until the bot next shows buttons."""
        self._numbering_afresh = True

    def numbers(self) -> range:
        return range(1, len(self._buttons) + 1)

    def button(self, number: int) -> Button | None:
        return self._buttons[number - 1]

    def say(self, text: str) -> None:
        print(text, file=self._out, flush=True)

    def message(self, message: dict[str, Any], markup: str) -> None:
        self.say(self._styled(markup))
        if _rows(message) and self._numbering_afresh:
            self._buttons, self._numbering_afresh = [], False
        self.keyboard(message)
        self.say("")

    def keyboard(self, message: dict[str, Any]) -> None:
        """A message's new buttons take its old ones' numbers, and other messages keep theirs."""
        free = [
            at for at, old in enumerate(self._buttons) if old and old.message["message_id"] == message["message_id"]
        ]
        for at in free:
            self._buttons[at] = None
        for row in _rows(message):
            labels = []
            for fields in row:
                at = free.pop(0) if free else len(self._buttons)
                self._buttons[at : at + 1] = [Button(message, fields)]
                labels.append(f"[{at + 1}] {without_controls(fields['text'])}")
            self.say("  " + "  ".join(labels))

    def _styled(self, markup: str) -> str:
        def replace(tag: re.Match[str]) -> str:
            is_closing = bool(tag[1])
            if self._out.isatty() and tag[2] in _ANSI:
                return f"\x1b[{_ANSI[tag[2]][is_closing]}m"
            return _PLAIN.get(tag[2], ("", ""))[is_closing]

        return html.unescape(re.sub(r"<(/?)([\w-]++)[^<>]*>", replace, without_controls(markup)))


def without_controls(text: str) -> str:
    return _CONTROL.sub("", text)


def _rows(message: dict[str, Any]) -> list[list[dict[str, Any]]]:
    return list(message.get("reply_markup", {}).get("inline_keyboard", []))
