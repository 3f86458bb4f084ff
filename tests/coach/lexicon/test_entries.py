"""Every row of the written entries. Each test lists the rows that fail it."""

import re
from collections import Counter

import pytest

from coach.checker.checker import CheckRequest
from coach.lexicon.bank import load_bank
from coach.lexicon.entries import all_entries, written_senses
from coach.lexicon.locate import card_key, locate
from coach.text import data_files
from domain.findings import Strictness

BANK = load_bank()
ROWS = list(data_files.rows("coach.lexicon.entries"))
ENTRIES = list(all_entries())
WITH_OWN_EXAMPLE = [senses[0] for senses in ENTRIES if not senses[0].level]
CHINESE = re.compile(r"[\u4e00-\u9fff]")
PARTS = "n v adj adv prep conj phr pron det num int abbr".split()


def repeated(values):
    return [value for value, count in Counter(values).items() if count > 1]


def test_every_row_is_found_by_its_word():
    assert len(ROWS) > 7500
    assert [
        row[0] for row, senses in zip(ROWS, ENTRIES, strict=True) if written_senses(card_key(row[0])) != senses
    ] == []


def test_nothing_is_there_twice():
    assert repeated(card_key(row[0]).lower() for row in ROWS) == []
    assert [senses[0].english for senses in ENTRIES if repeated((s.part_of_speech, s.chinese) for s in senses)] == []


def test_every_sense_has_a_part_of_speech_and_chinese_that_gives_no_english_away():
    def is_sound(sense):
        return (
            sense.part_of_speech in PARTS and CHINESE.search(sense.chinese) and not re.search("[a-z]{2}", sense.chinese)
        )

    assert [(s.english, s.chinese) for senses in ENTRIES for s in senses if not (s.level or is_sound(s))] == []


def test_a_word_of_the_bank_names_the_banks_sense_and_no_other_word_does():
    assert [row[0] for row in ROWS if ("*" in row[1].split(" / ")) != bool(BANK.find(row[0]))] == []
    assert [row[0] for row in ROWS if len(row) != (2 if row[1].startswith("*") else 4)] == []


def test_a_phrase_that_a_sense_needs_holds_the_word():
    needing = [sense for senses in ENTRIES for sense in senses if sense.collocations and not sense.level]
    assert [(s.english, s.collocations) for s in needing if not locate(s.english, s.collocations[0])] == []


def test_every_example_is_a_sentence_that_uses_its_word_and_has_its_chinese():
    def is_sound(item):
        is_sentence = re.fullmatch(r'["A-Z].{8,130}[.?!"]', item.example) and not CHINESE.search(item.example)
        is_used = (
            item.english.lower() in item.example.lower() if "." in item.english else locate(item.english, item.example)
        )
        return is_sentence and is_used and CHINESE.search(item.example_chinese)

    assert [(item.english, item.example) for item in WITH_OWN_EXAMPLE if not is_sound(item)] == []


def test_examples_come_from_no_template():
    frames = (item.example.lower().replace(item.english.lower(), "_") for item in WITH_OWN_EXAMPLE)
    assert [frame for frame, count in Counter(frames).items() if count > 3] == []


def test_every_example_passes_the_gate(checker):
    verdicts = checker.check_all([CheckRequest(item.example, Strictness.EXAM) for item in WITH_OWN_EXAMPLE])
    assert [(v.text, v.correction, v.findings[0].pattern) for v in verdicts if v.blocked] == []


@pytest.mark.parametrize("key", ["", " ", "苹果", "../a", "é", "phrases", "zzzz"])
def test_other_text_has_no_entry(key):
    assert written_senses(key) == ()


def test_an_entry_serves_both_dialects():
    assert written_senses("in favor of")[0].english == "in favor of"
    assert written_senses("humour")[0].chinese == written_senses("humor")[0].chinese
