"""Keeps the local model from inventing an answer when learners ask what it knows of them."""

from coach.conversation.intents import content_of
from coach.conversation.wording import pattern
from domain.conversation import ReplyRequest

_DETAIL = r"(?:name|job|age|birthday|hobby|hobbies|major|hometown|favou?rite \w+|(?:\w+ )called)"
_ASKS_ABOUT_SELF = pattern(
    rf"\b(?:(?:what|who|where|when)(?:'s| is| are| was)|you know) my (?:\S+ )?{_DETAIL}\W*$"
    r"|\b(?:where (?:do I (?:live|work|study)|am I from)|how old (?:am I|is my \w+)|who am I)\W*$"
    r"|\bdid I (?:say|tell you)\b(?! (?:it|that|this|something|anything)\b)"
    r"|\byou (?:still )?remember (?:my|(?:what|where|when|who|which|how \w+) (?:I|my))\b"
)
_ADMITS_IT = pattern(r"\b(?:not|never)\b|n[\x27’]t\b")


def asks_about_self(message: str) -> bool:
    return bool(_ASKS_ABOUT_SELF.search(message))


def is_invented(first_sentence: str, request: ReplyRequest) -> bool:
    """Whether a reply opens with an answer about the learner of which they have said no word."""
    if not asks_about_self(request.message) or first_sentence.endswith("?") or _ADMITS_IT.search(first_sentence):
        return False
    told = " ".join([*request.facts, *(exchange.said for exchange in request.history)])
    answer = content_of(first_sentence) - content_of(f"{request.message} name call")
    return bool(answer) and answer.isdisjoint(content_of(told))
