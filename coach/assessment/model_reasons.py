"""Trim a model's reason for an edit to the part that explains the edit.

A model that reads "What is capital of Canada?" is apt to add the answer, or a question of its own.
"""

import re

from wordfreq import zipf_frequency

from coach.text.diff import words_of
from coach.text.language import CHINESE

_CLAUSE = re.compile(r"[^，；。！？…\n]+[，；。！？…]*")
_HALF_WIDTH_BREAK = re.compile(r"(?<=[\u4e00-\u9fff])[,;!?.]|[,;!?.] ?(?=[\u4e00-\u9fff])|——")
_BRACKETS = re.compile(r" ?[（(][^（()）]*[）)]")
_ASIDE = re.compile(r"答案|回答你|你的问题|顺便|对了|至于|[吗呢吧呀哦]\W*$|[？！]")
_ABOUT_LANGUAGE = re.compile(
    "词|语法|英[语文]|[口主宾表定状谓短习]语|句|时态|语[态气序境义]|[过去在来成行定问动]式|[在去来成行]时|单数|复数|可数|"
    "人称|原形|比较级|最高级|所有格|[主宾]格|搭配|拼|[大小]写|标点|[特泛]指|表[示达]|意思|说法|写法|用法|地道|自然|正式|"
    "[元辅]音|[要应该需不]用|[要应需不]加|去掉|多余|重复|省略|缺少|[改换][为成用]|过去|将来|发生|动作|一致"
)
_CAPITALISED_OR_NUMBER = re.compile(r"\b[A-Z][A-Za-z]+|\d+")
_FUNCTION_WORD_ZIPF = 5.8  # The, It, There
_LEADING_CONJUNCTION = re.compile(r"^(?:所以|因此|而且|但是?)")


def explaining_part(reason: str, text: str, corrected: str) -> str:
    """The clauses that speak of the language of this message, up to the first aside. It may be empty."""
    own_words = {*words_of(text), *words_of(corrected), *re.findall(r"\d+", text)}

    def is_aside(part: str) -> bool:
        return bool(_ASIDE.search(part)) or _names_something_new(part, own_words)

    reason = _BRACKETS.sub(lambda remark: "" if is_aside(remark[0]) else remark[0], reason)
    marked = _HALF_WIDTH_BREAK.sub(lambda mark: {"?": "？", "!": "！", ".": "。"}.get(mark[0][0], "，"), reason)
    kept: list[str] = []
    for clause in _CLAUSE.findall(marked):
        if is_aside(clause):
            if kept:
                break
        elif _ABOUT_LANGUAGE.search(clause) or _has_changed_word(clause, text, corrected):
            kept.append(clause)
    explanation = "".join(kept).strip().rstrip("，；。…")
    if not reason.startswith(explanation[:2]):
        explanation = _LEADING_CONJUNCTION.sub("", explanation)
    return explanation if CHINESE.search(explanation) else ""


def _names_something_new(clause: str, own_words: set[str]) -> bool:
    found = (word.lower() for word in _CAPITALISED_OR_NUMBER.findall(clause))
    return any(
        word not in own_words and (word.isdigit() or zipf_frequency(word, "en", "small") < _FUNCTION_WORD_ZIPF)
        for word in found
    )


def _has_changed_word(clause: str, text: str, corrected: str) -> bool:
    changed = set(words_of(text)) ^ set(words_of(corrected))
    return not changed.isdisjoint(words_of(clause))
