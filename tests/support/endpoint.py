"""A stand-in OpenAI-compatible endpoint that can be slow, down or wrong, and refuses what providers refuse."""

import json

from tests.support.loopback import Loopback

KEY = "sk-stand-in-secret"
MODERATION_ERRORS = {
    "DeepSeek": {"message": "Content Exists Risk", "code": "invalid_request_error"},
    "Qwen": {"message": "Input data may contain inappropriate content.", "code": "data_inspection_failed"},
}


def edit(wrong, right, reason, category="word_choice", severity="clear", pattern="other"):
    return {
        "wrong": wrong,
        "right": right,
        "reason": reason,
        "category": category,
        "severity": severity,
        "pattern": pattern,
    }


def proofread(corrected, *edits, natural=None):
    return json.dumps({"corrected": corrected, "edits": edits, "natural": natural})


class StandInEndpoint(Loopback):
    def __init__(self):
        self.requests = []
        self.status = 200
        self.hangs = False
        self.before_answering = lambda request: None
        self.models = None  # the names that it knows; None for any
        self.moderates = lambda text: False
        self.moderation_error = MODERATION_ERRORS["DeepSeek"]
        self.error = None  # a status and the error beside it, for every request
        self.thinks_without = None  # the switch, as a name and a value, that keeps it from thinking
        self.raw = None  # a whole body, in place of a completion
        self.finish_reason = "stop"
        self.refuse = lambda request: None  # gives the message of a 400
        self.chat = lambda request: "That sounds nice. What did you do next?"
        self.check = proofread
        self.cards = lambda asked: {"items": []}
        self.translate = lambda asked: {"english": []}

    @property
    def chats(self):
        return [request for request in self.requests if not _is_check(request)]

    def respond(self, request, body):
        if request.path.endswith("/models"):
            return 200, {"object": "list", "data": [{"id": name, "object": "model"} for name in self.models or ()]}
        asked = json.loads(body)
        self.requests.append(asked)
        self.before_answering(asked)
        if self.hangs:
            self.closing.wait(60)
        if request.headers["Authorization"] != f"Bearer {KEY}":
            return 401, {"error": {"message": f"Incorrect key {request.headers['Authorization']}"}}
        if self.status != 200:
            return self.status, {"error": {"message": f"cannot handle {asked['messages'][-1]['content']}"}}
        if self.error:
            return self.error[0], {"error": self.error[1]}
        if any(self.moderates(message["content"]) for message in asked["messages"][1:]):
            return 400, {"error": self.moderation_error}
        if complaint := self._complaint(asked) or self.refuse(asked):
            return 400, {"error": {"message": complaint}}
        if self.raw is not None:
            return 200, self.raw
        content = self._content(asked)
        choice = {"index": 0, "finish_reason": self.finish_reason, "message": {"role": "assistant", "content": content}}
        if self.thinks_without and self.thinks_without not in asked.items():
            choice["message"]["reasoning_content"] = "Let me think."
        return 200, {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]}

    def _complaint(self, request):
        if self.models is not None and request["model"] not in self.models:
            return "Model Not Exist"
        if "max_tokens" in request and "max_completion_tokens" in request:
            return "Setting both caps at the same time is not supported"
        is_json_mode = request.get("response_format") == {"type": "json_object"}
        if is_json_mode and not any("json" in message["content"].lower() for message in request["messages"]):
            return "Prompt must contain the word 'json' in some form"
        return None

    def _content(self, request):
        instructions, last = request["messages"][0]["content"], request["messages"][-1]["content"]
        if _is_check(request):
            return self.check(json.loads(last)["message"])
        for opening, answer in (("You write flash cards", self.cards), ("You translate", self.translate)):
            if instructions.startswith(opening):
                return json.dumps(answer(json.loads(last)))
        return self.chat(request)


def _is_check(request):
    return "proofread" in request["messages"][0]["content"]
