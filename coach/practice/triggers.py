"""Recognise phrases that stand for a command when they are the whole message."""

import re
from dataclasses import dataclass

from coach.practice.courtesy import bare, without_courtesy
from coach.practice.to_look_up import meaning_asked, points_back, word_wanted
from coach.practice.to_save import text_to_pick_from, words_to_add
from coach.practice.to_translate import text_to_translate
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
LESSON, WHY, CARRY_ON, TRANSLATE = "lesson", "why-corrected", "carry-on", "translate-text"

_PHRASES = {
    phrase: command
    for command, phrases in {
        HARDER: "挑战我|challenge me",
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


def _level_request(too: str, wanted: str, change: str, too_english: str, wanted_english: str) -> re.Pattern[str]:
    """A complaint, a wish, or one after the other: 太难了，说简单点."""
    complaint = rf"(?:你说[的得]|你的英[语文]|你用的词)?(?:还是|也)?(?:太|有点儿?)(?:{too})了?[啊呀啦哦吧]?"
    wish = (
        r"(?!难点$)(?:请|麻烦)?你?(?:能不能|可不可以|能|可以)?再?(?:[说讲]得?|用|来|换)?再?(?:稍微|更)?"
        rf"(?:(?:{wanted})(?:一?点点?儿?|一?些)(?:的(?:单?词|英[语文]|句子)?)?说?|[来换]点(?:{wanted})的|{change})(?:好|行|可以)?[啊呀啦哦吧吗嘛]?"
    )
    english_complaint = (
        r"(?:your (?:english|words|sentences|questions) (?:is|are) )?(?:still |way |a bit |a little )?"
        rf"too (?:{too_english})(?: for me)?(?: to understand)?"
    )
    english_wish = (
        r"(?:please )?(?:(?:can|could) you )?(?:please )?(?:(?:make it|speak|talk|use) )?(?:a bit |a little )?"
        rf"(?:{wanted_english})(?: words| english| sentences)?"
    )
    complaint, wish = f"(?:{complaint}|{english_complaint})", f"(?:{wish}|{english_wish})"
    return re.compile(f"{complaint}(?: ?{wish})?|{wish}")


_LEVEL_REQUESTS = {
    EASIER: _level_request(
        too="难懂?|复杂",
        wanted="简单|容易",
        change="(?:降低|调低)一?[点下]?难度|难度[调降]?低一?点儿?",
        too_english="hard|difficult|complicated|advanced",
        wanted_english="simpler|easier|more (?:simple|simply|easy)|(?:simple|easy)(?= words| english)",
    ),
    HARDER: _level_request(
        too="简单|容易",
        wanted="难|复杂|高级",
        change="(?:提高|增加|加大|调高|加)一?[点下]?难度|难度[调提]?[高大]一?点儿?",
        too_english="easy|simple",
        wanted_english="harder|more (?:difficult|advanced|challenging)",
    ),
}
_SCORE = re.compile(r"请?(?:打分[:：\s]*(?=[A-Za-z\"“])|score\s*[:：]\s*)(.+)", re.DOTALL | re.IGNORECASE)
_BOOK = re.compile(r"我?[想要]?(?:开始)?背 ?(.{2,20})")
_AMEND = re.compile(r"session #?(\d+)(?:'s)? (\w+)(?: score)? should be (\S+)", re.IGNORECASE)
_LONGEST_ASKED = 1100


def match_trigger(text: str) -> Command | None:
    phrase = bare(text)
    if (command := _PHRASES.get(phrase)) and not (command.name == EXPLAIN and english_words(text)):  # please 什么意思
        return command
    if command := next((level for level, request in _LEVEL_REQUESTS.items() if request.fullmatch(phrase)), None):
        return command
    if (book := _BOOK.fullmatch(phrase)) and (exam := exam_named(book[1])):
        return Command("book", exam.key)
    if score := _SCORE.fullmatch(text):
        return Command("score", score[1].strip())
    if amended := _AMEND.fullmatch(without_courtesy(plain(text).rstrip(".!~ "))):
        return Command("amend", " ".join(amended.groups()))
    if words := words_to_add(text):
        return Command(EXPLAIN) if points_back(words) else Command("add", words)
    if passage := text_to_pick_from(text):
        return Command(PICK, passage)
    asked = plain(text).rstrip(".?!~… ")
    return (_to_translate(asked) or _to_look_up(asked)) if len(asked) <= _LONGEST_ASKED else None


def _to_translate(text: str) -> Command | None:
    if (asked := text_to_translate(text)) is None:
        return None
    if points_back(asked):
        return Command(EXPLAIN)
    if CHINESE.search(asked):
        return Command(SAY, asked)
    # "What is this fruit in English?" is talk, and "How do you say your name in Chinese?" too.
    is_talk = text.isascii() and (bare(text).endswith("english") or asked.lower().startswith("your "))
    return None if is_talk or meaning_asked(text) else Command(TRANSLATE, asked)


def _to_look_up(text: str) -> Command | None:
    if asked := meaning_asked(text):
        if points_back(asked.text):
            return Command(EXPLAIN)
        if CHINESE.search(asked.text):
            return Command(SAY, asked.text)
        return Command(TRANSLATE if asked.is_sentence else "add", asked.text) if english_words(asked.text) else None
    if (wanted := word_wanted(text)) is None:
        return None
    if wanted.may_be_misspelt:
        return Command("add", wanted.word)  # which suggests spellings
    # Both show the card. A phrase often has none, and is then better translated than graded.
    return Command(TRANSLATE if " " in wanted.word else LOOK_UP, wanted.word)
