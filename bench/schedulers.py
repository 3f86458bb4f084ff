"""How well each scheduler predicts recall on a real review log: python -m bench.schedulers review-log.csv

Every review is replayed through `advance`, and one on a later study day than the card's last is predicted first.
SM-2 gives no probability, so its interval is read as the day on which recall has fallen to 90%: once on an
exponential curve, 0.9 ** (elapsed / interval), and once on FSRS's own, flatter curve. The baseline always predicts
the log's recall rate, which it knows in advance. Nothing else is fitted to the log.
"""

import argparse
import csv
import math
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from statistics import fmean

from coach.scheduling.schedulers import advance
from coach.scheduling.schedulers.fsrs import Fsrs
from coach.scheduling.study_day import study_day
from domain.cards import Progress, Rating, SchedulerName

_ANKI_RATINGS = {"1": Rating.FORGOT, "2": Rating.HARD, "3": Rating.GOOD, "4": Rating.EASY}
_RECALL_WHEN_DUE = 0.9
_NEVER_CERTAIN = 1e-6
# py-fsrs's log has no review from 06:00 to 15:00 UTC, which is night on the Pacific coast.
DEFAULT_ZONE = "America/Los_Angeles"


def read_reviews(path: Path) -> list[tuple[datetime, str, Rating]]:
    with path.open(encoding="utf-8", newline="") as file:
        return sorted(
            (datetime.fromisoformat(row["review_time"]), row["card_id"], _ANKI_RATINGS[row["review_rating"]])
            for row in csv.DictReader(file)
        )


def predict(reviews: list[tuple[datetime, str, Rating]], zone: str) -> tuple[list[bool], dict[str, list[float]]]:
    fsrs = Fsrs()
    cards: dict[str, Progress] = defaultdict(lambda: Progress(due=None))
    recalled: list[bool] = []
    predictions: dict[str, list[float]] = defaultdict(list)
    for moment, card_id, rating in reviews:
        today, progress = study_day(moment, zone), cards[card_id]
        if progress.last_reviewed and (elapsed_days := (today - progress.last_reviewed).days):
            recalled.append(rating.is_recalled)
            by_interval = replace(progress, stability_days=progress.interval_days)
            predictions["FSRS"].append(fsrs.recall_probability(progress, today))
            predictions["SM-2, exponential"].append(_RECALL_WHEN_DUE ** (elapsed_days / progress.interval_days))
            predictions["SM-2, FSRS's curve"].append(fsrs.recall_probability(by_interval, today))
        # FSRS's memory is the same whichever scheduler is active.
        cards[card_id] = advance(progress, rating, today, SchedulerName.SM2)
    return recalled, predictions


def log_loss(recalled: list[bool], probabilities: list[float]) -> float:
    pairs = zip(recalled, probabilities, strict=True)
    return -fmean(math.log(max(chance if outcome else 1 - chance, _NEVER_CERTAIN)) for outcome, chance in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("log", type=Path, help="a CSV file with card_id, review_rating (1-4) and review_time")
    parser.add_argument("--timezone", default=DEFAULT_ZONE)
    arguments = parser.parse_args()
    reviews = read_reviews(arguments.log)
    recalled, predictions = predict(reviews, arguments.timezone)
    predictions["Constant"] = [fmean(recalled)] * len(recalled)
    print(f"{len(reviews)} reviews, {len(recalled)} predicted, {fmean(recalled):.1%} of those recalled")
    print(f"{'':20}{'log loss':>10}{'mean prediction':>18}")
    for name, probabilities in predictions.items():
        print(f"{name:20}{log_loss(recalled, probabilities):10.4f}{fmean(probabilities):18.1%}")


if __name__ == "__main__":
    main()
