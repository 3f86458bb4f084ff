import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.lexicon.speller import Speller
from coach.lexicon.spelling_data import informal_words, misspellings


@pytest.fixture(scope="module")
def speller():
    return Speller()


@pytest.mark.parametrize(
    "word",
    ["commute", "Commute", "colour", "color", "travelled", "traveled", "selfie", "well-known", "doesn’t", "dog's"],
)
def test_knows_words_of_both_dialects(speller, word):
    assert speller.is_word(word)
    assert speller.suggest(word) == []


@pytest.mark.parametrize("word", ["recieve", "alot", "occured", "well-knwon", "asdfgh", "", "-", "你好"])
def test_frequent_misspellings_and_noise_are_not_words(speller, word):
    assert not speller.is_word(word)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("recieve", "receive"),
        ("accomodation", "accommodation"),
        ("ubiquitious", "ubiquitous"),
        ("buyed", "bought"),
        ("storys", "stories"),
        ("thisbook", "this book"),
        ("febuary", "February"),
    ],
)
def test_the_first_suggestion_is_what_was_meant(speller, typed, meant):
    assert speller.suggest(typed)[0] == meant


def test_neighbours_choose_between_suggestions(speller):
    assert speller.rank("bettle", before="water")[0].text == "bottle"
    assert speller.rank("bettle", before="fierce")[0].text == "battle"


def test_offensive_words_are_never_suggested(speller):
    assert "bitch" not in speller.suggest("bitsh")


def test_listed_misspellings_lead_to_words(speller):
    assert not informal_words() & misspellings().keys()
    assert [fix for fix in misspellings().values() if not all(map(speller.is_word, fix.split()))] == []


@given(st.text("abcdehinorst'-é1 ", max_size=40))
def test_any_string_gets_only_words_as_suggestions(speller, text):
    assert all(speller.is_word(word) for suggestion in speller.suggest(text) for word in suggestion.split())


@pytest.mark.parametrize("word", ["recieve", "buyed", "alot", "icecream", "podcasting", "xqzzt", "apple", "naïve"])
@pytest.mark.parametrize("odds", [0.5, 2.5])
def test_the_quick_test_for_a_slip_agrees_with_the_ranking(speller, word, odds):
    assert speller.is_likely_slip(word, odds) == any(one.odds > odds for one in speller.rank(word))
