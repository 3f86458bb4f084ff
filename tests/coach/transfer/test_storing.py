import json
from datetime import date

import pytest

from coach.transfer.pipeline import storing
from coach.transfer.pipeline.meanings import with_meaning
from coach.transfer.pipeline.reading import read_upload
from domain.cards import Item
from store import learners
from tests.support.histories import NOW, history


def ours(*cards, **sections):
    return "a.json", json.dumps({"format_version": 1, "cards": cards, **sections})


def reviewed(*days):
    """One card with these days of February behind it."""
    card = {"id": 1, "english": "brisk", "chinese": "轻快的", "last_reviewed": f"2027-02-{days[-1]}"}
    reviews = [{"card_id": 1, "date": f"2027-02-{day}", "rating": 4} for day in days]
    return ours(card | {"due": f"2027-03-{days[-1]}", "review_count": len(days)}, reviews=reviews)


async def test_a_later_file_moves_a_card_on_and_an_earlier_one_only_adds_history(either_store):
    await either_store.take_in(1, *reviewed(11, 12))
    later = await either_store.take_in(1, *reviewed(11, 12, 20))
    earlier = await either_store.take_in(1, *reviewed(10, 11))
    held = await either_store.held(1)
    assert [(one.cards, one.reviews, one.had, one.updated) for one in (later, earlier)] == [(0, 1, 1, 1), (0, 1, 1, 0)]
    assert [card.progress.due for card in held.cards] == [date(2027, 3, 20)]
    assert [(one.card_id, one.day.day) for one in held.reviews] == [(held.cards[0].id, day) for day in (10, 11, 12, 20)]


async def test_a_card_that_the_learner_has_keeps_its_words_and_gains_what_it_lacked(either_store):
    await either_store.take_in(1, *ours({"english": "Brisk", "chinese": "轻快的", "tags": ["a"]}, {"english": "xyzzy"}))
    await either_store.take_in(
        1,
        *ours(
            {"english": "brisk", "chinese": "轻快", "context": "A brisk walk.", "tags": ["b"], "deck": "四级"},
            {"english": "xyzzy", "chinese": "咒语"},
        ),
    )
    brisk, other = (await either_store.held(1)).cards
    assert (brisk.item, brisk.tags) == (Item("Brisk", "轻快的", example="A brisk walk."), ("a", "b"))
    assert (brisk.deck, other.item.chinese) == ("四级", "咒语")


async def test_one_word_twice_is_one_card_with_both_meanings(store):
    await store.take_in(1, *ours({"english": "book", "chinese": "书"}, {"english": "To book", "chinese": "预订"}))
    assert [card.item.chinese for card in (await store.held(1)).cards] == ["书；预订"]


async def test_a_broken_record_is_named_and_what_no_database_takes_is_dropped(either_store):
    cards = [{"english": "a\0b \ud83d", "tags": ["\0t"], "ease": float("nan")}, 7, {"chinese": "空"}]
    cards += [
        {"english": "late", "due": "03/04/2027"},
        {"english": "长" * 900},
        {"english": "中" * 800, "deck": "长" * 999},
    ]
    summary = await either_store.take_in(1, *ours(*cards, reviews=[{"card_id": 1, "rating": 9}]))
    assert [card.item.english for card in (await either_store.held(1)).cards] == ["ab ", "中" * 800]
    named = {one.where: one.why for one in summary.skipped}
    assert named["a.json cards 第 3 条"] == "缺少 english" and "分不清" in named["a.json cards 第 4 条"]
    assert len(named) == 5


async def test_an_import_that_fails_leaves_nothing_not_even_the_learner(either_store, monkeypatch):
    async def fail(*_):
        raise OSError

    monkeypatch.setattr(storing, "restore_pace", fail)  # the last thing to be stored
    with pytest.raises(Exception):  # noqa: B017
        await either_store.put(1, history(0))
    async with either_store.database.read() as tx:
        assert await learners.find(tx, 1) is None
    assert (await either_store.held(1)).cards == []


async def test_two_imports_that_were_planned_together_add_each_record_once(either_store):
    made, learner = history(1), (await either_store.setting(1)).learner
    plans = [await storing.prepare(either_store.database, 1, made, lambda item: item) for _ in range(2)]
    summaries = []
    for prepared in plans:
        async with either_store.database.write() as tx:
            summaries.append(await storing.store(tx, learner, prepared, NOW))
    held = await either_store.held(1)
    assert [summary.cards for summary in summaries] == [len(made.cards), 0]
    assert (len(held.reviews), len(held.events)) == (len(made.reviews), len(made.events))


async def test_settings_are_restored_only_for_a_learner_who_has_no_history(store):
    upload = ours({"english": "tea"}, learner={"timezone": "Europe/London", "scheduler": "?", "reminder": None})
    await store.take_in(2, *reviewed(11))
    for learner_id in (1, 2):
        await store.take_in(learner_id, *upload)
    settings = [(await store.as_json(learner_id))["learner"] for learner_id in (1, 2)]
    assert [(one["timezone"], one["scheduler"], one["reminder"]) for one in settings] == [
        ("Europe/London", "fsrs", None),
        ("Asia/Shanghai", "fsrs", "20:00"),
    ]


async def test_only_a_missing_meaning_is_looked_up(store, lexicon):
    name, content = ours({"english": "Deadlines"}, {"english": "commute", "chinese": "减刑"}, {"english": "xqzzt"})
    bundle = read_upload(name, content.encode(), await store.setting(1))
    summary = await store.put(1, bundle, lambda item: with_meaning(item, lexicon))
    filled, own, unknown = (card.item for card in (await store.held(1)).cards)
    found = lexicon.look_up("deadline").item
    assert (filled.english, filled.chinese, filled.example) == ("Deadlines", found.chinese, found.example)
    assert (own, unknown, summary.without_meaning) == (Item("commute", "减刑"), Item("xqzzt"), 1)
