"""A group on the stand-in Bot API, with privacy mode, admins, forum topics and the flood limit."""

import re

from handlers.groups.clock import tick
from tests.support.bot_api import BOT
from tests.support.phone import eventually
from tests.support.telegram_rules import Refusal

ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
CHANNEL = {"id": 136817688, "is_bot": True, "first_name": "Channel", "username": "Channel_Bot"}
US = f"@{BOT['username']}"
TEACHER = 7
_RIGHTS = (
    "can_be_edited is_anonymous can_manage_chat can_delete_messages can_manage_video_chats can_restrict_members "
    "can_promote_members can_change_info can_invite_users can_post_stories can_edit_stories can_delete_stories"
).split()
_PAUSE_S = 6  # between what people do, unless a test posts without waiting


class GroupChat:
    def __init__(self, bot, chat_id=-1001, kind="supergroup", topics=()):
        self.bot, self.api = bot, bot.api
        self.chat = {"id": chat_id, "type": kind, "title": "高二 <3> 班"} | ({"is_forum": True} if topics else {})
        self.topics = set(topics)
        self.admins = {TEACHER}
        self.has_bot = True
        self.former_id = None
        self.sent_at = []
        self.api.groups[chat_id] = self
        self.teacher = self.member(TEACHER, "王老师")

    @property
    def id(self):
        return self.chat["id"]

    @property
    def shown(self):
        return [message for message in self.api.shown if message.chat_id in (self.id, self.former_id)]

    @property
    def polls(self):
        return [message for message in self.shown if message.poll]

    def member(self, user_id=42, name="Lei"):
        return Member(self, {"id": user_id, "is_bot": False, "first_name": name})

    def anonymous_admin(self):
        return Member(self, ANONYMOUS_ADMIN, sender_chat=self.chat)

    def channel(self):
        return Member(self, CHANNEL, sender_chat={"id": -1009, "type": "channel", "title": "News"})

    async def after(self, act):
        before = len(self.shown)
        self.bot.clock.advance(seconds=_PAUSE_S)
        act()
        await self.bot.settle()
        return self.shown[before:]

    async def wait(self, **span):
        """Let time pass and the clock tick. Gives what the bot then sent."""
        before = len(self.shown)
        self.bot.clock.advance(**span)
        await tick(self.bot.runtime.application.bot, self.bot.runtime.coach.result())
        return self.shown[before:]

    async def add_bot(self, by=None):
        self.has_bot = True
        return await self.after(lambda: self._push_membership("left", "member", by or self.teacher))

    async def remove_bot(self):
        self.has_bot = False
        await self.after(lambda: self._push_membership("member", "left", self.teacher))

    async def become_supergroup(self, chat_id, *, announced=True):
        old, self.former_id = self.chat, self.id
        self.chat = old | {"id": chat_id, "type": "supergroup"}
        self.api.groups[chat_id] = self
        if announced:
            await self.teacher.say(chat=old, migrate_to_chat_id=chat_id)
            await self.teacher.say(migrate_from_chat_id=old["id"])

    def delivers(self, message):
        """Under privacy mode: commands, replies to the bot and service messages, but no plain mention."""
        if not self.api.privacy_mode or BOT["id"] in self.admins or not message.keys() & {"text", "document"}:
            return True
        is_reply = message.get("reply_to_message", {}).get("from") == BOT
        return is_reply or bool(re.match(rf"/\w+({US})?(\s|$)", message.get("text", "")))

    def administrators(self):
        users = (BOT if id == BOT["id"] else {"id": id, "is_bot": False, "first_name": "A"} for id in self.admins)
        return [{"status": "administrator", "user": user, **dict.fromkeys(_RIGHTS, False)} for user in users]

    def check_reachable(self, _method, fields):
        if fields["chat_id"] == self.former_id:
            raise Refusal("group chat was upgraded to a supergroup chat", migrate_to_chat_id=self.id)
        if not self.has_bot:
            raise Refusal(f"bot was kicked from the {self.chat['type']} chat", 403)
        if fields.get("message_thread_id") not in (None, *self.topics):
            raise Refusal("message thread not found")

    def count_send(self):
        now = self.bot.clock().timestamp()
        if sum(now - at < 60 for at in self.sent_at) >= 20:
            raise Refusal("Too Many Requests: retry after 30", 429, retry_after=30)
        self.sent_at.append(now)

    def _push_membership(self, old, new, by):
        change = {"chat": self.chat, "from": by.user, "date": int(self.bot.clock().timestamp())}
        statuses = {"old_chat_member": {"status": old, "user": BOT}, "new_chat_member": {"status": new, "user": BOT}}
        self.api.push(my_chat_member=change | statuses)


