"""Reads an Anki package or collection, making a card of each note."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import UTC, date
from typing import NamedTuple

from coach.transfer import limits
from coach.transfer.format import Files, Setting, Unreadable
from coach.transfer.formats.anki import note_type
from coach.transfer.formats.anki.collection import read_collection
from coach.transfer.formats.anki.package import DAMAGED, collection_in
from coach.transfer.formats.anki.schedule import SUSPENDED, AnkiCard, due_of, memory_of, rating_of
from coach.transfer.formats.common.database import Database, integer, open_database, text
from coach.transfer.formats.common.html_text import text_of_cell, text_of_html
from coach.transfer.formats.common.items import loose_item
from coach.transfer.formats.common.notes import note_reader
from coach.transfer.formats.common.pile import Pile
from coach.transfer.formats.common.progress import IMPORTED, progress_from
from coach.transfer.formats.common.values import BadValue, quoted
from domain.bundle import Bundle
from domain.cards import Item
from domain.reviews import Review

_CARDS_A_NOTE = 5
_DECOY = "Please update to the latest Anki version"


class _Note(NamedTuple):
    id: int  # when it was made, in milliseconds
    kind: int
    tags: list[str]
    values: list[str]


def read(files: Files, setting: Setting) -> Bundle | None:
    pile, is_found = Pile(setting), False
    for path, content in files.items():
        if collection := collection_in(content):
            try:
                with open_database(collection) as database:
                    if database.tables >= {"col", "notes", "cards"}:
                        is_found = True
                        _Reader(path, database, pile).add_notes()
                    elif collection is not content:
                        raise Unreadable(DAMAGED)
            except sqlite3.Error as error:
                raise Unreadable(DAMAGED) from error
    return pile.bundle() if is_found else None


class _Reader:
    def __init__(self, path: str, database: Database, pile: Pile) -> None:
        self._path, self._pile, self._setting = path, pile, pile.setting
        self._collection = read_collection(database, pile.setting.zone)
        self._notes = [
            _Note(integer(key), integer(kind), text_of_cell(text(tags)).split(), text(values).split("\x1f"))
            for key, kind, tags, values in database.rows("notes", "id mid tags flds", limits.current().anki_notes)
        ]
        self._cards: dict[int, list[AnkiCard]] = defaultdict(list)
        for *numbers, data in database.rows("cards", " ".join(AnkiCard._fields), _CARDS_A_NOTE * limits.current().rows):
            card = AnkiCard._make([*map(integer, numbers), text(data)])
            self._cards[card.nid].append(card)
        self._answers: dict[int, list[tuple[int, ...]]] = defaultdict(list)
        for card_id, *answer in database.rows("revlog", "cid id ease type", limits.current().reviews):
            self._answers[card_id].append(tuple(map(integer, answer)))

    def add_notes(self) -> None:
        if len(self._notes) == 1 and self._notes[0].values[0].startswith(_DECOY):
            raise Unreadable(DAMAGED)
        by_kind = defaultdict(list)
        for note in self._notes:
            by_kind[note.kind].append(note.values)
        readers = {kind: self._item_reader(kind, rows) for kind, rows in by_kind.items()}
        for number, note in enumerate(self._notes, start=1):
            where = f"{self._path} 第 {number} 条笔记"
            with self._pile.record(where):
                self._add(note, readers[note.kind](note.values), where)

    def _item_reader(self, kind: int, rows: Sequence[Sequence[str]]) -> Callable[[Sequence[str]], Item]:
        names = self._collection.field_names.get(kind, [])
        if names == list(note_type.FIELDS):
            return note_type.item_of
        fields_in = note_reader(names, rows, text_of_html)
        return lambda values: loose_item(fields_in(values))

    def _add(self, note: _Note, item: Item, where: str) -> None:
        cards = self._cards.pop(note.id, None)
        if not cards:
            self._pile.add(item, created=self._created(note), tags=note.tags)
            return
        dues = {card: self._due(card, f"{where}{quoted(item.english)}") for card in cards}
        # Of a reversed or cloze note, the card that Anki would have asked first.
        lead = min(cards, key=lambda card: (card.queue == SUSPENDED, dues[card] or date.max, card.ord))
        by_card = {card: self._reviews(card, self._pile.id_for(item)) for card in dues}
        reviews = sorted((one for own in by_card.values() for one in own), key=lambda one: one.created_at)
        self._pile.add(
            item,
            progress_from(memory_of(lead, dues[lead], by_card[lead], reviews, self._setting.today), self._setting),
            created=self._created(note),
            deck=self._collection.decks.get(lead.odid or lead.did, ""),
            tags=note.tags,
            suspended=lead.queue == SUSPENDED,
            reviews=reviews,
        )

    def _due(self, card: AnkiCard, where: str) -> date | None:
        try:
            return due_of(card, self._collection)
        except BadValue as fault:
            self._pile.leave_out(where, fault)
            return self._setting.today

    def _reviews(self, card: AnkiCard, card_id: int) -> list[Review]:
        reviews, collection = [], self._collection
        for at_ms, button, kind in sorted(self._answers.pop(card.id, ())):
            if (rating := rating_of(button, kind, collection)) and 10**11 < at_ms < 7 * 10**12:
                moment, day = collection.moment_at(at_ms / 1000).astimezone(UTC), collection.day_at(at_ms / 1000)
                reviews.append(Review(card_id, moment, day, rating, self._setting.scheduler, IMPORTED))
        return reviews

    def _created(self, note: _Note) -> date | None:
        return (
            min(self._collection.day_at(note.id / 1000), self._setting.today) if 10**11 < note.id < 7 * 10**12 else None
        )
