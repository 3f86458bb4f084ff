"""True retention: how often a card was recalled when it came back after a day or more."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from domain.reviews import Answer


@dataclass(frozen=True)
class Retention:
    recalled: int
    asked: int


def true_retention(answers: Sequence[tuple[int, int, Answer]]) -> Retention:
    """Of a period's answers, as `card_stats.answers_since` gives them. A card's first answer of each day counts."""
    in_period = Counter(card_id for card_id, _, _ in answers)
    last_day: dict[int, date] = {}
    outcomes = []
    for card_id, review_count, answer in answers:
        had_earlier_day = last_day[card_id] < answer.day if card_id in last_day else review_count > in_period[card_id]
        if had_earlier_day and answer.is_test:
            outcomes.append(answer.rating.is_recalled)
        last_day[card_id] = answer.day
    return Retention(sum(outcomes), len(outcomes))
