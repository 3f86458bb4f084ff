"""Takes greetings and words of courtesy off a request, and leaves what is asked about whole."""

import re
from collections.abc import Sequence

from coach.text.plain import plain

QUOTES = "\"'「」『』《》 "
_COURTESY = re.compile(r"^(?:请问?|please\b)[\s,]*|(?:(?<![\s,])[\s,]++)?(?:吧|\bplease)$", re.IGNORECASE)
_GREETING = "(?:你好|您好|老师好?|哈喽|嗨|对了|那么?|还有|另外|不好意思|打扰一下|好的|嗯|哦|hi|hello)"
_BRIEFLY = "(?:你?一下|下(?![雨雪班课午周次个车楼面载单棋降来去]))"  # 请问下, but 请问下雨…
_CHINESE_LEAD_IN = re.compile(
    rf"(?:{_GREETING}[,.!:~ ]{{0,3}}){{0,3}}"
    rf"(?:我?想?再?请问(?!候){_BRIEFLY}?|(?:我?想|麻烦)?再?(?:问|请教){_BRIEFLY})[,: ]*"
    r"|(?:(?:老师好?|对了|还有|另外|那么?)[,:!] ?){1,3}",
    re.IGNORECASE,
)
# Before a sentence these are part of it: 不好意思，我迟到了.
_BEFORE_A_WORD = re.compile(
    rf"(?:{_GREETING}[,.!:~ ]{{1,3}}|那(?![个里儿些天么样边时年种就是])|我想(?:知道|问)|你知道|(?:请|能|可以)?告诉我)"
    r"{1,3}([^\W我你您他她了吗的]{2,4})",
    re.IGNORECASE,
)
_THANKS = re.compile(r"[,.?! ]{1,3}(?:谢谢(?:你|老师)?|thanks|thank you)$", re.IGNORECASE)
_ENGLISH_LEAD_IN = (
    r"(?:(?:hi|hello|hey|oh|ok|okay|so|but|and|wait|sorry|thanks|teacher|please|excuse me|by the way|btw"
    r"|(?:i have )?(?:a |one )?(?:quick )?question|(?:can|could|would) you|tell me|explain|do you know"
    r"|i(?: want|'d like| would like) to know|i wonder)\b[ ,.:!]{1,3}){0,5}"
)


def bare(text: str) -> str:
    """Strip a text of case, punctuation and any word of courtesy."""
    return without_courtesy(" ".join(re.findall(r"[\w']+", plain(text).lower())))


def without_courtesy(text: str) -> str:
    """For fixed phrases only: 请 and 吧 are also halves of 请假 and 酒吧."""
    return _COURTESY.sub("", text)


def politely(frame: str) -> str:
    """The expression for an English request, with room for "Sorry, could you…" before it and "please" after."""
    return rf"{_ENGLISH_LEAD_IN}(?:{frame})(?:,? please)?"


def request_frames(*sources: str) -> list[re.Pattern[str]]:
    return [re.compile(f"^(?:{source})", re.IGNORECASE | re.DOTALL) for source in sources]


def match_request(frames: Sequence[re.Pattern[str]], text: str) -> re.Match[str] | None:
    """Match the first frame that fits. A lead-in or thanks is left out, unless it is what is asked: 请问怎么说."""
    lead_in = _CHINESE_LEAD_IN.match(text)
    rest = text[lead_in.end() :] if lead_in else text
    readings = dict.fromkeys((rest, _THANKS.sub("", rest), text))
    return next(filter(None, (frame.fullmatch(reading) for reading in readings for frame in frames)), None)


def word_after_greeting(asked: str) -> str:
    """加班 of 你好，加班. Anything longer comes back as it is."""
    word = _BEFORE_A_WORD.fullmatch(asked)
    return word[1] if word else asked
