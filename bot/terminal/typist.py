"""Typed lines as Telegram updates."""

import time
from typing import Any

from bot.terminal.request import fresh_id
from bot.terminal.screen import Button, Screen, without_controls

EDIT = ":edit "
_LONGEST_BUTTON_NUMBER = 2


class Typist:
    def __init__(self, screen: Screen, learner_id: int) -> None:
        self._screen = screen
        self._user = {"id": learner_id, "is_bot": False, "first_name": "learner"}
        self._last_message_id = 0

    def update_for(self, line: str) -> dict[str, Any] | None:
        """None if the line needs no answer from the bot."""
        line = without_controls(line).strip()
        is_number = line.isdecimal() and len(line) <= _LONGEST_BUTTON_NUMBER
        if is_number and int(line) in self._screen.numbers():
            return self._press(self._screen.button(int(line)))
        if line.startswith(EDIT) and self._last_message_id:
            edited = self._message(line.removeprefix(EDIT)) | {"edit_date": int(time.time())}
            return {"update_id": fresh_id(), "edited_message": edited}
        if not line:
            return None
        self._last_message_id = fresh_id()
        return {"update_id": fresh_id(), "message": self._message(line)}

    def _press(self, button: Button | None) -> dict[str, Any] | None:
        if button is None:
            self._screen.say("（这个按钮已经没有了）\n")
            return None
        if "callback_data" not in button.fields:
            self._screen.say(button.fields.get("url") or button.fields["copy_text"]["text"])
            return None
        query = {"id": "0", "chat_instance": "0", "from": self._user, "message": button.message}
        return {"update_id": fresh_id(), "callback_query": query | {"data": button.fields["callback_data"]}}

    def _message(self, text: str) -> dict[str, Any]:
        chat = {"id": self._user["id"], "type": "private"}
        return {
            "message_id": self._last_message_id,
            "date": int(time.time()),
            "chat": chat,
            "from": self._user,
            "text": text,
        }
