from datetime import UTC, datetime

import pytest

from coach.conversation.facts import facts_in

NOW = datetime(2027, 3, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("message", "kinds"),
    [
        ("Hi, my name is Wei.", ["name"]),
        ("I'm Li Hua. I work at a bank.", ["name", "work"]),
        ("i am a high school teacher", ["work"]),
        ("I’m not a nurse anymore.", ["work"]),
        ("We just moved to Chengdu.", ["home"]),
        ("My son is five.", ["family"]),
        ("We have two black cats.", ["pet"]),
        ("My favourite sport is tennis.", ["liking"]),
        ("Next week I'm flying to Tokyo.", ["plan"]),
        ("I have an exam on Friday.", ["plan"]),
        ("I'm Chinese.", []),
        ("I'm tired.", []),
        ("My friend is a doctor.", []),
        ("If I were a doctor, I would be rich.", []),
        ("I have a dog?", []),
        ("I am a little afraid of my teacher.", []),
        ("I live in fear of exams.", []),
        ("I have a dog " + "and a dog " * 400, []),
    ],
)
def test_what_counts_as_a_fact(message, kinds):
    assert [fact.kind for fact in facts_in(message, NOW)] == kinds


def test_a_fact_is_the_learners_own_words_and_takes_in_the_name_that_follows():
    (fact,) = facts_in("Well, I have a cat. Her name is Mimi. It rained today.", NOW)
    assert fact.text == "I have a cat. Her name is Mimi."
