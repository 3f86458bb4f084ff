import pytest

from coach.english.inversions import questions
from coach.english.predicates import clauses
from coach.english.subject_number import Person


@pytest.mark.parametrize(
    ("text", "subject", "person", "verb"),
    [
        ("The price of eggs have gone up.", "The price of eggs", Person.SINGULAR, "have"),
        ("My brother and I often plays tennis.", "My brother and I", Person.PLURAL, "plays"),
        ("The food taste amazing.", "The food", Person.SINGULAR, "taste"),
        ("Some of my friends is coming.", "Some of my friends", Person.PLURAL, "is"),
        ("Yesterday I go home.", "I", Person.FIRST, "go"),
        ("My family are here.", "My family", None, "are"),
        ("Many student are here.", "Many student", None, "are"),
    ],
)
def test_a_subject_is_found_with_its_number_and_verb(nlp, text, subject, person, verb):
    clause = clauses(nlp(text))[0]
    assert (clause.subject.text, clause.person, clause.verb.text) == (subject, person, verb)


def test_i_is_first_person_wherever_it_stands(nlp):
    found = clauses(nlp("I know that I can go when I want."))
    assert [clause.person for clause in found] == [Person.FIRST] * 3


@pytest.mark.parametrize("text", ["Let my son drive.", "Does he like it?", "How dare he speak to you!"])
def test_the_subject_of_an_infinitive_opens_no_clause(nlp, text):
    assert [clause.subject.text for clause in clauses(nlp(text))] == []


def test_a_question_is_found_after_its_question_words(nlp):
    (question,) = questions(nlp("What time does your sister usually get up?"))
    assert (question.auxiliary.text, question.subject.text, question.verb.text) == ("does", "your sister", "get")
