"""What a message asks of the partner."""

import re
from collections.abc import Sequence

from coach.lexicon.word_levels import lemmas_in
from coach.text.language import sentences
from domain.conversation import Exchange

_A_REQUEST = 10  # words


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source.replace("'", "['’]?"), re.IGNORECASE)


_ORDER = r"(?:^|[.!?,] )(?:(?:please|now|ok|okay|so|then|just),? ){0,2}"  # where an imperative can begin
_ASKS = _pattern(
    r"[?？]|^\W{0,3}(?:what|where|who|why|how|which|(?:do|did|are|can|could|have|would) you)\b(?! an? )"
    rf"|{_ORDER}(?:tell|give|say|suggest|recommend|explain|describe|argue|sum up|remind|help|teach|name|ask|guess)\b"
)
_NO_QUESTIONS = _pattern(
    r"\b(?:stop|quit|don't|do not|no need to) (?:keep )?ask(?:ing)?\b(?! (?:him|her|them|my|for|me (?:why|how)))"
    r"|\b(?:no more|too many|so many|enough|fewer|tired of(?: your| all the)?) questions\b(?! (?:in|on|from|left|to))"
    r"|^no questions\b"
)
_ASK_ME = _pattern(rf"(?:{_ORDER}|\byou (?:can |may |could |please |to )?)(?:ask me|give me (?:\w+ ){{1,4}}question)\b")
_ASK_ME_ANYTHING = _pattern(
    r"\b(?:ask me (?:something|anything|a|another|one more)(?: else| new| questions?)?|change the (?:topic|subject)"
    r"|talk about something else)(?:,? please)?\W{0,5}$"
)
_TELL_ME = _pattern(r"\b(?:tell|know|hear|give|got|another|more)(?: \w+){0,5} (?:jokes?|story|riddle|poem)\b")
_SAY_AGAIN = _pattern(
    r"\bpardon\b|\b(?:say|ask|put) (?:that|it)(?: \w+){0,2} (?:again|way|words|simply|slowly)\b|\b(?:repeat|rephrase)\b"
    r"|\bwhat do you mean\b|\b(?:don't|didn't) (?:understand|catch|get) (?:that|the question|your question|you)\b"
)
_RECALL = _pattern(
    r"\b(?:did i (?:say|tell|mention)|i (?:said|told you|mentioned)|you remember|remind me)\b|\bagain ?[?？]"
)
_GOODBYE = _pattern(
    r"\b(?:bye|goodbye|good night|gotta go|call it a (?:day|night)|talk (?:to you )?(?:later|soon|tomorrow))\b"
    r"|\b(?:see you(?: \w+){0,2}|(?:have to|need to|must) go(?: now)?)\W{0,5}$"
)
_BAD_NEWS = _pattern(
    r"(?<!phone )(?<!battery )\bdied\b|\b(?:passed away|broke up|funeral|cancer|divorced?|lost my job|got fired)\b"
)
# Words that two sentences may share without being about the same thing.
_EMPTY_WORDS = lemmas_in(
    """a an the this that these those there here it its he she him her his they them their we us our you your i me my
    be do have will would can could should may might must not no yes and or but so if because than then as to of in on
    at for from with about by up out off over into after before what where when who whose why how which some any all
    every each other another ever never really very too also just still only even again most more much many few lot
    kind type sort thing something anything nothing everything someone one two three get go come make take give use put
    say tell ask talk know think feel want need like love try see look find keep let mean remember remind help start
    good bad best better big small new old long little favorite favourite usually often always sometimes now today
    yesterday tomorrow last next first time day week month year people way well oh ok okay please sorry thank"""
)


def asks_something(message: str) -> bool:
    """A question, or a request."""
    return bool(_ASKS.search(message))


def asks_to_be_asked(message: str) -> bool:
    return bool(_ASK_ME.search(message)) and not _NO_QUESTIONS.search(message)


def asks_for_any_question(message: str) -> bool:
    """On no subject in particular."""
    return bool(_ASK_ME_ANYTHING.search(message)) and not _NO_QUESTIONS.search(message)


def beside_no_questions(message: str) -> str | None:
    """What else a message says, if one of its sentences only asks for no more questions. None if none does."""
    said = sentences(message)
    rest = [one for one in said if not (_NO_QUESTIONS.search(one) and len(one.split()) <= _A_REQUEST)]
    return " ".join(rest) if len(rest) < len(said) else None


def asks_for_a_tale(message: str) -> bool:
    """A joke or a story, which is longer than other replies and may hold a question that is not one."""
    return bool(_TELL_ME.search(message)) and asks_something(message)


def asks_to_hear_again(message: str) -> bool:
    return bool(_SAY_AGAIN.search(message))


def asks_to_recall(message: str) -> bool:
    """About something that the learner said earlier."""
    return bool(_RECALL.search(message)) and asks_something(message) and not asks_to_hear_again(message)


def says_goodbye(message: str) -> bool:
    return bool(_GOODBYE.search(message)) and not asks_something(message)


def brings_bad_news(message: str) -> bool:
    return bool(_BAD_NEWS.search(message))


def wants_questions(message: str, history: Sequence[Exchange]) -> bool:
    """False for a goodbye, and from "no more questions" until "ask me something"."""
    for said in (message, *(exchange.said for exchange in reversed(history))):
        if _NO_QUESTIONS.search(said):
            return False
        if _ASK_ME.search(said):
            break
    return not says_goodbye(message)


def shared_content(one: str, other: str) -> set[str]:
    """The lemmas that show two texts to be about the same thing."""
    return (lemmas_in(one) & lemmas_in(other)) - _EMPTY_WORDS
