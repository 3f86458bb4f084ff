"""Messages and numbered buttons on a terminal."""

import html
import re
from dataclasses import dataclass
from typing import Any, TextIO

_ANSI = {"b": ("1", "22"), "i": ("3", "23"), "tg-spoiler": ("2", "22")}
_PLAIN = {"tg-spoiler": ("〔", "〕")}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Button:
    message: dict[str, Any]
    fields: dict[str, Any]


class Screen:
    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._buttons: list[Button] = []
        self._numbering_afresh = True

    def new_turn(self) -> None:
        """Numbers stay good until the bot next shows buttons."""
        self._numbering_afresh = True

    def button(self, number: int) -> Button | None:
        return self._buttons[number - 1] if 1 <= number <= len(self._buttons) else None

    def say(self, text: str) -> None:
        print(text, file=self._out, flush=True)

    def message(self, message: dict[str, Any], markup: str) -> None:
        self.say(self._styled(markup))
        self.keyboard(message)
        self.say("")

    def keyboard(self, message: dict[str, Any]) -> None:
        rows = message.get("reply_markup", {}).get("inline_keyboard", [])
        if rows and self._numbering_afresh:
            self._buttons, self._numbering_afresh = [], False
        for row in rows:
            first = len(self._buttons) + 1
            self._buttons += [Button(message, fields) for fields in row]
            self.say("  " + "  ".join(f"[{first + index}] {fields['text']}" for index, fields in enumerate(row)))

    def _styled(self, markup: str) -> str:
        def replace(tag: re.Match[str]) -> str:
            is_closing = bool(tag[1])
            if self._out.isatty() and tag[2] in _ANSI:
                return f"\x1b[{_ANSI[tag[2]][is_closing]}m"
            return _PLAIN.get(tag[2], ("", ""))[is_closing]

        return html.unescape(re.sub(r"<(/?)([\w-]+)[^>]*>", replace, without_controls(markup)))


def without_controls(text: str) -> str:
    return _CONTROL.sub("", text)
