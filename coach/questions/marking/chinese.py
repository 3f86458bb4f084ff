"""Marking a meaning given in Chinese."""

import re

from coach.lexicon.lexicon import Lexicon
from coach.text.wording import gloss_keys, glosses, is_sentence, tokens
from domain.cards import Item
from domain.questions import Mark, Result

_FRAME = re.compile(r"^(?:意思是|就是|应该是)|的意思$")
_SPACE_BETWEEN_MEANINGS = re.compile(r"(?<=[\u3400-\u9fff])(?:\s+|或者)(?=[\u3400-\u9fff])")


def mark_chinese(item: Item, answer: str, lexicon: Lexicon) -> Mark:
    answer, meaning = lexicon.to_simplified(answer), lexicon.to_simplified(item.chinese)
    if "".join(tokens(answer)) == "".join(tokens(meaning)):
        return Mark(Result.RIGHT)
    if is_sentence(item):
        return Mark(Result.SELF_RATE, "译法不止一种，对照一下，自己打个分。")
    given = gloss_keys(answer) | gloss_keys(_SPACE_BETWEEN_MEANINGS.sub("；", _FRAME.sub("", answer)))
    if given & gloss_keys(meaning):
        return Mark(Result.RIGHT)
    other_senses = _senses(item.english, lexicon)
    if given & other_senses:
        return Mark(Result.RIGHT, f"也有这个意思。卡片上记的是「{item.chinese}」。")
    if other_senses and (other := _unrelated_word(answer, item, other_senses | gloss_keys(meaning), lexicon)):
        return Mark(Result.WRONG, f"「{glosses(answer)[0]}」是 {other.english}，{item.english} 是「{item.chinese}」。")
    return Mark(Result.SELF_RATE, "和卡片上的说法不一样，对照一下，自己打个分。")


def _senses(english: str, lexicon: Lexicon) -> set[str]:
    return gloss_keys("；".join(lexicon.meanings(english)))


def _unrelated_word(answer: str, item: Item, senses: set[str], lexicon: Lexicon) -> Item | None:
    """The English for the answer, if no character, sense or synonym links it to the item.

    A phrase can be put in too many ways for that to prove anything.
    """
    if " " in item.english or len(glosses(answer)) != 1 or set("".join(gloss_keys(answer))) & set("".join(senses)):
        return None
    others = lexicon.from_chinese(glosses(answer)[0])
    characters = set("".join(gloss_keys(lexicon.to_simplified(item.chinese))))
    for other in others:
        other_senses = _senses(other.english, lexicon)
        if (
            senses & other_senses
            or characters & set("".join(other_senses))
            or lexicon.are_synonyms(other.english, item)
        ):
            return None
    return others[0] if others else None
