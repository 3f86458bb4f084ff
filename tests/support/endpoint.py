"""A stand-in OpenAI-compatible endpoint that can be slow, down or wrong."""

import json

from tests.support.loopback import Loopback

KEY = "sk-stand-in-secret"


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
        asked = json.loads(body)
        self.requests.append(asked)
        if self.hangs:
            self.closing.wait(60)
        if request.headers["Authorization"] != f"Bearer {KEY}":
            return 401, {"error": {"message": f"Incorrect key {request.headers['Authorization']}"}}
        if self.status != 200:
            return self.status, {"error": {"message": f"cannot handle {asked['messages'][-1]['content']}"}}
        if complaint := self.refuse(asked):
            return 400, {"error": {"message": complaint}}
        if self.raw is not None:
            return 200, self.raw
        content = self._content(asked)
        choice = {"index": 0, "finish_reason": self.finish_reason, "message": {"role": "assistant", "content": content}}
        return 200, {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]}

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
