"""The input to every question builder: the card's item, the learner's other cards, and the lexicon."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from coach.lexicon.lexicon import Lexicon
from coach.lexicon.locate import forms_of
from coach.text.wording import content_words, has_chinese, is_sentence, tokens
from coach.text.words import WORD
from domain.cards import Item

_PARTS_OF_SPEECH = {"n": "名词", "v": "动词", "adj": "形容词", "adv": "副词", "prep": "介词", "conj": "连词"}


@dataclass(frozen=True)
class Material:
    item: Item
    neighbours: Sequence[Item]
    lexicon: Lexicon
    rng: Random

    @property
    def meaning(self) -> str:
        """The card's Chinese, safe to show when its English is the answer. Empty if it has none."""
        return masked(self.item.chinese, self.item.english)

    @property
    def sentence(self) -> str:
        return self.item.english if is_sentence(self.item) else self.item.example

    @property
    def sentence_meaning(self) -> str:
        return self.meaning if is_sentence(self.item) else masked(self.item.example_chinese, self.item.english)

    @property
    def kind(self) -> str:
        """What to call the item in Chinese."""
        if is_sentence(self.item):
            return "句子"
        return "短语" if " " in self.item.english else _PARTS_OF_SPEECH.get(self.item.part_of_speech, "单词")


def masked(chinese: str, answer: str) -> str:
    """Replace with a tilde each word of the answer that the Chinese quotes. Empty if the text has no Chinese."""
    if not has_chinese(chinese):
        return ""
    words = [word for word in content_words(answer) or tokens(answer) if len(word) > 1]
    hidden = {*words, *(form for word in words for form in forms_of(word))}
    return WORD.sub(lambda word: word[0] if hidden.isdisjoint(tokens(word[0])) else "～", chinese).strip()
