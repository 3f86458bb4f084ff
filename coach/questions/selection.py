"""Rank the question formats for a card, by its number of reviews and how the round is going."""

from collections.abc import Sequence
from random import Random

from domain.cards import CardType
from domain.questions import Format

_BY_STAGE = {
    CardType.WORD: (
        (Format.CHOICE, Format.TO_CHINESE),
        (Format.TO_ENGLISH, Format.BLANK),
        (Format.MAKE_SENTENCE, Format.SITUATION),
    ),
    CardType.SENTENCE: (
        (Format.TO_CHINESE, Format.FIX_ERROR),
        (Format.TO_ENGLISH, Format.BLANK),
        (Format.SITUATION,),
    ),
    CardType.USAGE: (
        (Format.CHOICE, Format.FIX_ERROR),
        (Format.BLANK, Format.MAKE_SENTENCE),
        (Format.SITUATION, Format.TO_ENGLISH),
    ),
}
_EASIEST_FIRST = (
    Format.CHOICE,
    Format.TO_CHINESE,
    Format.FIX_ERROR,
    Format.BLANK,
    Format.TO_ENGLISH,
    Format.MAKE_SENTENCE,
    Format.SITUATION,
)
_STAGES_FROM_REVIEWS = (3, 7)
_TELLING_STREAK = 3
_FORMATS_A_ROUND = 3


def formats_by_preference(
    card_type: CardType, review_count: int, earlier: Sequence[Format], streak: int, rng: Random
) -> list[Format]:
    """Rank all seven formats, best first. The last one asked comes last, so it is repeated only when no other fits."""
    struggling = streak <= -_TELLING_STREAK
    stage = sum(review_count >= count for count in _STAGES_FROM_REVIEWS) + (streak >= _TELLING_STREAK) - struggling
    stage = min(max(stage, 0), len(_STAGES_FROM_REVIEWS))
    stages = {format: index for index, formats in enumerate(_BY_STAGE[card_type]) for format in formats}
    # Any question may be the round's last, so the third already brings a third format.
    needs_variety = len(earlier) >= _FORMATS_A_ROUND - 1 and len(set(earlier)) < _FORMATS_A_ROUND

    def rank(format: Format) -> tuple[float, ...]:
        ease = _EASIEST_FIRST.index(format)
        off_table_distance = 1.5 if stage or ease > _EASIEST_FIRST.index(Format.TO_CHINESE) else 0.5
        distance = abs(stages[format] - stage) if format in stages else off_table_distance
        return (
            format in earlier[-1:],
            needs_variety and format in earlier,
            distance,
            ease if distance or struggling else rng.random(),
        )

    return sorted(_EASIEST_FIRST, key=rank)
