"""What Telegram refuses in a message."""

import html
import re
from urllib.parse import urlsplit

TAGS = {"b", "strong", "i", "em", "u", "ins", "s", "strike", "del", "a", "code", "pre", "blockquote", "tg-spoiler"}


class Refusal(Exception):
    def __init__(self, description, status=400, **parameters):
        prefix = {400: "Bad Request: ", 403: "Forbidden: ", 409: "Conflict: "}.get(status, "")
        self.status = status
        self.answer = {"ok": False, "error_code": status, "description": prefix + description}
        if parameters:
            self.answer["parameters"] = parameters


def visible_text(text, parse_mode):
    if parse_mode == "HTML":
        text = _without_tags(text)
    elif parse_mode:
        raise Refusal("unsupported parse_mode")
    if not text.strip():
        raise Refusal("message text is empty")
    if len(text) > 4096:
        raise Refusal("message is too long")
    return text


def _without_tags(markup):
    # Stricter than Telegram, which lets a bare & through: here it can only be text that was not escaped.
    if re.search(r"&(?!(?:lt|gt|amp|quot|#\d+|#x[0-9a-f]+);)", markup):
        raise Refusal("can't parse entities: unescaped &")
    unclosed, entities = [], 0
    for closing, name, end in re.findall(r"<(/?)([\w-]*)[^<>]*(>?)", markup):
        if name not in TAGS or not end:
            raise Refusal(f'can\'t parse entities: Unsupported start tag "{name}"')
        if not closing:
            unclosed.append(name)
            entities += 1
        elif not unclosed or unclosed.pop() != name:
            raise Refusal("can't parse entities: Unmatched end tag")
    if unclosed or entities > 100:
        raise Refusal("can't parse entities: Can't find end tag, or too many entities")
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def check_keyboard(markup):
    rows = (markup or {}).get("inline_keyboard", [])
    if sum(map(len, rows)) > 100 or any(len(row) > 8 for row in rows):
        raise Refusal("REPLY_MARKUP_TOO_LONG")
    for button in (button for row in rows for button in row):
        if not button["text"].strip() or len(button) != 2:
            raise Refusal("text buttons are unallowed in the inline keyboard")
        if "callback_data" in button and not 1 <= len(button["callback_data"].encode()) <= 64:
            raise Refusal("BUTTON_DATA_INVALID")
        if "copy_text" in button and not 1 <= len(button["copy_text"]["text"]) <= 256:
            raise Refusal("BUTTON_COPY_TEXT_INVALID")


def check_commands(commands):
    for command in commands:
        if not re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]) or not 1 <= len(command["description"]) <= 256:
            raise Refusal("BOT_COMMAND_INVALID")


def check_inline_answer(results, button=None, **_):
    ids = [result["id"] for result in results]
    if len(ids) > 50 or len(set(ids)) < len(ids) or not all(1 <= len(one.encode()) <= 64 for one in ids):
        raise Refusal("RESULT_ID_INVALID")
    for result in results:
        if not result["title"].strip():
            raise Refusal("ARTICLE_TITLE_EMPTY")
        content = result["input_message_content"]
        visible_text(content["message_text"], content.get("parse_mode"))
    if button and not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", button["start_parameter"]):
        raise Refusal("START_PARAM_INVALID")


def check_quiz(question, options, type="regular", correct_option_ids=(), explanation="", open_period=5, **_):
    if not 1 <= len(question.strip()) <= 300:
        raise Refusal("poll question length must not exceed 300")
    if not 1 <= len(options) <= 12 or not all(1 <= len(option.strip()) <= 100 for option in options):
        raise Refusal("poll options length must not exceed 100")
    if type == "quiz" and not (correct_option_ids and set(correct_option_ids) <= set(range(len(options)))):
        raise Refusal("wrong correct option ID specified")
    if len(explanation) > 200 or explanation.count("\n") > 2:
        raise Refusal("message is too long")
    if not 5 <= open_period <= 2_628_000:
        raise Refusal("invalid open period specified")


def check_webhook(url, secret_token=None, max_connections=40, **_):
    if url and not url.startswith("https://"):
        raise Refusal("bad webhook: An HTTPS URL must be provided for webhook")
    if urlsplit(url).port not in (None, 443, 80, 88, 8443):
        raise Refusal("bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443")
    if secret_token is not None and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret_token):
        raise Refusal("secret token contains unallowed characters")
    if not 1 <= max_connections <= 100:
        raise Refusal("invalid max_connections specified")
