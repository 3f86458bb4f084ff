"""A stand-in Bot API that refuses what Telegram refuses."""

import itertools
import json
import threading
import time
from dataclasses import dataclass
from email import message_from_bytes
from email.policy import HTTP
from urllib.parse import parse_qsl

from tests.support.loopback import Loopback
from tests.support.telegram_rules import (
    Refusal,
    check_commands,
    check_inline_answer,
    check_keyboard,
    check_quiz,
    check_webhook,
    visible_text,
)

TOKEN = "123456:stand-in-secret_TOKEN"
BOT = {"id": 123456, "is_bot": True, "first_name": "陪练", "username": "peilian_test_bot"}
_JSON_FIELDS = (
    "chat_id user_id message_id message_thread_id offset timeout reply_markup reply_parameters commands scope "
    "allowed_updates max_connections options correct_option_ids is_anonymous open_period "
    "results button cache_time is_personal"
).split()
_NO_FAULT_OF_OURS = ("not modified", "too old", "user not found", "can't be stopped")


@dataclass
class Sent:
    """A message of the bot's, as it stands now."""

    id: int
    chat_id: int
    html: str
    text: str
    markup: dict | None
    file: tuple[str, str, bytes] | None = None  # photo, document or voice; its name; its content
    thread_id: int | None = None
    reply_to: int | None = None
    poll: dict | None = None

    @property
    def buttons(self):
        return {button["text"]: button for row in (self.markup or {}).get("inline_keyboard", []) for button in row}

    def as_json(self):
        chat = {"id": self.chat_id, "type": "private" if self.chat_id > 0 else "supergroup"}
        message = {"message_id": self.id, "date": int(time.time()), "chat": chat, "from": BOT}
        message |= {"poll": self.poll} if self.poll else {"text": self.text}
        message |= {"message_thread_id": self.thread_id, "is_topic_message": True} if self.thread_id else {}
        return message | ({"reply_markup": self.markup} if self.markup else {})


