"""Recognise phrases that stand for a command when they are the whole message."""

import re
from dataclasses import dataclass

from coach.text.language import CHINESE, english_words
from coach.text.plain import plain
from domain.exams import exam_named


@dataclass(frozen=True)
class Command:
    name: str
    argument: str = ""


EASIER, HARDER, STOP = Command("level", "easier"), Command("level", "harder"), Command("stop")
# Nobody can type these after a slash.
EXPLAIN, SAY, PICK, LOOK_UP, CANCEL = "explain-that", "say-in-english", "pick-words", "look-up", "call-off"
LESSON, WHY, TRANSLATE = "lesson", "why-corrected", "translate-text"

_PHRASES = {
    phrase: command
    for command, phrases in {
        EASIER: "太难了|太难|简单点|简单一点|再简单点|再简单一点|too hard|simpler",
        HARDER: "难一点|再难一点|太简单了|挑战我|harder|challenge me",
        Command("review"): "复习|开始复习|考考我|quiz me|review english|what words should i review today",
        Command("daily"): "单词复习|review vocabulary|review words",
        Command("book"): "背单词|背词书|词书|我想背单词|我要背单词|开始背单词",
        Command("words"): "看看我存了什么|list my vocabulary",
        Command("summary"): "今天总结|今日总结",
        Command("stats"): "复习统计|我学了多少了|progress|dashboard",
        Command("speak"): "口语练习|口语训练",
        Command("listen"): "听写|开始听写|练听写|练听力|听力练习",
        Command("shadow"): "跟读|开始跟读|练跟读|练发音|发音练习",
        Command("mock"): "模考|口语模考|雅思口语模考",
        Command("essay"): "批改作文|作文批改|帮我改作文|帮我批改作文|改作文|写作文|练作文|练写作|写作练习",
        Command("translate"): "翻译练习|练翻译|汉译英|中译英",
        Command("trend"): "看趋势|show the trend",
        Command(EXPLAIN): "什么意思|啥意思|是什么意思|看不懂|没看懂|翻译|翻译一下|帮我翻译|帮我翻译一下|说中文",
    }.items()
    for phrase in phrases.split("|")
}
_WHY = re.compile(
    r"(?:为什么|为啥)(?:要?这[么样]改|错了?|不对)?[啊呀呢]?|(?:详细|再)?(?:讲讲|讲一下|解释一下)|"
    r"(?:but )?why(?: is (?:it|that|this) wrong)?"
)
_COURTESY = re.compile(r"^(?:请问?|please\b)[\s,]*|(?:(?<![\s,])[\s,]++)?(?:吧|\bplease)$", re.IGNORECASE)
_QUOTES = "\"'「」『』《》 "
_SCORE = re.compile(r"请?(?:打分[:：\s]*(?=[A-Za-z\"“])|score\s*[:：]\s*)(.+)", re.DOTALL | re.IGNORECASE)
_PICK = re.compile(
    r"(?:请?帮我)?[挑找]?(?:一下|出)?(?:这段话?的|里面的|其中的)?生词[:：]?"
    r"|(?:please )?help me learn the hard words[:.]?",
    re.I,
)
_BOOK = re.compile(r"我?[想要]?(?:开始)?背 ?(.{2,20})")
_AMEND = re.compile(r"session #?(\d+)(?:'s)? (\w+)(?: score)? should be (\S+)", re.IGNORECASE)
_QUOTED_AFTER_HEARD = re.compile(r"""i heard some(?:one|body) say[,:]? ["']([^"]+?)["'](?!\w).*""", re.IGNORECASE)
_HOW_SAID = r"(?:应?该)?(?:怎么|如何|咋)(?:说|讲|表达|写|翻译?)[啊呀呢]?"
_LANGUAGE = "(?:英[语文]|中文|汉语)"
# Either way round: the text's own language decides.
_TO_TRANSLATE = [
    re.compile(pattern, re.IGNORECASE | re.DOTALL)
    for pattern in [
        rf"(?:帮我)?(?:把|将)?(.+?)(?:这句话?)?翻译?[成为]{_LANGUAGE}",
        rf"(.+?)(?:这句话|这个词)?(?:(?:用|的|在)?{_LANGUAGE}[里中]?{_HOW_SAID}|的{_LANGUAGE}(?:是(?:什么|啥))?(?<=[么啥]))",
        rf"(?:(?:怎么|如何)用{_LANGUAGE}(?:说|表达)|用?{_LANGUAGE}{_HOW_SAID})(.+)",
        rf"(?:帮我)?翻译(?:一下|下|[成为]{_LANGUAGE}|(?=[:\sa-z\"「]))(.+)",
        r"(.+?)(?:怎么翻译|(?<!你|他|她|该)怎么说)[啊呀呢]?",
        r"(?:how (?:do (?:you|i)|to|can i) say|what(?:'?s| is)) (.+) in (?:english|chinese)",
        r"how (?:do (?:you|i)|to|can i) say ((?=.*[\u3400-\u9fff]).+)",
        r"(?:can you )?translate(?: this)?(?: (?:in)?to (?:english|chinese))?:(.+)",
        r"(?:can you )?translate (.+) (?:in)?to (?:english|chinese)",
    ]
]
_MEANING_IN_CHINESE = re.compile(r"(.+?)(?:这句话?)?是?(?:什么|啥)意思[啊呀]?", re.DOTALL)
_ABOUT_A_TERM = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in [
        r"what does (?:the (?:word|phrase) )?(.+) mean",
        r"what(?:'?s| is) the meaning of (?:the (?:word|phrase) )?(?!life$)(.+)",
        r"i (?:don'?t|do not) know the (?:word|phrase) (.+)",
        r"i heard some(?:one|body) say[,:]? ([^,.?!]+?)(?: today| yesterday)?(?:[,.] *what does (?:it|that) mean)?",
        r"add (.+) to my (?:vocab|vocabulary|word list)",
    ]
]
_POINTING = frozenset({"this", "that", "it", "这", "那", "这个", "那个", "这句", "这句话", "你说的"})
# "What does your name mean?" and "I heard someone say he was ill" are talk, not look-ups.
_OPENS_TALK = frozenset("your my his her our their this that i you he she it we they there".split())
_LONGEST_TERM_WORDS = 6
_LONGEST_ASKED = 1100
_FEWEST_WORDS_TO_PICK_FROM = 4


