"""Every row of the bank. Each test lists the rows that fail it."""

import re
from collections import Counter
from itertools import pairwise
from statistics import mean

import pytest
from wordfreq import zipf_frequency

from coach.checker.checker import CheckRequest
from coach.lexicon.bank import load_bank
from coach.lexicon.dialects import spellings_of
from coach.lexicon.locate import card_key, forms_of, locate
from domain.cards import CardType
from domain.findings import Strictness
from domain.levels import Cefr

BANK = load_bank()
USAGE = [item for item in BANK.items if item.type is CardType.USAGE]
CHINESE = re.compile(r"[\u4e00-\u9fff]")
TYPICAL_ZIPF = {Cefr.A2: 4.5, Cefr.B1: 4.2, Cefr.B2: 3.8, Cefr.C1: 3.2, Cefr.C2: 2.6}
# How far a word may be from that, on this log10 scale. Words of daily life, like "oversleep", are rare in print.
FURTHEST_ZIPF = 1.8


def repeated(values):
    return [value for value, count in Counter(values).items() if count > 1]


def zipf_of(word):
    return max(zipf_frequency(form, "en") for form in forms_of(word))


def test_the_bank_is_large_enough():
    assert len(BANK.items) >= 2100
    assert len(USAGE) >= 150


def test_sets_have_five_to_eight_items_with_different_meanings():
    assert [themed.theme for themed in BANK.sets if not 5 <= len(themed.items) <= 8] == []
    assert [g for s in BANK.sets for g in repeated(g for i in s.items for g in i.chinese.split("；"))] == []


def test_sets_have_their_own_names_and_short_keys():
    assert repeated(name for s in BANK.sets for name in (s.key, s.theme, s.theme_chinese)) == []
    assert [themed.key for themed in BANK.sets if not re.fullmatch(r"[a-z0-9-]{1,40}", themed.key)] == []
    exams = {exam for themed in BANK.sets for exam in themed.exams}
    assert exams == {"gaokao", "cet4", "cet6", "kaoyan", "ielts", "toefl", "gre"}


def test_nothing_is_there_twice():
    keys = (" ".join(min(spellings_of(word)) for word in card_key(item.english).split()) for item in BANK.items)
    assert repeated(keys) == []
    assert repeated(item.example for item in BANK.items) == []


def test_every_item_is_complete():
    def is_complete(item):
        return (
            item.part_of_speech in ("n", "v", "adj", "adv", "prep", "conj", "phr")
            and all(CHINESE.search(text) for text in (item.chinese, item.example_chinese))
            and not any(CHINESE.search(text) for text in (item.english, item.example, *item.collocations))
            and len(item.collocations) >= 2
        )

    assert [item.english for item in BANK.items if not is_complete(item)] == []


def test_every_example_uses_its_item():
    assert [(item.english, item.example) for item in BANK.items if not locate(item.english, item.example)] == []


def test_every_item_has_a_collocation_that_can_be_blanked():
    unusable = [i for i in BANK.items if not any(locate(i.english, phrase) for phrase in i.collocations)]
    assert [(item.english, item.collocations) for item in unusable] == []


def test_every_example_passes_the_gate(checker):
    verdicts = checker.check_all([CheckRequest(item.example, Strictness.EXAM) for item in BANK.items])
    assert [(v.text, v.correction, v.findings[0].pattern) for v in verdicts if v.blocked] == []


def test_every_usage_item_has_a_different_faulty_sentence_and_says_why():
    assert [i.english for i in USAGE if not i.faulty or not i.note or card_key(i.faulty) == card_key(i.example)] == []


def test_each_single_word_is_about_as_frequent_as_its_level_suggests():
    words = [(item.english, item.level, zipf_of(item.english)) for item in BANK.items if item.english.isalpha()]
    assert [word for word in words if abs(word[2] - TYPICAL_ZIPF[word[1]]) > FURTHEST_ZIPF] == []


def test_no_phrase_holds_a_word_far_above_its_level():
    phrases = [item for item in BANK.items if not item.english.isalpha()]
    rarest = {item: min(map(zipf_of, re.findall(r"\w+", card_key(item.english)))) for item in phrases}
    assert [i.english for i, zipf in rarest.items() if zipf < TYPICAL_ZIPF[i.level] - FURTHEST_ZIPF] == []


def test_words_get_rarer_with_each_level():
    means = [
        mean(zipf_of(i.english) for i in BANK.items if i.level == lv and i.english.isalpha()) for lv in TYPICAL_ZIPF
    ]
    assert all(easier > harder for easier, harder in pairwise(means)), means


@pytest.mark.parametrize(
    ("typed", "english"),
    [("Look forward to", "look forward to doing"), ("to give up.", "give up"), ("self-centered", "self-centred")],
)
def test_an_item_is_found_however_it_is_written(typed, english):
    assert BANK.find(typed).english == english


def test_a_common_word_keeps_its_level_when_a_later_sense_is_taught():
    levels = BANK.levels()
    assert levels["ubiquitous"] == Cefr.C1
    assert [word for word, level in levels.items() if level >= Cefr.B2 and zipf_frequency(word, "en") > 5] == []


@pytest.mark.parametrize("theme", ["travel", "Travel words", "旅游", "关于旅行的单词"])
def test_a_topic_gives_all_its_sets(theme):
    assert set(BANK.sets_about(theme)) == {themed for themed in BANK.sets if themed.topic == "travel"}


@pytest.mark.parametrize(
    ("theme", "expected"),
    [
        ("租房", "Renting a flat"),
        ("renting a flat", "Renting a flat"),
        ("airport", "Catching a plane"),
        ("面试", "Looking for work"),
        ("emails", "Everyday work emails"),
        ("外卖", "Takeaways and eating habits"),
    ],
)
def test_a_theme_is_found_in_either_language(theme, expected):
    assert expected in [themed.theme for themed in BANK.sets_about(theme)]


@pytest.mark.parametrize("theme", ["", "the", "dinosaurs", "量子力学", "(*"])
def test_a_theme_that_the_bank_lacks_has_only_nearest_sets(theme):
    assert BANK.sets_about(theme) == []
    assert len(set(BANK.nearest_sets(theme, 3))) == 3


def test_the_nearest_set_shares_words_with_the_theme():
    assert BANK.nearest_sets("太空电梯", 1)[0].theme == "Exploring space"
