"""Convert a learner's reviews to the per-card histories that FSRS is fitted to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from coach.scheduling.fitting.optimiser import History, Step
from coach.scheduling.schedulers.fsrs import GRADES
from domain.reviews import Answer


def whole_histories(answers: Iterable[tuple[int, int, Answer]]) -> dict[tuple[int, int], History]:
    """Group answers into histories, by card id and review count. Skips cards imported without earlier reviews."""
    by_card = defaultdict(list)
    for card_id, review_count, answer in answers:
        by_card[card_id, review_count].append(answer)
    return {card: history_of(logged) for card, logged in by_card.items() if len(logged) >= card[1]}


def history_of(answers: Sequence[Answer]) -> History:
    """Turn one card's answers into its history. A repeat recall on the same day is left out, as it is in scheduling."""
    steps: History = []
    for answer in answers:
        day = answer.day.toordinal()
        if not (steps and steps[-1].day == day and answer.rating.is_recalled):
            steps.append(Step(day, int(GRADES[answer.rating]), answer.is_test))
    return steps
