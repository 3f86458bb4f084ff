from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.transfer.formats.review_log import markdown as review_log
from domain.bundle import Bundle
from domain.cards import Item
from tests.support.card_files import bundles, by_english, optional, pairs

BANK = """# English Vocabulary List

> Total: **3** entries

| # | Vocabulary | Chinese Translation |
|---|---|---|
| 1 | wind down | 放松 |
| 2 | hasty | 仓促的 |
| 3 | errand | 差事 |
"""
LOG = """# Vocabulary Review Log

> **Total sessions:** 5
> **Last session date:** 2026-05-08

| id | vocabulary | level | review_count | last_reviewed | next_review_date |
|---|---|---|---|---|---|
| 1 | wind down | 4 | 5 | 2026-05-08 | 2026-05-15 |
| 2 | hasty | 1 | 1 | 2026-05-02 | 2026-05-03 |
"""
HISTORY = """# Vocabulary Review History

| Word | Review Count | Last Review | Next Review | Interval (days) |
|------|------|------|------|------|
| wind down | 2 | 2026-03-20 | 2026-03-27 | 7 |
| errand | 3 | 2026-03-20 | 2026-04-03 | 14 |
"""


@pytest.fixture
def read(setting):
    return lambda *texts: review_log.read({f"{n}/file": text.encode() for n, text in enumerate(texts)}, setting)


def dues(bundle):
    return {card.item.english: card.progress.due and str(card.progress.due) for card in bundle.cards}


entries = st.lists(
    st.sampled_from(["run", "out of", "either|or", "it's", "(sth)", "and/or", "Polish"]), min_size=1, max_size=3
)


@given(bundle=bundles(st.builds(Item, entries.map(" ".join), optional.filter(lambda text: "|" not in text))))
def test_round_trip(setting, bundle):
    back = review_log.read(review_log.write(bundle, setting), setting)
    assert (pairs(back), back.skipped) == (pairs(bundle), [])
    for before, after in zip(bundle.cards, back.cards, strict=True):
        for name in ("level", "review_count", "last_reviewed"):
            assert getattr(after.progress, name) == getattr(before.progress, name)
        if before.progress.review_count:  # only a word already shown has a row
            assert after.suspended == before.suspended
            assert before.suspended or after.progress.due == before.progress.due


def test_the_files_are_written_back_to_the_byte(read, setting):
    bundle = read(LOG, BANK)
    assert dues(bundle) == {"wind down": "2026-05-15", "hasty": "2026-05-03", "errand": None}
    assert review_log.write(bundle, setting) == {"vocabulary_bank.md": BANK.encode(), "review_log.md": LOG.encode()}


def test_a_fresh_log(read, setting):
    log = review_log.write(Bundle(), setting)["review_log.md"].decode()
    assert "> **Total sessions:** 0\n> **Last session date:** —\n" in log
    assert read(log) == Bundle()


def test_either_file_alone(read):
    assert pairs(read(LOG)) == [("wind down", ""), ("hasty", "")]
    assert dues(read(BANK)) == {"wind down": None, "hasty": None, "errand": None}
    assert read("# Notes\n\n| id | name |\n|---|---|\n| 1 | x |") is None


def test_the_latest_of_several_logs_and_releases_wins(read):
    stale = LOG.replace("| 4 | 5 | 2026-05-08 | 2026-05-15", "| 2 | 2 | 2026-04-08 | 2026-04-10")
    bundle = read(LOG, stale, HISTORY, BANK)
    assert dues(bundle) == {"wind down": "2026-05-15", "hasty": "2026-05-03", "errand": "2026-04-03"}
    assert by_english(bundle)["errand"].progress.interval_days == 14


def test_an_id_joins_a_mended_spelling_but_not_another_word(read):
    bundle = read(BANK, LOG.replace("wind down", "wind dwon").replace("hasty", "shrewd"))
    assert dues(bundle) == {"wind down": "2026-05-15", "hasty": None, "errand": None, "shrewd": "2026-05-03"}
    assert by_english(bundle)["shrewd"].item.chinese == ""


def test_odd_rows_of_a_log(read):
    rows = [
        "| 2 | hasty | 2 | 2 | 2026-05-01 | 2026-05-04 |",  # the last row of an id wins
        "| 4 | this | that | 1 | 1 | 2026-05-01 | 2026-05-02 |",
        "| 5 | parked | 3 | 3 | 2026-05-01 | — |",
        "| 6 | smudged | 3 | 3 | 2026-05-01 | soon |",
        "| x | wrong | 1 | 1 | — | — |",
        "| 8 | short | 1 |",
    ]
    bundle = read(LOG + "\r\n".join(rows))
    cards = by_english(bundle)
    assert list(cards) == ["wind down", "hasty", "this|that", "parked", "smudged"]
    assert (cards["hasty"].progress.due, cards["smudged"].progress.due) == (date(2026, 5, 4), date(2026, 5, 5))
    assert [english for english, card in cards.items() if card.suspended] == ["parked"]
    assert [skipped.where for skipped in bundle.skipped] == [f"0/file 第 {line} 行" for line in (13, 14, 15)]


@pytest.mark.parametrize(
    ("entry", "english", "part"),
    [
        ("hasty   adj", "hasty", "adj"),
        ("stroll v./n", "stroll", "v"),
        ("hasty a", "hasty", "adj"),
        ("vitamin a", "vitamin a", ""),
        ("errand (n)", "errand", "n"),
        ("wind  down)", "wind down", ""),
        ("look (sth) up", "look (sth) up", ""),
        ("Donʼt mention it", "Don't mention it", ""),
    ],
)
def test_the_raw_notebook_in_two_columns(read, entry, english, part):
    (card,) = read(f"| # | Vocabulary |\n|---|---|\n| 1 | {entry} |\n| 2 | {entry} |").cards
    assert (card.item.english, card.item.part_of_speech, card.item.chinese) == (english, part, "")


def test_a_repeated_word_keeps_both_meanings_and_its_progress(read):
    card = by_english(read(BANK + "| 4 | Hasty adj | 草率的 |", LOG))["hasty"]
    assert (card.item.chinese, card.progress.level) == ("仓促的；草率的", 1)
