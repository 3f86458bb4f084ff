"""Marking a choice, given as the option's text, letter or number."""

import re

from coach.lexicon.lexicon import Lexicon
from coach.text.wording import BLANK, glosses, has_chinese, tokens
from domain.questions import Mark, Question, Result

_LABEL = re.compile(r"(?:我?选择?|第)?([a-d1-4])个?")


def mark_choice(question: Question, answer: str, lexicon: Lexicon) -> Mark:
    option = _chosen(question.options, answer, lexicon)
    if option is None:
        return Mark(Result.TRY_AGAIN, "请点一个选项，或回复 A、B、C、D。")
    if option == question.solution:
        return Mark(Result.RIGHT)
    is_between_forms = BLANK in question.prompt
    meaning = "" if is_between_forms else _what_it_means(option, lexicon)
    return Mark(Result.WRONG, meaning or f"应该选「{question.solution}」。")


def _chosen(options: tuple[str, ...], answer: str, lexicon: Lexicon) -> str | None:
    if answer in options:
        return answer
    typed = tokens(lexicon.to_simplified(answer))
    by_text = {"".join(tokens(lexicon.to_simplified(option))): option for option in options}
    if option := by_text.get("".join(typed)):
        return option
    if label := _LABEL.fullmatch("".join(typed)):
        return dict(zip("abcd1234", options * 2, strict=True))[label[1]]
    has_opener = typed[0] == "to" or _LABEL.fullmatch(typed[0])  # "to purchase", "B. purchase"
    return by_text.get("".join(typed[1:])) if has_opener else None


def _what_it_means(option: str, lexicon: Lexicon) -> str:
    if has_chinese(option):
        item = next((item for item in lexicon.bank.items if item.chinese.partition("；")[0] == option), None)
        item = item or next(iter(lexicon.from_chinese(option)), None)
        return f"你选的「{option}」是 {item.english}。" if item else ""
    entry = lexicon.look_up(option)
    meanings = glosses(entry.item.chinese) if entry else []
    return f"你选的 {option} 是「{meanings[0]}」。" if meanings else ""
