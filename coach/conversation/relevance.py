"""Whether a comment or a question fits this point of the conversation."""

import re
from collections.abc import Sequence

from coach.lexicon.word_levels import lemmas_in
from domain.conversation import Exchange

UNUSABLE = 10

_FUNCTION_WORDS = lemmas_in(
    """a an the this that these those there here it its he she him her his they them their we us our you your i me my
    be do have will would can could should may might not no yes and or but so if because than then as to of in on at
    for from with about by up out what where when who why how which some any ever really very too also just most much
    many kind type sort thing one get oh usually"""
)
_GREETINGS = lemmas_in("hi hello hey bye goodbye good morning afternoon evening night see later")
_POINTS_BACK = re.compile(r"\b(?:it|that|there|they|them|their|he|she|him|her|his|one|this|those|else|next)\b", re.I)
_ASKS_FOR_DETAIL = re.compile(r"\b(?:what|where|when|who|why|how|which)\b", re.I)
_NUMBER = r"(?:\d+|a few|an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty|many|several)"
_UNIT = r"(?:minute|hour|day|night|week|month|year)s?"
# A question, and what in the learner's message has answered it already.
_ANSWERED_BY = [
    (re.compile(question), re.compile(answer))
    for question, answer in (
        (r"^How long\b", rf"(?i)\b(?:for|took|takes|spent) (?:\w+ )?{_NUMBER} {_UNIT}|\bsince\b|{_UNIT} ago"),
        (r"^How often\b", r"(?i)\b(?:every \w+|once a|twice a|times a)\b"),
        (r"^How old\b", r"(?i)\b(?:years?|months?)[ -]old\b"),
        (r"^How much .*\b(?:cost|pay|was)\b", r"(?i)\b(?:yuan|dollars?|rmb)\b"),
        (r"^When (?:did|was|is|will|are)\b", rf"(?i)\b(?:yesterday|tomorrow|tonight|(?:last|next) \w+|{_UNIT} ago)\b"),
        (r"^What time\b", rf"(?i)\bat {_NUMBER}\b(?! [a-z]{{3}})"),
        (r"^Why\b|^What (?:made|makes)\b", r"(?i)\bbecause\b"),
        (r"^Who .*\bwith\?", r"(?i)\bwith (?:my|a friend|some friends)\b|\balone\b"),
        (r"^Where (?:\w+ ){1,2}(?:go|going|live|from|travel|move)\?", r"\b(?:to|in|from) [A-Z]"),
        (r"^How (?:would|do) you like .* (?:cooked|done)\?", r"(?i)\b(?:medium|rare|well[ -]done)\b"),
        (r"^(?:How|What)(?:'s| is) the weather\b", r"(?i)\b(?:raining|snowing|sunny|cloudy|windy)\b"),
        (r"\bname\?", r"(?i)\b(?:name is|named|call (?:him|her|it))\b"),
    )
]
_EMPTY_QUESTION = re.compile(
    r"\banything (?:else|I can do)\b|\bI (?:help|assist) you\b|\blike to (?:know|talk|discuss|hear)\b"
    r"|\bon your mind\b|\bknow (?:more|anything)\b|^did you know\b|^do you want to (?:know|hear)\b"
    r"|\bany (?:other |more )?questions\b|^what do you think\?|\b(?:like|want) me to\b|\bour conversation\b"
    r"|^how (?:are you looking forward|do you think you'll be)\b|\bplans for the future\b",
    re.I,
)
_HANDS_BACK = re.compile(r"^(?:how|what) about you(?:rself)?\?|^do you\?", re.I)
_BAD_NEWS = re.compile(
    r"(?<!phone )(?<!battery )\bdied\b|\b(?:passed away|broke up|funeral|cancer|divorced?|lost my job|got fired)\b",
    re.I,
)
# The coach has no body, no past and no family, and meets nobody.
_INVENTED_LIFE = re.compile(
    r"\bI(?:'ve| have) (?!heard|to\b|no idea)|\bI (?:\w+ly |just |also |once |always |often |never )?"
    r"(?:went|was|had|did|saw|got|used|tried|visited|remember|watched|played|live|work|go|spent|ate|took|bought|made|read|met|grew)\b"
    r"|\b[Mm]y (?!favou?rite|pleasure|goodness|advice|guess)|\b[Mm]ine\b|\bI'm (?:going|planning|from|also)\b"
    r"|\b[Yy]ou (?:told me|mentioned)\b|\b(?:with|join|show|send|teach|to) me\b|\b[Cc]an I\b"
    r"|\b[Ww]e (?:go|meet|went|had|spent)\b|\b(?:[Hh]ow about|[Ss]hall|[Ww]hy don't) we\b|\b[Ll]et's (?!see|talk)"
)
_DODGE = re.compile(r"\b(?:great|good|tough|hard|interesting|difficult|fun|big|tricky) (?:question|one)\b", re.I)
_TROUBLE = re.compile(
    r"\b(?:hurts?|lost|lose|failed|broke|broken|sick|ill|tired|sad|angry|worried|afraid|scared|lonely|stress\w*|upset|pain"
    r"|missed|terrible|awful|stolen|cried|argued|fever|headache|can only|can't|couldn't|don't have)\b",
    re.I,
)
_SILVER_LINING = re.compile(r"\b(?:but|finally|luckily|anymore|wait|stop|weight|kilos?|believe)\b", re.I)
_CHEER = re.compile(
    r"\b(?:great|awesome|amazing|wonderful|fantastic|cool|fun|exciting|congrat\w+|good (?:to|for you))\b", re.I
)
_MORBID = re.compile(r"\b(?:alive|dead|died?|pass(?:ed)? away)\b", re.I)


