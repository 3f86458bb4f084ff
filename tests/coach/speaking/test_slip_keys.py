import re

import pytest

from domain.findings import Strictness
from tests.support.speaking_reports import LEND, LEND_AGAIN, report, sessions_of


def key(said, fix):
    (session,) = sessions_of(report((said, fix)))
    return session.slips[0].pattern


@pytest.mark.parametrize(
    ("said", "fix"),
    [
        ("Last week she tell[G1] me about it.", "G1  tell -> told (past event)"),
        ("Yesterday I am[G1] very tired.", 'G1  "I am" → "I was"'),
        ("My sister like[G1] cats.", "G1  like -> likes"),
        ("My city have[G1] a big lake.", "G1  have -> has"),
        ("He don't[G1] eat meat.", "G1  don't -> doesn't"),
        ("They was[G1] late.", "G1  was -> were"),
        ("I have two brother[G1].", "G1  brother -> brothers"),
        ("I buyed[G1] a hat.", "G1  buyed -> bought"),
        ("The childs[G1] are playing.", "G1  childs -> children"),
        ("I have never saw[G1] it.", "G1  saw -> seen"),
        ("She is teacher[G1].", "G1  is teacher -> is a teacher"),
        ("She can speaks[G1] French.", "G1  can speaks -> can speak"),
        ("I enjoy swim[G1] in summer.", "G1  swim -> swimming"),
        ("She is good in[G1] math.", "G1  good in -> good at"),
        ("Although it rained, but[G1] we went out.", "G1  although ... but: drop one of them"),
        ("I need some advices[G1].", "G1  advices -> advice (uncountable)"),
        ("I very like[N1] this song.", "N1  very like -> really like"),
        ("Please open[V1] the light.", "V1  open the light -> turn on the light"),
        LEND,
        ("The mall was people mountain people sea[N1].", "N1  people mountain people sea -> really crowded"),
    ],
)
def test_a_spoken_mistake_has_the_key_that_it_gets_when_typed(checker, said, fix):
    (typed,) = checker.check(re.sub(r"\[\w+\]", "", said), Strictness.EXAM).findings
    assert key(said, fix) == typed.pattern


@pytest.mark.parametrize(
    ("fix", "pattern"),
    [
        ('F1  repeated filler "er"', "fluency-filler"),
        ("F1  long pause while searching for a word", "fluency-hesitation"),
        ("F1  lost the thread", "fluency-other"),
        ('P1  "three" sounded like "sree"', "pronunciation-th"),
        ("P1  night -> light", "pronunciation-l-n"),
        ("P1  stress on the first syllable of hotel", "pronunciation-stress"),
        ("G1  the whole story needs the past", "past-tense"),
        ("V1  hand phone -> mobile", "spoken-hand-phone-mobile"),
        ("V1  报销 -> reimburse", "spoken-reimburse"),
    ],
)
def test_other_keys(fix, pattern):
    assert key(f"Well[{fix[:2]}].", fix) == pattern


def test_one_wrong_word_is_one_pattern_in_any_sentence_and_two_wrong_words_are_two():
    other = ("I learned[V1] him to swim.", "V1  learned -> taught")
    first, second, third = (one.slips[0].pattern for one in sessions_of(*map(report, (LEND, LEND_AGAIN, other))))
    assert first == second != third
