from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.lexicon.word_levels import WordLevels, lemmas_in
from domain.levels import Cefr

LEVELS = WordLevels()


@pytest.mark.parametrize(
    "word", ["dog", "went", "children", "found", "Hello", "apps", "noodles", "won't", "didn’t", "you're", "favourite"]
)
def test_a_beginners_words_are_easy_in_any_form(word):
    assert LEVELS.level_of(word) <= Cefr.A2


@pytest.mark.parametrize("word", ["ubiquitous", "meticulous", "intriguing", "cuisine", "xqzzy"])
def test_rare_words_are_hard(word):
    assert LEVELS.level_of(word) >= Cefr.B2


@pytest.mark.parametrize("word", ["amount", "jurisdiction", "implementation"])
def test_a_common_word_or_stem_can_still_be_above_a_beginner(word):
    assert LEVELS.level_of(word) > Cefr.A2


@pytest.mark.parametrize(("noun", "verb"), [("NOUN", "VERB"), ("NNS", "VBD")])
def test_the_part_of_speech_decides_between_uses(noun, verb):
    assert LEVELS.level_of("experience", noun) < LEVELS.level_of("experience", verb)


def test_an_override_covers_the_inflections_of_its_lemma():
    levels = WordLevels({"commute": Cefr.A2, "dog": Cefr.C1})
    assert levels.level_of("commuted") == Cefr.A2
    assert levels.level_of("dogs") == Cefr.C1


def test_an_override_does_not_make_another_words_form_hard():
    assert WordLevels({"found": Cefr.B2}).level_of("found") == Cefr.A1


@pytest.mark.parametrize(
    ("text", "hard"),
    [
        ("Meticulous people like ubiquitous things.", ["Meticulous", "ubiquitous"]),
        ("One obstacle, two obstacles.", ["obstacle"]),
        ("Xiaoming and I saw the Terracotta Army in Xi'an.", []),
        ("Forbidden City is big.", []),
        ("Is Doudou's ball red?", []),
        ("It is a well-known pseudo-problem.", ["pseudo"]),
        ("I was 3rd at 10am 😀 很好", []),
    ],
)
def test_hard_words(text, hard):
    assert LEVELS.hard_words(text, Cefr.A2) == hard


def test_words_that_the_learner_used_are_not_hard():
    known = lemmas_in("I procrastinated and listened to podcasts.")
    assert LEVELS.hard_words("Procrastinating with a podcast is ubiquitous.", Cefr.A2, known) == ["ubiquitous"]


def test_lemmas():
    assert {"child", "do", "see", "she"} <= lemmas_in("She's sure the children didn't, but I saw it.")


@given(st.text())
def test_a_higher_ceiling_finds_no_more(text):
    assert len(LEVELS.hard_words(text, Cefr.B2)) <= len(LEVELS.hard_words(text, Cefr.A2))
    assert LEVELS.hard_words(text, Cefr.A1, lemmas_in(text)) == []


def test_threads_agree():
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda _: WordLevels().hard_words("A quixotic cat.", Cefr.B2), range(16)))
    assert found == [["quixotic"]] * 16
