from hypothesis import given
from hypothesis import strategies as st

from coach.patterns.naming.words import end_of_turn, split_words, windows


def read(text):
    return [word.text for word in split_words(text)]


def test_casual_spellings_are_read_in_their_standard_form():
    assert read("im sure u dont, Thats it") == ["I'm", "sure", "you", "don't", ",", "That's", "it"]


def test_shouting_is_read_in_lower_case_and_an_acronym_is_not():
    assert read("I LIKE MOVIES") == ["I", "like", "movies"]
    assert read("an MRI") == ["an", "MRI"]


def test_chinese_is_split_from_the_english_that_touches_it():
    assert read("need报销it") == ["need", "报销", "it"]


@given(st.text())
def test_every_word_is_where_it_says(text):
    assert all(text[word.start : word.end] == word.typed for word in split_words(text))


@given(st.lists(st.sampled_from(["word", ",", "."]), max_size=300))
def test_windows_are_bounded_and_lose_nothing(parts):
    words = split_words(" ".join(parts))
    found = list(windows(words))
    assert [word for window in found for word in window] == words
    assert all(0 < len(window) <= 48 for window in found)


def test_windows_end_with_a_sentence():
    assert {window[-1].text for window in windows(split_words("We met, ate and talked for hours. " * 30))} == {"."}


def test_of_the_turn_before_only_the_last_sentence_is_read():
    assert [word.text for word in end_of_turn("How nice! What did you do? 😊")] == ["What", "did", "you", "do", "?"]
    assert len(end_of_turn("and so on " * 400)) < 20
    assert end_of_turn("") == []
