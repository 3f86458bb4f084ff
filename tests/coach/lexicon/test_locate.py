import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.lexicon.locate import card_key, forms_of, locate


def words_found(english, sentence, **options):
    ranges = locate(english, sentence, **options)
    return ranges and [sentence[start:end] for start, end in ranges]


@pytest.mark.parametrize(
    ("english", "sentence", "words"),
    [
        ("go", "She went home.", ["went"]),
        ("to purchase", "Purchasing it was easy.", ["Purchasing"]),
        ("colour", "I like these colors.", ["colors"]),
        ("podcast", "I love podcasts.", ["podcasts"]),
        ("turn off", "Turn the big light off.", ["Turn", "off"]),
        ("depend on", "It depends heavily on luck.", ["depends", "on"]),
        ("make a mistake", "I made an awful mistake.", ["made", "an", "mistake"]),
        ("make up one's mind", "Tom has made up his mind.", ["made", "up", "mind"]),
        ("take sth into account", "Cost was taken into account.", ["taken", "into", "account"]),
        ("take sb for granted", "He takes his poor old mother for granted.", ["takes", "for", "granted"]),
        ("immerse oneself in", "She immersed herself in it.", ["immersed", "in"]),
        ("be used to doing", "I’m not used to driving.", ["’m", "used", "to"]),
        ("ask sb to do sth", "She asked me to wait.", ["asked", "to"]),
        ("no sooner ... than", "No sooner had I left than it rained.", ["No", "sooner", "than"]),
        ("can't wait", "I cannot wait!", ["cannot", "wait"]),
        ("there are", "There was a cat.", ["There", "was"]),
        ("hard-working", "She is hard working.", ["hard working"]),
        ("give up", "Give me that, or I give up.", ["give", "up"]),
        ("Hello, how are you?", "hello, how are you", ["hello", "how", "are", "you"]),
    ],
)
def test_an_item_is_found_in_any_form(english, sentence, words):
    assert words_found(english, sentence) == words


@pytest.mark.parametrize(
    ("english", "sentence"),
    [
        ("art", "Let's start."),
        ("tired", "I need a new tire."),
        ("glasses", "I broke a glass."),
        ("give up", "Give it to me. Up we go."),
        ("look for", "Look at this present for Mum."),
        ("turn off", "Off you go, and turn left."),
        ("", "Anything."),
    ],
)
def test_a_look_alike_is_not_the_item(english, sentence):
    assert locate(english, sentence) is None


def test_a_strict_search_allows_only_a_pronoun_between():
    assert words_found("turn down", "They turned it down.", strict=True) == ["turned", "down"]
    assert locate("turn down", "Turn left halfway down the hill.", strict=True) is None


def test_forms_hold_inflections_and_no_misspellings():
    assert forms_of("Walk") == {"walk", "walks", "walked", "walking"}
    assert forms_of("overtake") == {"overtake", "overtakes", "overtook", "overtaken", "overtaking"}
    assert "occured" not in forms_of("occur")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("To Purchase.", "ｐｕｒｃｈａｓｅ"),
        ("doesn‘t", "doesn't"),
        ("“give  up”", "give sth. up"),
        ("look forward to doing sth", "look forward to"),
        ("take something for granted", "take sb for granted"),
        ("change sb's mind", "change one’s mind"),
    ],
)
def test_duplicates_share_a_key(first, second):
    assert card_key(first) == card_key(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("to date", "date"),
        ("enjoy doing", "enjoy"),
        ("beside oneself", "beside"),
        ("How are you doing?", "How are you?"),
        ("something special", "special"),
        ("sb", "sth"),
        ("?", "!"),
    ],
)
def test_different_items_have_different_keys(first, second):
    assert card_key(first) != card_key(second)


@given(st.text(alphabet="abst onh'’-.,İß中", max_size=20), st.text(alphabet="abst onh'’-.,İß中", max_size=40))
def test_ranges_are_in_order_and_inside_the_sentence(english, rest):
    sentence = f"{rest} {english}"
    edges = [edge for found in locate(english, sentence) or () for edge in found]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(sentence) for edge in edges)
