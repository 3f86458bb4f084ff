"""A learner's side of the chat."""

import asyncio
import time


async def eventually(condition, timeout_s=60):
    """The limit only stops a broken test from hanging."""
    deadline = time.monotonic() + timeout_s
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.002)


class Phone:
    """`post` and `tap` only send. `say`, `edit` and `press` also wait, and give the bot's messages in answer."""

    def __init__(self, api, settle, user_id=42, username="li_lei", now=time.time):
        self.now = now
        self.api, self.settle, self.id = api, settle, user_id
        self.user = {"id": user_id, "is_bot": False, "first_name": "Lei", "username": username}
        self.chat = {"id": user_id, "type": "private"}
        self.last_message_id = None

    @property
    def shown(self):
        return [message for message in self.api.shown if message.chat_id == self.id]

    @property
    def texts(self):
        return [message.text for message in self.shown]

    def post(self, text=None, **fields):
        self.last_message_id = next(self.api.ids)
        return self.api.push(message=self._message(text) | fields)

    def tap(self, label, on=None, data=None):
        """The newest button whose label holds `label`."""
        buttons = (
            (message, button)
            for message in ([on] if on else reversed(self.shown))
            for text, button in sorted(message.buttons.items(), key=lambda item: item[0] != label)
            if label in text
        )
        message, button = (on or self.shown[-1], {"callback_data": data}) if data else next(buttons)
        query_id = str(next(self.api.ids))
        self.api.open_queries.add(query_id)
        query = {"id": query_id, "chat_instance": "1", "from": self.user, "message": message.as_json()}
        return self.api.push(callback_query=query | {"data": button["callback_data"]})

    async def say(self, text=None, **fields):
        return await self.after(lambda: self.post(text, **fields))

    async def one(self, text=None, **fields):
        (answer,) = await self.say(text, **fields)
        return answer

    async def send_file(self, content, name, **fields):
        return await self.say(document=self.api.keep_file(content) | {"file_name": name}, **fields)

    async def edit(self, text):
        edited = self._message(text) | {"edit_date": int(self.now())}
        return await self.after(lambda: self.api.push(edited_message=edited))

    async def press(self, label="", on=None, data=None):
        answers = await self.after(lambda: self.tap(label, on, data))
        assert not self.api.open_queries, "the button is still spinning"
        return answers

    async def after(self, act):
        before = len(self.shown)
        act()
        await self.settle()
        return self.shown[before:]

    def _message(self, text):
        message = {"message_id": self.last_message_id, "date": int(self.now()), "chat": self.chat, "from": self.user}
        if text and text.startswith("/"):
            message["entities"] = [{"type": "bot_command", "offset": 0, "length": len(text.split()[0])}]
        return message | ({"text": text} if text else {})
