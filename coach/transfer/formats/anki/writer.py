"""Writes a package that every Anki since 2.1 opens. genanki makes the notes; the schedules are added here."""

import io
import json
import sqlite3
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date, datetime, time, timedelta

from coach.scheduling.study_day import DAY_STARTS_AT_HOUR, study_day
from coach.transfer.format import Setting, Written
from coach.transfer.formats.anki import note_type
from coach.transfer.formats.anki.schedule import BUTTONS, SUSPENDED, Logged, Stage
from coach.transfer.formats.common.progress import given_interval_days
from domain.bundle import Bundle
from domain.cards import Card
from domain.reviews import Review

_BUTTON_OF = {rating: button for button, rating in BUTTONS.items()}


def write(bundle: Bundle, setting: Setting) -> Written:
    ids = dict(zip((card.id for card in bundle.cards), _ids_of(bundle.cards, setting), strict=True))
    first_day = min([setting.today, *(card.progress.due for card in bundle.cards if card.progress.due)]) - timedelta(1)
    log = list(_log(bundle, ids, setting))
    last_ms = {card_id: at_ms for at_ms, card_id, *_ in log}
    schedules = [
        (*_schedule(card, place, first_day), _state(card, last_ms.get(ids[card.id])), ids[card.id])
        for place, card in enumerate(bundle.cards, start=1)
    ]
    with closing(sqlite3.connect(":memory:")) as database:
        _write_notes(database, bundle.cards, ids, setting)
        _set_clock(database, first_day, setting)
        database.executemany(
            "UPDATE cards SET type=?, queue=?, due=?, ivl=?, factor=?, reps=?, lapses=?, data=? WHERE id=?",
            schedules,
        )
        database.executemany("INSERT INTO revlog VALUES (?, ?, -1, ?, ?, ?, ?, 0, ?)", log)
        database.commit()
        collection = database.serialize()
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("collection.anki2", collection)
        archive.writestr("media", "{}")
    return {"peilian.apkg": package.getvalue()}


def _write_notes(database: sqlite3.Connection, cards: Sequence[Card], ids: dict[int, int], setting: Setting) -> None:
    import genanki

    fields = [{"name": name} for name in note_type.FIELDS]
    template = {"name": "English → 中文", "qfmt": note_type.FRONT, "afmt": note_type.BACK}
    model = genanki.Model(note_type.ID, note_type.NAME, fields, [template], note_type.STYLE)
    by_deck = defaultdict(list)
    for card in cards:
        by_deck[card.deck or note_type.NAME].append(card)
    # One deck to begin with, since genanki rewrites the list of them for each.
    holder = genanki.Deck(1, "Default")
    holder.add_model(model)
    genanki.Package(holder).write_to_db(database.cursor(), setting.now.timestamp(), iter(()))
    decks = [holder]
    for deck_id, (name, members) in enumerate(by_deck.items(), start=note_type.ID):
        decks.append(genanki.Deck(deck_id, name))
        for card in members:
            tags = ["_".join(tag.split()) for tag in card.tags]
            # With the same guid each time, a second export updates the notes of the first.
            guid = genanki.guid_for(note_type.NAME, card.item.english)
            note = genanki.Note(model, note_type.values_of(card.item), tags=tags, guid=guid)
            note.write_to_db(database.cursor(), setting.now.timestamp(), deck_id, iter([ids[card.id]] * 2))
    database.execute("UPDATE col SET decks = ?", (json.dumps({deck.deck_id: deck.to_json() for deck in decks}),))


def _set_clock(database: sqlite3.Connection, first_day: date, setting: Setting) -> None:
    created = datetime.combine(first_day, time(DAY_STARTS_AT_HOUR), setting.zone)
    minutes_west = -(created.utcoffset() or timedelta()) // timedelta(minutes=1)
    config = json.loads(database.execute("SELECT conf FROM col").fetchone()[0])
    config |= {"schedVer": 2, "rollover": DAY_STARTS_AT_HOUR, "creationOffset": minutes_west}
    database.execute("UPDATE col SET crt = ?, conf = ?", (int(created.timestamp()), json.dumps(config)))


def _schedule(card: Card, place: int, first_day: date) -> tuple[int, ...]:
    progress = card.progress
    if progress.due is None:
        return Stage.NEW, SUSPENDED if card.suspended else Stage.NEW, place, 0, 0, 0, 0
    return (
        Stage.REVIEW,  # Anki's new cards cannot have a date
        SUSPENDED if card.suspended else Stage.REVIEW,
        (progress.due - first_day).days,
        given_interval_days(progress),
        _factor(card),
        progress.review_count,
        progress.difficulty - 1,
    )


def _state(card: Card, last_ms: int | None) -> str:
    state = {"s": card.progress.stability_days, "d": card.progress.fsrs_difficulty, "lrt": last_ms and last_ms // 1000}
    return json.dumps({key: value for key, value in state.items() if value})


def _log(bundle: Bundle, ids: dict[int, int], setting: Setting) -> Iterator[tuple[int, ...]]:
    reviews = [review for review in bundle.reviews if review.card_id in ids]
    by_card = defaultdict(list)
    for at_ms, review in zip(_distinct([_at_ms(review, setting) for review in reviews]), reviews, strict=True):
        by_card[review.card_id].append((at_ms, review))
    for card in bundle.cards:
        own, days_before = by_card[card.id], 0
        next_days = [*(review.day for _, review in own[1:]), card.progress.due or setting.today]
        for (at_ms, review), next_day in zip(own, next_days, strict=False):
            days, kind = max((next_day - review.day).days, 1), Logged.REVIEW if days_before else Logged.LEARNING
            yield at_ms, ids[card.id], _BUTTON_OF.get(review.rating, 1), days, days_before, _factor(card), kind
            days_before = days


def _factor(card: Card) -> int:
    return min(round(card.progress.ease * 1000), 65_000)  # Anki reads it as 16 bits


def _at_ms(review: Review, setting: Setting) -> int:
    if study_day(review.created_at, setting.learner.timezone) != review.day:  # the learner has moved since
        return _noon_ms(review.day, setting)
    return round(review.created_at.timestamp() * 1000)


def _ids_of(cards: Sequence[Card], setting: Setting) -> list[int]:
    """An id is when the note was made."""
    latest_ms = round(setting.now.timestamp() * 1000)
    return _distinct([min(_noon_ms(card.created, setting), latest_ms) for card in cards])


def _noon_ms(day: date, setting: Setting) -> int:
    return round(datetime.combine(day, time(12), setting.zone).timestamp() * 1000)


def _distinct(moments_ms: Sequence[int]) -> list[int]:
    """In the same order, each moved on by the milliseconds that it takes to be the only one."""
    moved, last = list(moments_ms), 0
    for index in sorted(range(len(moved)), key=moved.__getitem__):
        moved[index] = last = max(moved[index], last + 1)
    return moved
