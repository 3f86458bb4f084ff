"""Writes our own CSV and reads it back, history column included."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from coach.scheduling.study_day import DAY_STARTS_AT_HOUR, study_day
from coach.transfer.format import Setting, Written
from coach.transfer.formats.common.items import LIST_SEPARATOR, Fields, fields_of
from coach.transfer.formats.common.progress import IMPORTED, reviews_from
from coach.transfer.formats.common.roles import Role
from coach.transfer.formats.common.values import BadValue, Dates, quoted
from domain.bundle import Bundle
from domain.cards import Card, Rating
from domain.reviews import Review

COLUMNS = list(Role)[: list(Role).index(Role.HISTORY) + 1]

# A spreadsheet runs such a cell. An apostrophe before it makes it text, so one that is there already gets another.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r])")
_ANSWER = re.compile(r"(\d{4}-\d\d-\d\d)(T[\d:.+-]+)?=([1-5])")


def write(bundle: Bundle, setting: Setting) -> Written:
    histories = defaultdict(list)
    for review in bundle.reviews:
        histories[review.card_id].append(_answer(review, setting))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for card in bundle.cards:
        cells = _cells(card) | {Role.HISTORY: " ".join(histories[card.id])}
        writer.writerow(_as_text("" if cells[role] is None else str(cells[role])) for role in COLUMNS)
    return {"peilian-cards.csv": text.getvalue().encode("utf-8-sig")}  # without the mark, Excel reads it as GBK


def is_own(roles: Sequence[Role | None]) -> bool:
    return {Role.ENGLISH, Role.CHINESE, Role.STABILITY, Role.BOX} <= set(roles)


def fields_in(cells: Sequence[str], places: Mapping[Role, int]) -> Fields:
    return {role: unescaped(cells[at]) for role, at in places.items() if at < len(cells) and cells[at]}


def unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def read_history(cell: str, card_id: int, setting: Setting, dates: Dates) -> list[Review]:
    reviews = []
    for answer in cell.split():
        try:
            if not (found := _ANSWER.fullmatch(answer)) or not (day := dates.read(found[1])):
                raise ValueError(answer)
            rating = Rating(int(found[3]))
            if found[2]:
                moment = datetime.fromisoformat(found[1] + found[2])
                day = (moment - timedelta(hours=DAY_STARTS_AT_HOUR)).date()
                moment = moment.replace(tzinfo=moment.tzinfo or setting.zone).astimezone(UTC)
                reviews.append(Review(card_id, moment, day, rating, setting.scheduler, IMPORTED))
            else:
                (review,) = reviews_from(card_id, [(day, rating)], setting)
                reviews.append(replace(review, created_at=review.created_at + timedelta(seconds=len(reviews))))
        except ValueError as error:
            raise BadValue(f"复习记录{quoted(answer)}看不懂") from error
    return reviews


def _answer(review: Review, setting: Setting) -> str:
    """The local time gives the study day, unless the learner has moved since."""
    if study_day(review.created_at, setting.learner.timezone) != review.day:
        return f"{review.day}={review.rating:d}"
    return f"{review.created_at.astimezone(setting.zone).isoformat(timespec='seconds')}={review.rating:d}"


def _cells(card: Card) -> dict[Role, object]:
    progress = card.progress
    return {
        **fields_of(card.item),
        Role.DECK: card.deck,
        Role.TAGS: LIST_SEPARATOR.join(card.tags),
        Role.SUSPENDED: "yes" if card.suspended else "",
        Role.CREATED: card.created,
        Role.DUE: progress.due,
        Role.LAST_REVIEWED: progress.last_reviewed,
        Role.REVIEW_COUNT: progress.review_count,
        Role.DIFFICULTY: progress.difficulty,
        Role.INTERVAL: progress.interval_days,
        Role.EASE: progress.ease,
        Role.STABILITY: progress.stability_days,
        Role.FSRS_DIFFICULTY: progress.fsrs_difficulty,
        Role.EBBINGHAUS_LEVEL: progress.level,
        Role.BOX: progress.box,
    }


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell
