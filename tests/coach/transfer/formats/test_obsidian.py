from dataclasses import replace
from datetime import date
from pathlib import PurePosixPath

import pytest
import yaml
from hypothesis import given

from coach.transfer.formats import obsidian
from domain.bundle import Bundle
from domain.cards import Card, CardCategory, Item, Progress, Rating
from tests.support.card_files import bundles, by_english, histories, pairs

NOTE = """---
type: word
english: "tentative"
chinese: "暂定的"
pronunciation: "/ˈtentətɪv/"
context: "We made a tentative plan."
category: academic
difficulty: 2
created: 2026-04-01
next_review: 2026-04-15
interval: 8
ease: 2.2
review_count: 2
review_history:
  - {date: 2026-04-02, rating: 1}
  - {date: 2026-04-07, rating: 4}
tags:
  - english-learning
---

## Notes

比 temporary 更强调未定。
"""
PATH = "english-learning/words/tentative.md"


@pytest.fixture
def read(setting):
    return lambda text, **others: obsidian.read(
        {PATH: text.encode()} | {f"english-learning/words/{name}.md": note.encode() for name, note in others.items()},
        setting,
    )


def held(card):
    """A vault keeps SM-2's memory alone."""
    return replace(card, progress=replace(card.progress, stability_days=None, fsrs_difficulty=None, level=0, box=1))


@given(bundle=bundles().filter(lambda bundle: bundle.cards))
def test_round_trip(setting, bundle):
    written = obsidian.write(bundle, setting)
    back = obsidian.read({f"vault/{path}": content for path, content in written.items()}, setting)
    assert list(map(held, by_english(back).values())) == list(map(held, by_english(bundle).values()))
    assert (histories(back), back.skipped) == (histories(bundle), [])
    for card, content in zip(bundle.cards, list(written.values())[1:], strict=True):
        values = yaml.safe_load(content.decode().split("\n---\n")[0])
        assert values["english"] == card.item.english and isinstance(values["next_review"], date)


def test_a_note_is_read_whole_and_written_back_to_the_byte(read, setting):
    bundle = read(NOTE)
    (card,) = bundle.cards
    assert (card.item.category, card.item.note, card.tags) == (CardCategory.ACADEMIC, "比 temporary 更强调未定。", ())
    assert held(card).progress == Progress(date(2026, 4, 15), date(2026, 4, 7), 2, 2, interval_days=8, ease=2.2)
    assert histories(bundle) == {"tentative": [(date(2026, 4, 2), Rating.FORGOT), (date(2026, 4, 7), Rating.GOOD)]}
    written = obsidian.write(bundle, setting)
    assert written[PATH].decode() == NOTE
    dashboard = written["english-learning/dashboard.md"].decode()
    assert "已逾期：1" in dashboard and "[[words/tentative|tentative]]" in dashboard


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff\n" + NOTE.replace("\n", "\r\n").rstrip(),
        NOTE.replace('"', ""),
        NOTE.replace("2026-04-15", '"2026/4/15"').replace("interval: 8", "interval: 7.5"),
        NOTE.replace("{date: 2026-04-02, rating: 1}", "date: 2026-04-02\n    rating: 忘了"),
        NOTE.replace("review_count: 2", "review_count: 1"),  # one of the project's two rules resets it at a miss
        NOTE.replace("tags:\n  - english-learning", "tags: [english-learning]\naliases: [maybe]"),
        NOTE.replace("  - ", "\t- "),
        NOTE.replace("type: word\n", ""),
    ],
)
def test_a_note_as_people_write_it(read, text):
    assert read(text) == read(NOTE)


@pytest.mark.parametrize(
    ("written", "english"),
    [("no", "no"), ("null", "null"), ('"say "hi" now"', 'say "hi" now'), ("re: this", "re: this")],
)
def test_english_that_yaml_would_take_for_something_else(read, written, english):
    assert pairs(read(NOTE.replace('"tentative"', written))) == [(english, "暂定的")]


def test_unknown_keys_are_kept_in_the_note(read):
    assert read(NOTE.replace("tags:", "source: 经济学人\ntags:")).cards[0].item.note.endswith("\nsource: 经济学人")


def test_broken_notes_are_named_and_the_rest_is_kept(read):
    broken = {
        "unclosed": NOTE.replace("\n---\n", "\n"),
        "quote": NOTE.replace('"tentative"', '"tentative'),
        "nameless": NOTE.replace('english: "tentative"\n', ""),
        "deep": NOTE.replace("ease: 2.2", "ease: " + "[" * 50_000),
        "alias": NOTE.replace("ease: 2.2", "a: &a [1, 1]\nb: [*a, *a]"),
        "plain": "just some thoughts",
    }
    bundle = read(NOTE.replace("rating: 1", "rating: 9"), **broken)
    assert (pairs(bundle), len(bundle.reviews)) == ([("tentative", "暂定的")], 1)
    assert [PurePosixPath(skipped.where).stem for skipped in bundle.skipped] == ["tentative", *broken]


def test_the_rest_of_a_vault_is_passed_over(setting):
    others = {
        "vault/日记/today.md": b"---\ntags: [daily]\ntype: journal\n---\nenglish: studied an hour",
        "vault/Templates/word.md": NOTE.replace('"tentative"', '""').encode(),
        "vault/new word.md": NOTE.replace("tentative", "{{title}}").encode(),
        "vault/.trash/old.md": NOTE.replace("tentative", "old").encode(),
        "vault/other/words/list.md": b"# Words",
    }
    assert obsidian.read(others, setting) is None
    bundle = obsidian.read(others | {f"vault/a/b/{PATH}": NOTE.encode("gb18030")}, setting)
    assert (pairs(bundle), bundle.skipped) == ([("tentative", "暂定的")], [])


def test_file_names_are_safe_and_distinct(setting):
    names = {
        "be/get used to": "be-get used to",
        "../../etc": "----etc",
        "..": "-",
        "C:\\x": "C--x",
        "con": "con-",
        "NUL.txt": "NUL-.txt",
        ".hidden.": "hidden",
        "Polish": "Polish",
        "polish": "polish 2",
        "polish 2": "polish 2 2",
        "a" * 60: "a" * 50,
        "a" * 70: "a" * 50 + " 2",
    }
    cards = [Card(number, Item(english), Progress(None), setting.today) for number, english in enumerate(names)]
    written = obsidian.write(Bundle(cards), setting)
    assert list(written)[1:] == [f"english-learning/words/{name}.md" for name in names.values()]


@pytest.mark.parametrize("text", ["{{c1::x}}", "{{title}}", "<% x %>", "<b>x</b> &amp; \\<"])
def test_text_that_looks_like_markup_comes_back(setting, text):
    card = Card(1, Item(text, note=text), Progress(None), setting.today)
    assert obsidian.read(obsidian.write(Bundle([card]), setting), setting).cards == [card]


def test_html_in_a_body_is_read_as_its_text(setting):
    note = '---\nenglish: "tea"\nchinese: "茶"\n---\n<div><b>green</b>&nbsp;tea</div>'
    assert obsidian.read({"tea.md": note.encode()}, setting).cards[0].item.note == "green tea"
