"""The real models, as they ship."""

import re

import pytest

from coach.checker.assembly import rule_sources
from coach.checker.checker import Checker, CheckRequest
from coach.checker.doubt import DOUBTED
from coach.checker.tagger import ADAPTER, load_tagger, tagger_is_ready
from coach.checker.weighing import WeighedSources
from coach.engines.cache import ModelCache
from coach.engines.encoder import encoder_entry
from coach.english.passage import parse
from domain.findings import Strictness

# Rounding in int8 differs by processor and moves a margin by 2 or so. These stand by 3 or more.
FAULTY = {
    "My sister is nurse.": "My sister is a nurse.",
    "I have three older brother.": "I have three older brothers.",
    "Last night we watch a film.": "Last night we watched a film.",
    "She is afraid from dogs.": "She is afraid of dogs.",
    "😀 好的，she wants buy a car": "😀 好的，she wants to buy a car",
    "I can easy finish it.": "I can easily finish it.",
    "The kitten sleep all day.": "The kitten sleeps all day.",
    "😀 好的，it’s a good ideas": "😀 好的，it’s a good idea",
}
CORRECT = [
    "Let him drive.",
    "Do she and Tom know?",
    "im gonna be late lol, dont wait",
    "Sounds good!",
    "This phone cost two thousand yuan.",
    "She studies economics in college.",
    "How kind you are!",
    "My girlfriend met his best friend.",
    "It ships Monday.",
    "I am cooking a lot.",
    "I did send you the email.",
    "It depends on how many you order.",
    "At the library.",
    "Is hair countable when you find one in your soup?",
    "My wife's family love spicy food.",
    "I'm a big Lakers fan and a Taylor Swift stan.",
    "My boss wants the report done by end of day.",
    "What is your feeling about endgame",
    "Last week I decided I want to learn Spanish.",
    "I think it very important for us to exercise.",
    "The teacher as well as the students likes the film.",
    "He was seen to enter the room.",
    "We met on December the 23rd, 2003.",
    "We will help the new workers to get training.",
    "She is not sick, she is just real tired.",
    "We had malatang with Xiaoyu in Chengdu.",
    "I need to 报销 my taxi.",
    "<s> </s> <mask> <|endoftext|>",
    "你好",
    "",
]


@pytest.fixture(scope="module")
def tagger(model_cache):
    return load_tagger(model_cache)


@pytest.fixture(scope="module")
def tagger_alone(nlp, tagger):
    return Checker(nlp, [tagger])


@pytest.fixture(scope="module")
def whole(nlp, tagger):
    return Checker(nlp, [WeighedSources(tagger, rule_sources())])


@pytest.mark.parametrize(("wrong", "right"), FAULTY.items())
def test_plain_errors_are_mended(tagger_alone, wrong, right):
    verdict = tagger_alone.check(wrong, Strictness.NATURAL)
    assert verdict.correction == right
    assert all(finding.confidence < 0.85 for finding in verdict.findings)


@pytest.mark.parametrize("text", [*CORRECT, *FAULTY.values()])
def test_correct_text_passes(tagger_alone, text):
    assert not tagger_alone.check(text, Strictness.EXAM).blocked


def test_a_british_spelling_is_kept_in_a_correction(whole):
    assert "canceled" not in whole.check("Why did he cancelled it so sudden?", Strictness.NATURAL).correction


def test_doubt_falls_on_the_wrong_word(tagger_alone):
    faulty, correct = "😀 I have three older brother.", "I have three older brothers."
    doubts, none = tagger_alone.doubts([faulty, correct], ["Do you have any siblings?", ""])
    assert [faulty[doubt.start : doubt.end] for doubt in doubts if doubt.chance > DOUBTED] == ["brother"]
    assert len(none) == 5
    assert max(doubt.chance for doubt in none) < DOUBTED


def test_a_result_does_not_depend_on_the_batch(nlp, tagger):
    passages = parse(nlp, [*FAULTY, *CORRECT])
    assert tagger.find(passages) == [tagger.find([passage])[0] for passage in passages]


def test_a_parse_made_earlier_changes_no_verdict(whole):
    texts = [*FAULTY, "He go to work.", "He go to work by bus every day, and his younger sister is nurse."]
    requests = [CheckRequest(text, Strictness.EXAM) for text in texts]
    assert whole.check_all(requests, parse(whole.nlp, texts)) == whole.check_all(requests)


def test_an_error_at_the_end_of_the_longest_message_is_found(nlp, tagger):
    text = "We walked along the river and talked about our plans. " * 75 + "I have three older brother."
    (findings,) = tagger.find(parse(nlp, [text]))
    assert [(finding.start, finding.fix) for finding in findings] == [(text.index("brother"), "brothers")]


@pytest.mark.parametrize("text", ["a" * 4096, "a " * 2048, "龘 x " * 1024, "🧑‍🔬 go" * 600])
def test_odd_text_is_read_without_failing(nlp, tagger, text):
    (findings,) = tagger.find(parse(nlp, [text]))
    assert all(text[finding.start : finding.end] == finding.span for finding in findings)


def test_it_is_ready_once_loaded(tagger, model_cache, tmp_path):
    assert tagger_is_ready(model_cache)
    assert not tagger_is_ready(ModelCache(tmp_path))


def test_new_weights_get_a_new_cache_entry(tmp_path):
    other = tmp_path / "adapter.safetensors"
    other.write_bytes(ADAPTER.read_bytes() + b" ")
    assert encoder_entry(other) != encoder_entry(ADAPTER)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("I'm waiting you at the gate.", "I'm waiting for you at the gate."),
        ("Do you have another colours?", "Do you have other colours?"),
        ("She drives very careful.", "She drives very carefully."),
        ("😀 好的，i want go home now", "😀 好的，i want to go home now"),
        ("😀 好的，it’s a big problems", "😀 好的，it’s a big problem"),
        ("Every students must wear a uniform.", "Every student must wear a uniform."),
    ],
)
def test_a_fault_that_a_rule_mends_is_not_mended_twice(whole, wrong, right):
    assert whole.check(wrong, Strictness.NATURAL).correction == right


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("yeah! but i like so much also autumn!", "also"),
        ("Today is so cold outside and I no wear enough", " no |not|n't"),
    ],
)
def test_a_word_that_carries_meaning_is_not_dropped(tagger_alone, text, kept):
    assert re.search(kept, tagger_alone.check(text, Strictness.EXAM).correction or text)


def test_a_correction_in_a_shouted_message_is_shouted(whole):
    assert whole.check("I AM VERY LIKE THIS MOVIE", Strictness.NATURAL).correction == "I REALLY LIKE THIS MOVIE"
