from datetime import date

import pytest

from coach.transfer.pipeline.reading import read_upload
from tests.support.card_files import pairs
from tests.support.histories import zipped

SCHEDULE = "<!--SR:!2026-05-14,11,270-->"


@pytest.fixture
def read(setting):
    return lambda text: read_upload("note.md", text.encode(), setting)


@pytest.mark.parametrize(
    "note",
    [
        f"kettle::水壶\n{SCHEDULE}",
        f"- 水壶:::[[kettle]] ^a1b2 {SCHEDULE}",
        "**kettle**::水壶 <!--SR:2026-05-14,11,270-->",
        "kettle:::水壶\n<!--SR:!2000-01-01,1,250!2026-05-14,11,270-->",
        "水壶\n??\nkettle\n<!--SR:!2026-06-01,30,250!2026-05-14,11,270-->",
        f"#### kettle\n?\n水壶\n![[kettle.png]]\n{SCHEDULE}",
        f"kettle\n\n?\n\n水壶\n\n{SCHEDULE}",
        f"kettle\n?\n水壶\n> [!sr|card-metadata]\n> {SCHEDULE}",
        f"Put the ==kettle==^[水壶] on.\n{SCHEDULE}",
        f"Put the {{{{1;;kettle;;水壶}}}} on.\n{SCHEDULE}",
    ],
)
def test_every_style_of_card_keeps_its_schedule(read, note):
    bundle = read(f"#flashcards\n\nSome prose.\n\n```\nstd::map\n```\n\n{note}\n")
    progress = bundle.cards[0].progress
    assert (pairs(bundle), bundle.skipped) == ([("kettle", "水壶")], [])
    assert (progress.due, progress.interval_days, progress.ease) == (date(2026, 5, 14), 11, 2.7)


def test_an_fsrs_schedule(read):
    (card,) = read("tea::茶 <!--SR:!fsrs,2026-05-14T00:00:00.000Z,8,8.3,4.5,2,3,0,0,2026-05-06T00:00:00.000Z-->").cards
    progress = card.progress
    assert (progress.due, progress.last_reviewed) == (date(2026, 5, 14), date(2026, 5, 6))
    assert (progress.stability_days, progress.fsrs_difficulty, progress.review_count) == (8.3, 4.5, 3)


def test_tags_and_headings_give_decks(read):
    bundle = read("#flashcards\n## 厨房\ntea::茶\ncup::杯 #easy\n\n#flashcards/travel/air\ngate::登机口")
    assert [(card.deck, card.progress.due) for card in bundle.cards] == [("厨房", None)] * 2 + [("travel::air", None)]
    assert pairs(bundle)[1] == ("cup", "杯")


def test_a_card_without_english_is_named_and_gives_nobody_its_schedule(read):
    bundle = read(f"#flashcards\ntea::茶\n光合作用::植物的事\n{SCHEDULE}")
    assert (bundle.cards[0].progress.due, [one.where for one in bundle.skipped]) == (None, ["note.md 第 3 行"])


def test_of_a_vault_only_the_plugins_notes_are_read(setting):
    notes = {
        "v/words.md": "---\ntags: [flashcards]\n---\ntea::茶",
        "v/diary.md": "mood:: good\nweather:: 晴",
        "v/kettle.md": "---\nsr-due: 2026-05-14\nsr-interval: 3\nsr-ease: 250\n---\n#review\n水壶",
    }
    bundle = read_upload("v.zip", zipped(notes), setting)
    assert (pairs(bundle), bundle.cards[0].progress.due) == ([("kettle", "水壶"), ("tea", "茶")], date(2026, 5, 14))
