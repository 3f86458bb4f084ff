"""Finds the English that a question asks to have judged: 'The accident was happened 哪里错了'."""

import re

from coach.text.language import CHINESE, english_part, english_words
from coach.text.plain import plain

_LONGEST_QUESTION = 200
_FEWEST_WORDS, _MOST_QUOTED = 3, 2
# English that is only asked about is most often right, and may be too rare for the checker: "lest he be heard".
_DOUBTS_IT = re.compile(
    r"(?<!没)错|对[吗么不]|不[对行]|行[吗不]|[能以]这?[样么]?[说写]|被.{0,4}(?:划|扣|改|圈|纠正)|有(?:没有|什么|啥)?(?:问题|毛病)"
    r"|\b(?:wrong|(?:in)?correct|mistake|chinglish|(?:is it|is this|is that|is) (?:ok|okay|right|natural)"
    r"|can(?:'t|not)? (?:i |we |you )?(?:say|write))\b",
    re.IGNORECASE,
)
_CHINESE_MARKS = re.compile("[，。：]")
_IN_QUOTES = re.compile(r'"([^"]+)"')
_AMID_CHINESE = re.compile(r"[A-Za-z][A-Za-z0-9',.: -]*[A-Za-z0-9]")
_AFTER_SAY = re.compile(r"\b(?:to|can i|can we) (?:say|write):? (?!that\b)([^?]+)\??$", re.IGNORECASE)
_NOT_ONE_WORDING = re.compile(r"/|\.\.|\b(?:or|vs|sb|sth)\b")


def doubted_quotations(question: str) -> list[str]:
    text = plain(_CHINESE_MARKS.sub("|", question)).strip()  # plain() would make them English marks
    if len(text) > _LONGEST_QUESTION or "_" in text:
        return []
    if CHINESE.search(text):
        quoted = [run for run in _AMID_CHINESE.findall(text) if run in plain(english_part(question))]
    else:
        quoted = _IN_QUOTES.findall(text) or _AFTER_SAY.findall(text)
    quoted = [one.strip() for one in quoted if len(english_words(one)) >= _FEWEST_WORDS]
    for one in quoted:
        text = text.replace(one, "")
    is_judged = _DOUBTS_IT.search(" ".join(text.replace('"', "").split())) and len(quoted) <= _MOST_QUOTED
    return [one for one in quoted if is_judged and not _NOT_ONE_WORDING.search(one)]
