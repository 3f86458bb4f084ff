"""FSRS fitted to a real review log, beside its default weights: python -m bench.fitting review-log.csv

First the weights are fitted on the earlier reviews and scored on the later, at several cuts. Then the log is stopped
early, the bot's rule keeps or drops the fitted weights, and what stands is scored on as many reviews again, which
neither the fit nor the rule has seen. Scores are replayed through the `fsrs` library, which does the scheduling.
"""

import argparse
import asyncio
import os
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from bench.schedulers import DEFAULT_ZONE, log_loss, read_reviews
from coach.scheduling.fitting.histories import history_of
from coach.scheduling.fitting.optimiser import History, fit
from coach.scheduling.fitting.refit import fit_apart
from coach.scheduling.schedulers.fsrs import GRADES, Fsrs
from coach.scheduling.study_day import study_day
from domain.cards import Progress
from domain.reviews import Answer

_RATINGS = {int(grade): rating for rating, grade in GRADES.items()}
_LATER_SHARES = (0.5, 0.4, 0.3, 0.2, 0.1)


def histories_of(answers: Sequence[tuple[str, Answer]]) -> list[History]:
    by_card = defaultdict(list)
    for card, answer in answers:
        by_card[card].append(answer)
    return [history_of(one) for one in by_card.values()]


def scored(weights: Sequence[float], histories: list[History], first_day: int) -> tuple[float, int]:
    """The log loss from that day on, and the number of reviews that it is over."""
    fsrs, recalled, chances = Fsrs(weights), [], []
    for history in histories:
        progress = Progress(None)
        for step in history:
            day, rating = date.fromordinal(step.day), _RATINGS[step.grade]
            if step.day >= first_day and progress.last_reviewed not in (None, day):
                recalled.append(rating.is_recalled)
                chances.append(fsrs.recall_probability(progress, day))
            progress = replace(fsrs.review(progress, rating, day), last_reviewed=day)
    return log_loss(recalled, chances), len(recalled)


def beside_default(weights: Sequence[float], histories: list[History], first_day: int) -> str:
    (default, count), (own, _) = scored((), histories, first_day), scored(weights, histories, first_day)
    return f"{default:.4f} -> {own:.4f} over {count}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("log", type=Path, help="a CSV file with card_id, review_rating (1-4) and review_time")
    parser.add_argument("--timezone", default=DEFAULT_ZONE)
    arguments = parser.parse_args()
    log = [
        (card, Answer(study_day(moment, arguments.timezone), rating))
        for moment, card, rating in read_reviews(arguments.log)
    ]
    histories = histories_of(log)
    print(f"{len(log)} reviews. Log loss, default -> fitted")
    for later_share in _LATER_SHARES:
        started = time.process_time()
        found = fit(histories, later_share)
        seconds = time.process_time() - started
        if found is None:
            parser.error("too few reviews to fit")
        scores = beside_default(found.weights, histories, found.later_from)
        print(f"The last {later_share:.0%}: {scores}, {seconds:.2f} s of processor")
    for size in (len(log) // 8, len(log) // 4, len(log) // 2):
        if found := fit(histories_of(log[:size])):
            scores = beside_default(found.kept, histories_of(log[: 2 * size]), log[size - 1][1].day.toordinal() + 1)
            print(f"After {size} reviews, {'kept' if found.kept else 'dropped'}: {scores}")
    asyncio.run(fit_apart(histories))
    times = os.times()
    print(f"In a process of its own, with its start: {times.children_user + times.children_system:.2f} s of processor")


if __name__ == "__main__":
    main()
