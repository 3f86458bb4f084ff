"""Typed lines as Telegram updates."""

import os
import time
from pathlib import Path
from typing import Any

from bot.terminal.files import TerminalFiles
from bot.terminal.request import fresh_id
from bot.terminal.screen import Button, Screen, without_controls

EDIT, FILE = ":edit ", ":file "
_LONGEST_BUTTON_NUMBER = 2


class Typist:
    def __init__(self, screen: Screen, files: TerminalFiles, learner_id: int) -> None:
        self._screen = screen
        self._files = files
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
        if line.startswith(FILE):
            return self._attach(line.removeprefix(FILE).strip(" '\""))
        return {"update_id": fresh_id(), "message": self._message(line)}

    def _attach(self, name: str) -> dict[str, Any] | None:
        path = Path(os.path.expanduser(name))  # noqa: PTH111  (Path's own raises on an unknown user)
        if not os.path.isfile(path):  # noqa: PTH113  (and on a name that is too long)
            self._screen.say(f"（没有这个文件：{name}）\n")
            return None
        message = self._message("") | self._files.attachment(path)
        del message["text"]
        return {"update_id": fresh_id(), "message": message}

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
