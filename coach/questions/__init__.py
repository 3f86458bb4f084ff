"""Mistake patterns for direct and indirect questions."""

from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random

from coach.lexicon.lexicon import Lexicon
from coach.questions.blank import blank
from coach.questions.choice import choice
from coach.questions.fix_error import fix_error
from coach.questions.listening import listening
from coach.questions.material import Material
from coach.questions.production import make_sentence, situation
from coach.questions.selection import formats_by_preference
from coach.questions.translation import recall_question, to_chinese, to_english
from coach.text.wording import is_sentence
from domain.cards import CardType, Item
from domain.questions import Format, Question

__all__ = ["make_question", "recall_question"]

_BUILDERS: Mapping[Format, Callable[[Material], Question | None]] = {
    Format.TO_CHINESE: to_chinese,
    Format.TO_ENGLISH: to_english,
    Format.BLANK: blank,
    Format.MAKE_SENTENCE: make_sentence,
    Format.CHOICE: choice,
    Format.FIX_ERROR: fix_error,
    Format.SITUATION: situation,
}


def make_question(
    item: Item,
    review_count: int,
    *,
    earlier: Sequence[Format],
    streak: int,
    neighbours: Sequence[Item],
    lexicon: Lexicon,
    rng: Random,
    allowed: Collection[Format] | None = None,
    by_ear: bool = False,
) -> Question:
    """Build a card's question. `earlier` is the round's formats so far; `streak` is +n right or -n wrong in a row.

    `neighbours` are some of the learner's other cards. When no allowed format fits, the question is a plain recall.
    `by_ear` makes every third question a dictation.
    """
    material = Material(item, neighbours, lexicon, rng)
    if by_ear and Format.LISTEN not in earlier[-2:] and (question := listening(material)):
        return question
    card_type = CardType.SENTENCE if is_sentence(item) else item.type
    for format in formats_by_preference(card_type, review_count, earlier, streak, rng):
        if (allowed is None or format in allowed) and (question := _BUILDERS[format](material)):
            return question
    return recall_question(item)