def bare(text: str) -> str:
    """Strip a text of case, punctuation and any word of courtesy."""
    return _COURTESY.sub("", " ".join(re.findall(r"[\w']+", plain(text).lower())))


def asks_why(text: str) -> bool:
    """Whether the text asks why. Just after a correction, that acts as the 为什么 button."""
    return bool(_WHY.fullmatch(bare(text)))


def match_trigger(text: str) -> Command | None:
    if command := _PHRASES.get(bare(text)):
        return command
    if (book := _BOOK.fullmatch(bare(text))) and (exam := exam_named(book[1])):
        return Command("book", exam.key)
    if score := _SCORE.fullmatch(text):
        return Command("score", score[1].strip())
    if amended := _AMEND.fullmatch(_COURTESY.sub("", plain(text).rstrip(".!~ "))):
        return Command("amend", " ".join(amended.groups()))
    if added := re.fullmatch(r"请?添加[:：\s]*([A-Za-z].*)", text, re.DOTALL):
        return Command("add", added[1])
    if _PICK.search(text) and len(english_words(rest := _PICK.sub("", text).strip())) >= _FEWEST_WORDS_TO_PICK_FROM:
        return Command(PICK, rest)
    asked = _COURTESY.sub("", plain(text).rstrip(".?!~… "))
    return (_to_translate(asked) or _about_a_term(asked)) if len(asked) <= _LONGEST_ASKED else None


def _to_translate(text: str) -> Command | None:
    match = next(filter(None, (pattern.fullmatch(text) for pattern in _TO_TRANSLATE)), None)
    if match is None or not (asked := match[1].strip(f"{_QUOTES},:\n")):
        return None
    if asked.lower() in _POINTING:
        return Command(EXPLAIN)
    if CHINESE.search(asked):
        return Command(SAY, asked)
    # "What is this fruit in English?" is talk, and "How do you say your name in Chinese?" too.
    is_talk = text.isascii() and (text.lower().endswith("english") or asked.lower().startswith("your "))
    return None if is_talk else Command(TRANSLATE, asked)


def _about_a_term(text: str) -> Command | None:
    if heard := _QUOTED_AFTER_HEARD.fullmatch(text):
        return Command("add", heard[1].strip(",. "))
    patterns = (_MEANING_IN_CHINESE, *_ABOUT_A_TERM)
    match = next(filter(None, (pattern.fullmatch(text) for pattern in patterns)), None)
    if match is None:
        return None
    term = match[1].strip(_QUOTES)
    words = english_words(term)
    if term.lower() in _POINTING:
        return Command(EXPLAIN)
    is_quoted = term != match[1].strip()
    is_sentence = len(words) > _LONGEST_TERM_WORDS or (len(words) > 1 and words[0].lower() in _OPENS_TALK)
    if is_sentence:
        is_meant = is_quoted or (match.re is _MEANING_IN_CHINESE and not CHINESE.search(term))
        return Command("add" if text.lower().startswith("add ") else TRANSLATE, term) if is_meant else None
    return Command("add", term) if words else None
