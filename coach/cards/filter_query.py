"""The text after /words, as a filter. A word that names no filter is searched for, and so is anything in quotes."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from domain.card_filter import CardFilter, DueState
from domain.cards import CardCategory, CardType
from domain.levels import Cefr

TYPE_NAMES = {CardType.WORD: "单词", CardType.SENTENCE: "句子", CardType.USAGE: "用法"}
CATEGORY_NAMES = {
    CardCategory.DAILY: "日常",
    CardCategory.ACADEMIC: "学术",
    CardCategory.IDIOM: "习语",
    CardCategory.PHRASAL_VERB: "短语动词",
    CardCategory.COLLOCATION: "搭配",
    CardCategory.GRAMMAR: "语法",
}
STATE_NAMES = {
    DueState.DUE: "到期",
    DueState.OVERDUE: "逾期",
    DueState.UPCOMING: "未到期",
    DueState.UNSEEN: "没复习过",
    DueState.SUSPENDED: "已暂停",
}
DIFFICULTY_NAMES = {2: "错过的", 3: "常错的"}
AGE_NAMES = {0: "今天加的", 6: "近7天加的", 29: "近30天加的"}

_TOKEN = re.compile(r'(#?)["“]([^"”]*)["”]|(#?)(\S+)')
_NAMED: Mapping[str, dict[str, Any]] = {
    **{word: {"type": kind} for kind, name in TYPE_NAMES.items() for word in (kind.value, name)},
    **{word: {"category": kind} for kind, name in CATEGORY_NAMES.items() for word in (kind.value, name)},
    **{word: {"state": state} for state, name in STATE_NAMES.items() for word in (state.value, name)},
    **{level.lower(): {"level": level} for level in Cefr},
    **{name: {"least_difficulty": least} for least, name in DIFFICULTY_NAMES.items()},
}


def parse_filter(query: str, today: date) -> CardFilter:
    """A later filter of one kind replaces an earlier one."""
    wanted, words = CardFilter(), []
    for token in _TOKEN.finditer(query):
        quoted, word = token[2], token[4]
        if token[1] or token[3]:
            wanted = replace(wanted, collection=quoted or word or "")
        elif quoted is not None:
            words = [quoted]
        elif fields := _NAMED.get(word.lower()) or _added_since(word, today):
            wanted = replace(wanted, **fields)
        else:
            words.append(word)
    return replace(wanted, text=" ".join(words))


def quoted(text: str) -> str:
    return '"' + re.sub('["“”]', "", text) + '"'


def _added_since(word: str, today: date) -> dict[str, Any]:
    for days, name in AGE_NAMES.items():
        if word == name:
            return {"added_since": today - timedelta(days)}
    with suppress(ValueError):
        return {"added_since": date.fromisoformat(word)}
    return {}
