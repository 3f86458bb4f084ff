from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from anki.collection import ImportAnkiPackageOptions, ImportAnkiPackageRequest
from hypothesis import given

from coach.transfer.formats import anki
from domain.bundle import Bundle
from domain.cards import Card, Item, Progress, Rating, SchedulerName
from domain.reviews import Review
from tests.support.card_files import anki_collection, anki_today, bundles, by_english, exported, histories

BUTTON_RATINGS = (Rating.FORGOT, Rating.HARD, Rating.GOOD, Rating.EASY)


def held(card):
    """Anki has no Ebbinghaus level or Leitner box, and no interval of zero days."""
    return replace(card, progress=replace(card.progress, level=0, box=1))


@given(bundle=bundles(ratings=BUTTON_RATINGS))
def test_round_trip(setting, bundle):
    back = anki.read(anki.write(bundle, setting), setting)
    assert [held(card) for card in by_english(back).values()] == sorted(
        map(held, by_english(bundle).values()), key=lambda card: card.created
    )
    assert histories(back) == histories(bundle)
    assert not back.skipped


@pytest.mark.parametrize("timezone", ["Asia/Shanghai", "America/Los_Angeles", "Pacific/Kiritimati"])
def test_anki_opens_the_package_and_gives_it_back_unchanged(tmp_path, setting, timezone):
    setting = replace(setting, learner=replace(setting.learner, timezone=timezone))
    seen = Progress(date(2026, 5, 20), date(2026, 5, 2), 2, 2, 17.5, 6.0, 18, 2.2, 5, 4)
    item = Item("a < b & c", "甲；乙", example="Is a < b?", note="一\n\n二", collocations=("x y", "z"))
    cards = [
        Card(1, item, seen, date(2026, 4, 1), "英语::数学", ("two words", "符号")),
        Card(2, Item("paused"), seen, date(2026, 4, 2), suspended=True),
        Card(3, Item("waiting"), Progress(None), date(2026, 4, 3)),
    ]
    reviews = [
        Review(card_id, datetime(2026, 5, day, 12, tzinfo=UTC), date(2026, 5, day), rating, SchedulerName.FSRS, "blank")
        for card_id, day, rating in [
            (1, 1, Rating.FAMILIAR),
            (1, 2, Rating.HARD),
            (2, 2, Rating.GOOD),
            (9, 2, Rating.GOOD),
        ]
    ]
    (path := tmp_path / "ours.apkg").write_bytes(*anki.write(Bundle(cards, reviews), setting).values())
    request = ImportAnkiPackageRequest(package_path=str(path), options=ImportAnkiPackageOptions(with_scheduling=True))
    with anki_collection(tmp_path / "collection.anki2") as collection:
        collection.import_anki_package(request)
        report, is_sound = collection.fix_integrity()
        assert is_sound, report
        collection.import_anki_package(request)
        first, paused, waiting = map(collection.get_card, sorted(collection.find_cards("")))
        assert anki_today(collection) + timedelta(first.due - collection.sched.today) == seen.due
        assert (first.ivl, first.factor, first.reps, first.memory_state.stability) == (18, 2200, 2, 17.5)
        assert (collection.decks.name(first.did), first.note().tags) == ("英语::数学", ["two_words", "符号"])
        assert "a &lt; b &amp; c" in first.question() and "甲；乙" in first.answer()
        assert (paused.queue, waiting.type) == (-1, 0)
        assert collection.db.list("SELECT ease FROM revlog ORDER BY id") == [1, 2, 3]
        back = anki.read(exported(collection, tmp_path / "theirs.apkg"), setting)
    cards[0] = replace(cards[0], tags=("two_words", "符号"))
    assert back.cards == cards
