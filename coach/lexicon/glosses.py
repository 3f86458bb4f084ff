"""Splitting a dictionary's text into single Chinese glosses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coach.text.language import CHINESE

_PARTS_OF_SPEECH = {
    **dict.fromkeys(("n", "pl"), "n"),
    **dict.fromkeys(("v", "vt", "vi", "aux", "vbl"), "v"),
    **dict.fromkeys(("a", "adj"), "adj"),
    **dict.fromkeys(("ad", "adv"), "adv"),
    "prep": "prep",
    "conj": "conj",
}
_LABELS = re.compile(r"\s*(?:([a-z]+)\.\s*(?:&\s*)?(?:[a-z]+\.\s*)?)?(\[[^\]]*\])?")
_ASIDE = re.compile(r"[(（][^()（）]*[)）]|\[[^\[\]]*\]|<[^<>]*>|〈[^〈〉]*〉|【[^【】]*】")
_NOT_A_MEANING = re.compile(r"人名|姓氏|[男女]子名|\[地名\]|^\[网络\]")
_GRAMMAR_NOTE = re.compile(
    r"过去式|过去分词|现在分词|的复数|第三人称|比较级|最高级|[A-Za-z]{2}.{0,40}的|[a-z]{2}|[()（）=]"
)
_OLD_ACCOUNT, _DOTS = re.compile("帐(?=[单户簿目号款])|(?<=[记结付转欠])帐"), re.compile("…+")
_DATED_CHARACTERS = frozenset("帐…像导")
_COMMA = re.compile("[,，;；]")
_LONGEST_GLOSS = 16


class Gloss(NamedTuple):
    chinese: str
    part_of_speech: str
    line: int
    place: int  # in its line
    is_jargon: bool  # from a line for one field, such as [法], or an abbreviation's


def glosses_in(translation: str) -> Iterator[Gloss]:
    """ECDICT's lines read "vt. 放弃, 抛弃". Names, web snippets and notes on grammar are left out."""
    for number, line in enumerate(translation.replace("\\r", "").replace("\\n", "\n").split("\n")):
        labels = _LABELS.match(line)
        if not labels or _NOT_A_MEANING.search(line.strip()):
            continue
        part, is_jargon = _PARTS_OF_SPEECH.get(labels[1], ""), labels[1] == "abbr" or bool(labels[2] and not labels[1])
        texts = (
            text.strip(" \xa0\t.。!！")
            for text in _COMMA.split(_ASIDE.sub("", line[labels.end() :].replace("...", "…")))
        )
        for place, text in enumerate(filter(_is_gloss, texts)):
            yield Gloss(_modern(text), part, number, place, is_jargon)


def split_glosses(chinese: str) -> list[str]:
    """The glosses of a card, without their asides or part-of-speech labels."""
    parts = re.split(r"[,，;；、/\n]|\b[a-z]+\.", _ASIDE.sub("", chinese))
    return [part.strip() for part in parts if part.strip()]


def stem_of(gloss: str) -> str:
    """What two dictionaries' spellings of a gloss share: 方便的 and 方便 are one."""
    return gloss[:-1] if len(gloss) > 1 and gloss[-1] in "的地" and not _is_whole(gloss) else gloss


def _is_whole(gloss: str) -> bool:
    return gloss.endswith("目的") or (gloss[-1] == "地" and len(gloss) == 2)


def _modern(gloss: str) -> str:
    if _DATED_CHARACTERS.isdisjoint(gloss):
        return gloss
    return _DOTS.sub("……", _OLD_ACCOUNT.sub("账", gloss)).replace("想像", "想象").replace("报导", "报道")


def _is_gloss(text: str) -> bool:
    return bool(CHINESE.search(text)) and len(text) <= _LONGEST_GLOSS and not _GRAMMAR_NOTE.search(text)