class Member:
    """`post` and `tap` only send. The others also wait, and give the bot's messages in answer."""

    def __init__(self, group, user, **always):
        self.group, self.api, self.user, self.id = group, group.api, user, user["id"]
        self._always = always
        self.last = None

    def post(self, text=None, *, to=None, topic=None, **fields):
        """`to` is the message that this one replies to: the bot's, or a member's `last`."""
        message = {"message_id": next(self.api.ids), "date": int(self.group.bot.clock().timestamp())}
        message |= {"chat": self.group.chat, "from": self.user, **self._always, **_text("text", "entities", text)}
        if to:
            answered = to if isinstance(to, dict) else to.as_json()
            topic = answered.get("is_topic_message") and answered["message_thread_id"]
            message |= {"reply_to_message": answered, "message_thread_id": answered["message_id"]}
        if topic:
            message |= {"message_thread_id": topic, "is_topic_message": True}
        self.last = message | fields
        if self.group.delivers(self.last):
            self.api.push(message=self.last)

    async def say(self, text=None, **fields):
        return await self.group.after(lambda: self.post(text, **fields))

    async def one(self, text=None, **fields):
        (answer,) = await self.say(text, **fields)
        return answer

    async def send_file(self, content, name, caption=None, **fields):
        document = self.api.keep_file(content) | {"file_name": name}
        return await self.say(document=document, **_text("caption", "caption_entities", caption), **fields)

    async def edit(self, text):
        self.last = self.last | _text("text", "entities", text) | {"edit_date": int(self.group.bot.clock().timestamp())}
        return await self.group.after(lambda: self.api.push(edited_message=self.last))

    def tap(self, label, on, data=None):
        data = data or next(button["callback_data"] for text, button in on.buttons.items() if label in text)
        query = {"id": str(next(self.api.ids)), "chat_instance": "1", "from": self.user, "data": data}
        self.api.open_queries.add(query["id"])
        message = on.as_json() | {"chat": self.group.chat, "date": int(self.group.bot.clock().timestamp())}
        self.api.push(callback_query=query | {"message": message})

    async def press(self, label, on, data=None):
        answers = await self.group.after(lambda: self.tap(label, on, data))
        await eventually(lambda: not self.api.open_queries, 10)
        return answers

    async def vote(self, message, *, rightly=True):
        (right,), options = message.poll["correct_option_ids"], message.poll["options"]
        chosen = right if rightly else (right + 1) % len(options)
        voter = {"voter_chat": self._always["sender_chat"]} if self._always else {"user": self.user}
        answer = {"poll_id": message.poll["id"], "option_ids": [chosen], "option_persistent_ids": [str(chosen)]}
        assert message.poll["is_anonymous"] is False and not message.poll["is_closed"]
        self.api.push(poll_answer=answer | voter)
        await self.group.bot.settle()


def _text(field, entities_field, text):
    if text is None:
        return {}

    def units(part):
        return len(part.encode("utf-16-le")) // 2

    entities = [
        {
            "type": "mention" if found[1] else "bot_command",
            "offset": units(text[: found.start()]),
            "length": len(found[0]),
        }
        for found in re.finditer(r"(?<!\w)(?:(@\w+)|/\w+(?:@\w+)?)", text, re.ASCII)
    ]
    return {field: text, entities_field: entities}