def asks_something(message: str) -> bool:
    return (
        "?" in message
        or "？" in message
        or bool(
            re.match(
                r"\W*(?:what|where|who|why|how|which|(?:do|did|are|can|could|have|would) you)\b(?! an? )", message, re.I
            )
        )
    )


def asks_for_advice(message: str) -> bool:
    return bool(re.search(r"\b(?:should I|how (?:can|do) I|what can I|any (?:advice|tips|ideas))\b", message, re.I))


def brings_bad_news(message: str) -> bool:
    return bool(_BAD_NEWS.search(message))


def comment_penalty(comment: str, message: str, history: Sequence[Exchange], *, role_play: bool) -> int:
    """0 for a good comment, up to UNUSABLE."""
    if comment.endswith("?") or (not role_play and _INVENTED_LIFE.search(comment)):
        return UNUSABLE
    said = " ".join([*(exchange.said for exchange in history), message]).lower()
    if len(comment.split()) > 3 and comment.lower().strip(".!") in said:
        return UNUSABLE
    cheers_at_trouble = _CHEER.search(comment) and _TROUBLE.search(message) and not _SILVER_LINING.search(message)
    if (cheers_at_trouble and not role_play) or (asks_something(message) and _DODGE.search(comment)):
        return 5
    echoes = bool(content := _content(comment) - _GREETINGS) and content <= _content(message)
    if echoes and not role_play and not asks_something(message):
        return 2
    return 2 if any(comment[:-1] in exchange.reply for exchange in history[-6:]) else 0


def question_penalty(question: str, message: str, history: Sequence[Exchange], *, role_play: bool) -> int:
    """0 for a good question, up to UNUSABLE."""
    if not question.endswith("?") or was_asked(question, history[-1:] if _HANDS_BACK.match(question) else history):
        return UNUSABLE
    if _HANDS_BACK.match(question):
        turned_back = _HANDS_BACK.search(re.split(r"[.!] ", message)[-1]) or "and you" in message.lower()
        misfits = question.lower().startswith("do") and not re.search(r"(?:^|[.!,] )do you\b", message, re.I)
        return 0 if asks_something(message) and "you" in message.lower() and not (turned_back or misfits) else UNUSABLE
    if not role_play and (_INVENTED_LIFE.search(question) or _EMPTY_QUESTION.search(question)):
        return UNUSABLE
    if not role_play and _MORBID.search(question) and not _MORBID.search(message):
        return UNUSABLE
    if role_play and "anything else" in question:  # in its place once the scene has run its course
        return UNUSABLE if any("anything else" in exchange.reply for exchange in history[-2:]) else 2
    if asks_something(message) and re.match(r"How did you (?:know|find out|guess)\b", question):
        return UNUSABLE
    if _was_answered(question, message, history):
        return UNUSABLE
    recent = " ".join([*(f"{exchange.said} {exchange.reply}" for exchange in history[-1:]), message])
    on_topic = role_play or _POINTS_BACK.search(question) or _content(question) & _content(recent)
    return 0 if on_topic or _ASKS_FOR_DETAIL.match(question) else 1


def shared_content(one: str, other: str) -> set[str]:
    return _content(one) & _content(other)


def was_asked(question: str, history: Sequence[Exchange]) -> bool:
    earlier = [asked.strip() for exchange in history for asked in re.findall(r"[^.!?]+\?", exchange.reply)]
    return any(_same_question(question, asked) for asked in earlier)


def _same_question(one: str, other: str) -> bool:
    if one.lower() == other.lower():
        return True
    if _question_word(one) != _question_word(other):
        return False
    first, second = _content(one), _content(other)
    return bool(first) and len(first & second) / len(first | second) > 0.6


def _was_answered(question: str, message: str, history: Sequence[Exchange]) -> bool:
    if any(asks.search(question) and answer.search(message) for asks, answer in _ANSWERED_BY):
        return True
    content = _content(question)
    if not content:
        return False
    if asks_something(message):  # only a question about the coach can be asked back
        return content == _content(message) and not re.search(r"\byour?\b", message, re.I)
    # "I like tea." leaves nothing for "Do you like tea?" or "What do you like?", but does for "Why do you like tea?"
    adds_nothing = _question_word(question) in ("", "what") and not re.search(r"\b(?:kind|type|sort|about)\b", question)
    said = [message, *(exchange.said for exchange in history)]
    return adds_nothing and any(content <= _content(text) for text in (said if len(content) > 1 else said[:1]))


def _question_word(question: str) -> str:
    found = _ASKS_FOR_DETAIL.search(question)
    return found[0].lower().replace("which", "what") if found else ""


def _content(text: str) -> set[str]:
    return lemmas_in(text) - _FUNCTION_WORDS
