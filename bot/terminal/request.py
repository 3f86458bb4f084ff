"""A Bot API that prints."""

import json
import time
from typing import Any

from telegram.request import BaseRequest, RequestData

from bot.terminal.files import TerminalFiles
from bot.terminal.screen import Screen
from handlers.kit.markup import escape, lines

BOT = {"id": 1, "is_bot": True, "first_name": "陪练", "username": "peilian_terminal_bot"}


def fresh_id() -> int:
    """An id for a message or an update. It outlives the process in the store, so it comes from the clock."""
    return time.time_ns() // 1000


class TerminalRequest(BaseRequest):
    def __init__(self, screen: Screen, files: TerminalFiles) -> None:
        self._screen = screen
        self._files = files

    @property
    def read_timeout(self) -> float | None:
        return None

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        pass

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *args: Any, **kwargs: Any
    ) -> tuple[int, bytes]:
        name, fields = url.rpartition("/")[2], dict(request_data.parameters) if request_data else {}
        if "/file/" in url:
            content = self._files.read(name)
            return (400, b'{"ok": false, "description": "file not found"}') if content is None else (200, content)
        for file_name, upload, _ in request_data.multipart_data.values() if request_data else ():
            saved = self._files.save(file_name, upload if isinstance(upload, bytes) else upload.read())
            fields |= {"text": lines(escape(f"（已存到 {saved}）"), str(fields.get("caption", "")) or None)}
            name, fields["parse_mode"] = "sendMessage", "HTML"
        result = self._call(name, fields)
        return 200, json.dumps({"ok": True, "result": result}).encode()

    def _call(self, name: str, fields: dict[str, Any]) -> Any:
        if name == "getMe":
            return BOT
        if name == "getFile":
            return dict.fromkeys(("file_id", "file_unique_id", "file_path"), fields["file_id"])
        if name == "answerCallbackQuery" and fields.get("text"):
            self._screen.say(f"（{fields['text']}）\n")
        if name not in ("sendMessage", "editMessageText", "editMessageReplyMarkup"):
            return True
        message = {
            "message_id": fields.get("message_id") or fresh_id(),
            "date": int(time.time()),
            "chat": {"id": fields["chat_id"], "type": "private"},
            "from": BOT,
        } | {key: fields[key] for key in ("text", "reply_markup") if key in fields}
        if "text" in fields:
            self._screen.message(message, fields["text"] if fields.get("parse_mode") else escape(fields["text"]))
        else:
            self._screen.keyboard(message)
        return message