class BotApi(Loopback):
    def __init__(self):
        self.ids = itertools.count(1000)
        self.unconfirmed = []
        self.shown = []  # each message when sent, and again when its text is edited
        self.toasts = []
        self.drafts = []
        self.calls = []
        self.refused = []  # for breaking Telegram's rules; every test ends with none
        self.faults = {}  # method → refusals or callables, one for each coming call
        self.members = {}  # (group, user) → status
        self.usernames = {}
        self.blocked_by = set()
        self.groups = {}  # chat id → GroupChat
        self.privacy_mode = True
        self.commands = []  # in private chats
        self.menus = {}  # by the type of their scope
        self.description = self.short_description = ""
        self.inline_answers = {}  # by the query's id
        self.webhook = None  # the fields of setWebhook
        self.allowed_updates = None
        self.open_queries = set()
        self.files = {}
        self._arrived = threading.Condition()

    def push(self, **content):
        update = {"update_id": next(self.ids), **content}
        if sender := (content.get("message") or {}).get("from"):
            self.usernames[sender["id"]] = sender.get("username")
        self.resend(update)
        return update

    def resend(self, update):
        with self._arrived:
            self.unconfirmed.append(update)
            self._arrived.notify_all()

    def keep_file(self, content):
        """The fields that every kind of attachment has."""
        file_id = f"file{next(self.ids)}"
        self.files[file_id] = content
        return {"file_id": file_id, "file_unique_id": file_id, "file_size": len(content)}

    def respond(self, request, body):
        token, _, method = request.path.rpartition("/bot")[2].rpartition("/")
        if request.path.startswith("/file/"):
            return 200, self.files[method]
        fields = {key: json.loads(value) if key in _JSON_FIELDS else value for key, value in _form(request, body)}
        try:
            if token.replace("%3A", ":") != TOKEN:
                raise Refusal("Unauthorized", 401)
            self.calls.append(method)
            if self.faults.get(method):
                fault = self.faults[method].pop(0)
                if isinstance(fault, Refusal):
                    raise fault
                fault()
            if fields.get("chat_id") in self.blocked_by:
                raise Refusal("bot was blocked by the user", 403)
            if group := self.groups.get(fields.get("chat_id")):
                group.check_reachable(method, fields)
        except Refusal as refusal:
            return refusal.status, refusal.answer
        try:
            return 200, {"ok": True, "result": getattr(self, method)(**fields)}
        except Refusal as refusal:
            if not any(harmless in refusal.answer["description"] for harmless in _NO_FAULT_OF_OURS):
                self.refused.append((method, refusal.answer["description"]))
            return refusal.status, refusal.answer

    def getMe(self):
        return BOT | {"can_join_groups": True, "can_read_all_group_messages": not self.privacy_mode}

    def setWebhook(self, url, **fields):
        check_webhook(url, **fields)
        self.webhook = {"url": url, **fields} if url else None
        self.allowed_updates = fields.get("allowed_updates", self.allowed_updates)
        return True

    def getWebhookInfo(self):
        url = self.webhook["url"] if self.webhook else ""
        return {"url": url, "has_custom_certificate": False, "pending_update_count": len(self.unconfirmed)}

    def deleteWebhook(self, **_):
        self.webhook = None
        return True

    def getUpdates(self, offset=0, timeout=0, allowed_updates=None, **_):
        if self.webhook:
            raise Refusal("can't use getUpdates method while webhook is active", 409)
        self.allowed_updates = allowed_updates
        with self._arrived:
            self.unconfirmed = [update for update in self.unconfirmed if update["update_id"] >= offset]
            if not self.unconfirmed:
                self._arrived.wait(min(timeout, 0.5))
            return self.unconfirmed[:100]

    def setMyCommands(self, commands, scope=None, **_):
        check_commands(commands)
        kind = scope["type"] if scope else "default"
        self.menus[kind] = commands
        if kind in ("default", "all_private_chats"):
            self.commands = commands
        return True

    def getMyDescription(self):
        return {"description": self.description}

    def getMyShortDescription(self):
        return {"short_description": self.short_description}

    def setMyDescription(self, description):
        if len(description) > 512:
            raise Refusal("BOT_DESC_INVALID")
        self.description = description
        return True

    def setMyShortDescription(self, short_description):
        if len(short_description) > 120:
            raise Refusal("BOT_SHARETEXT_INVALID")
        self.short_description = short_description
        return True

    def answerInlineQuery(self, inline_query_id, results, **fields):
        check_inline_answer(results, **fields)
        self.inline_answers[inline_query_id] = {"results": results, **fields}
        return True

    def sendChatAction(self, chat_id, action, **_):
        self._count(chat_id)
        return True

    def sendMessageDraft(self, chat_id, draft_id, text, **_):
        assert chat_id > 0 and draft_id
        self._count(chat_id)
        self.drafts.append((chat_id, draft_id, text))
        return True

    def getChatMember(self, chat_id, user_id):
        user = {"id": user_id, "is_bot": False, "first_name": "Li"}
        group = self.groups.get(chat_id)
        if group and user_id == BOT["id"]:
            admins = [admin for admin in group.administrators() if admin["user"] == BOT]
            return admins[0] if admins else {"status": "member", "user": BOT}
        if group and BOT["id"] not in group.admins and (chat_id, user_id) not in self.members:
            raise Refusal("user not found")  # only an admin is sure to be told
        return {"status": self.members.get((chat_id, user_id), "left"), "user": user}

    def getChat(self, chat_id):
        gifts = ("unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription", "gifts_from_channels")
        chat = {"id": chat_id, "type": "private", "accent_color_id": 0, "max_reaction_count": 1}
        return chat | {"username": self.usernames.get(chat_id), "accepted_gift_types": dict.fromkeys(gifts, False)}

    def leaveChat(self, chat_id):
        self.groups[chat_id].has_bot = False
        return True

    def getChatAdministrators(self, chat_id):
        return self.groups[chat_id].administrators()

    def sendMessage(self, chat_id, text, parse_mode=None, reply_markup=None, **fields):
        return self._show(Sent(next(self.ids), chat_id, text, visible_text(text, parse_mode), reply_markup), **fields)

    def sendPoll(self, chat_id, question, options, reply_markup=None, message_thread_id=None, **fields):
        texts = [option["text"] for option in options]
        check_quiz(question, texts, **fields)
        poll = {
            "id": str(next(self.ids)),
            "question": question,
            "options": [{"persistent_id": str(at), "text": text, "voter_count": 0} for at, text in enumerate(texts)],
            "total_voter_count": 0,
            "is_anonymous": True,
            **dict.fromkeys(("is_closed", "allows_multiple_answers", "allows_revoting", "members_only"), False),
            **fields,
        }
        text = "\n".join([question, *texts, fields.get("explanation", "")])
        return self._show(Sent(next(self.ids), chat_id, text, text, reply_markup, poll=poll), message_thread_id)

    def stopPoll(self, chat_id, message_id):
        self._count(chat_id)
        poll = next((sent.poll for sent in self.shown if (sent.chat_id, sent.id) == (chat_id, message_id)), None)
        if poll is None:
            raise Refusal("message with poll to stop not found")
        if poll["is_closed"]:
            raise Refusal("poll can't be stopped")
        poll["is_closed"] = True
        return poll

    def sendPhoto(self, chat_id, photo, **fields):
        return self._send_file(chat_id, "photo", photo, 10, **fields)

    def sendDocument(self, chat_id, document, **fields):
        return self._send_file(chat_id, "document", document, 50, **fields)

    def sendVoice(self, chat_id, voice, **fields):
        return self._send_file(chat_id, "voice", voice, 50, **fields)

    def getFile(self, file_id):
        if len(self.files[file_id]) > 20 * 2**20:
            raise Refusal("file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": file_id}

    def editMessageText(self, chat_id, message_id, text, parse_mode=None, reply_markup=None, **_):
        message = self._editable(chat_id, message_id, text, reply_markup)
        message.text, message.html, message.markup = visible_text(text, parse_mode), text, reply_markup
        self.shown.append(message)
        return message.as_json()

    def editMessageReplyMarkup(self, chat_id, message_id, reply_markup=None):
        message = self._editable(chat_id, message_id, None, reply_markup)
        message.markup = reply_markup
        return message.as_json()

    def answerCallbackQuery(self, callback_query_id, text=None, **_):
        if callback_query_id not in self.open_queries:
            raise Refusal("query is too old and response timeout expired or query ID is invalid")
        if text and len(text) > 200:
            raise Refusal("MESSAGE_TOO_LONG")
        self.open_queries.remove(callback_query_id)
        self.toasts += [text] if text else []
        return True

    def _send_file(self, chat_id, kind, upload, most_megabytes, caption="", parse_mode=None, reply_markup=None, **to):
        name, content = upload
        text = caption and visible_text(caption, parse_mode)
        if len(text) > 1024:
            raise Refusal("message caption is too long")
        if not 0 < len(content) <= most_megabytes * 2**20:
            raise Refusal("file is empty or too big")
        return self._show(Sent(next(self.ids), chat_id, caption, text, reply_markup, (kind, name, content)), **to)

    def _show(self, message, message_thread_id=None, reply_parameters=None, **_):
        check_keyboard(message.markup)
        self._count(message.chat_id)
        message.thread_id, message.reply_to = message_thread_id, (reply_parameters or {}).get("message_id")
        self.shown.append(message)
        return message.as_json()

    def _count(self, chat_id):
        if group := self.groups.get(chat_id):
            group.count_send()

    def _editable(self, chat_id, message_id, text, markup):
        check_keyboard(markup)
        self._count(chat_id)
        message = next((sent for sent in self.shown if (sent.chat_id, sent.id) == (chat_id, message_id)), None)
        if message is None:
            raise Refusal("message to edit not found")
        if text in (None, message.html) and markup == message.markup:
            raise Refusal("message is not modified: specified new message content and reply markup are the same")
        return message


def _form(request, body):
    """Names and values. An upload's value is its file name and content."""
    content_type = request.headers.get("Content-Type", "")
    if not content_type.startswith("multipart/"):
        return parse_qsl(body.decode())
    form = message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body, policy=HTTP)
    parts = [(part.get_param("name", header="content-disposition"), part) for part in form.iter_parts()]
    return [
        (name, (part.get_filename(), content) if part.get_filename() else content.decode())
        for name, part in parts
        for content in [part.get_payload(decode=True)]
    ]
