import json
from dataclasses import replace
from itertools import product
from statistics import correlation

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.assessment.assessor import LocalAssessor
from coach.assessment.cefr import Sample, estimate, sample_of
from coach.assessment.cefr.writing import MOST_WORDS, samples_of_messages, sentences_of_writing
from coach.assessment.worker import CheckWorker
from coach.checker.checker import CheckRequest
from coach.english.passage import parse
from domain.findings import Strictness
from domain.levels import Cefr
from store.codec import decode, to_json
from tests.support.doubting import doubting_checker
from training.levels.texts import read_texts

HARD_WORDS = """ubiquitous ephemeral meticulous ambivalent pragmatic resilient tenacious eloquent spurious frugal
    paradigm dilemma scrutiny anomaly catalyst nuance rhetoric hierarchy epitome conundrum exacerbate mitigate
    corroborate undermine alleviate scrutinize elucidate juxtapose perpetuate relinquish""".split()
HARD_SENTENCE = "Although the evidence had been scrutinised meticulously, the verdict remained highly controversial."


@pytest.fixture(scope="module")
def sampled(checker, lexicon):
    return lambda messages: samples_of_messages(messages, checker, lexicon.levels)


@pytest.fixture(scope="module")
def chats(sampled):
    return {text.level: sampled(text.parts) for text in read_texts("chat") if text.is_held_back}


def test_a_sample_survives_storage(sampled):
    (sample,) = sampled(["Yesterday the children go to Zhongshan Park, which is beutiful."])
    assert sample.words[:7] == ("yesterday", "the", "child", "go", "to", "@", "@")
    assert (sample.misspellings, len(sample.patterns)) == (1, 1)
    assert decode(Sample, json.loads(json.dumps(to_json(sample)))) == sample


def test_errors_count_alike_at_every_profile(checker, lexicon):
    text = "She like tea and i dont like cofee."
    doc = parse(checker.nlp, [text])[0].doc
    samples = {sample_of(doc, checker.check(text, profile), lexicon.levels) for profile in Strictness}
    assert [(sample.patterns, sample.misspellings) for sample in samples] == [(("third-person-s",), 1)]


@pytest.mark.parametrize(
    ("sentence", "structure"),
    [
        ("The man who lives here is kind.", "relative"),
        ("The bridge was built in a year.", "passive"),
        ("You should have told me.", "auxiliary-chain"),
        ("Although it rained, we went out.", "rarer-clause"),
        ("She left without saying goodbye.", "gerund"),
    ],
)
def test_structures_are_told_apart(sampled, sentence, structure):
    assert sampled([sentence])[0].structures == (structure,)


def test_a_run_on_is_not_complex(sampled):
    assert sampled(["my city is big it is hot i like it we eat fish"])[0].structures == ()


def test_three_messages_are_not_enough_however_long(sampled):
    essay = next(text for text in read_texts("essay") if text.level is Cefr.C2)
    assert estimate(sampled([" ".join(essay.parts[start::3]) for start in range(3)])) is None
    assert estimate([]) is estimate([Sample()] * 20) is estimate([], chat=False) is None


def test_chat_is_rated_within_a_level(chats):
    for level, samples in chats.items():
        assert abs(estimate(samples).level.rank - level.rank) <= 1, level


def test_held_back_essays_are_ranked_and_placed(sampled):
    essays = [text for text in read_texts("essay") if text.is_held_back][::2]
    results = [estimate(sampled(essay.parts), chat=False) for essay in essays]
    ranks = [essay.level.rank for essay in essays]
    assert correlation(ranks, [result.score for result in results]) > 0.85
    assert sum(abs(result.level.rank - rank) <= 1 for result, rank in zip(results, ranks, strict=True)) >= 13


@pytest.mark.parametrize("chat", [True, False])
@pytest.mark.parametrize(
    "messages",
    [
        ["I like apples."] * 100,
        ["I like apples. " * 100],
        [HARD_SENTENCE] * 100,
        [f"{HARD_SENTENCE} {word}" for word in HARD_WORDS],
        [f"I like the {word} one." for word in HARD_WORDS],
        [
            f"{who} {verb} {what}."
            for who, verb, what in product(["I", "We", "You"], ["like", "eat", "want"], ["rice", "an egg", "the cake"])
        ],
        HARD_WORDS,
        [", ".join(HARD_WORDS)],
        [" and ".join(HARD_WORDS)],
        [" ".join(HARD_WORDS[start : start + 3]) for start in range(0, 30, 3)],
    ],
)
def test_repeats_and_word_lists_never_read_high(sampled, messages, chat):
    different = list(dict.fromkeys(messages))
    result = estimate(sampled(different) * (len(messages) // len(different)), chat=chat)
    assert result is None or (result.level <= Cefr.A2 and result.confidence == "low")


def test_padding_real_chat_with_repeats_and_lists_changes_nothing(chats, sampled):
    samples = chats[Cefr.A2]
    assert estimate([*samples * 5, *sampled([", ".join(HARD_WORDS), *HARD_WORDS])]) == estimate(samples)


def test_errors_lower_the_estimate(chats):
    samples = chats[Cefr.B1]
    faulty = [replace(sample, patterns=("article",)) for sample in samples]
    assert estimate(faulty).score < estimate(samples).score


def test_doubt_lowers_the_estimate_once_most_words_have_been_read_for_it(chats):
    samples = chats[Cefr.B1]
    low, high = (estimate([replace(sample, doubt=doubt) for sample in samples]).score for doubt in (0.3, 0.02))
    assert low + 0.5 < high
    assert estimate([replace(samples[0], doubt=0.9), *samples[1:]]) == estimate(samples)


def test_a_sample_that_was_stored_without_doubt_still_counts(chats):
    stored = [{key: value for key, value in to_json(one).items() if key != "doubt"} for one in chats[Cefr.B1]]
    assert estimate([decode(Sample, fields) for fields in stored]) == estimate(chats[Cefr.B1])


async def test_the_bot_samples_the_doubt_of_the_words_as_typed(nlp, lexicon):
    worker = CheckWorker(LocalAssessor(doubting_checker(nlp, {"like": 0.97, "茶": 0.9}), lexicon.levels))
    reading = await worker.check(CheckRequest("She like green 茶", Strictness.NATURAL))
    assert "likes" in reading.verdict.correction and reading.sample.doubt == 0.33


def test_a_short_text_of_a_set_length_is_not_held_back_by_it(sampled):
    opening = sampled(next(text for text in read_texts("essay") if text.level is Cefr.C1).parts[:4])
    assert estimate(opening, chat=False, has_set_length=True).score > estimate(opening, chat=False).score + 0.3


def test_more_of_the_same_level_raises_the_confidence_and_not_the_level(sampled):
    essays = [sampled(text.parts) for text in read_texts("essay") if text.level is Cefr.A2][:9]
    results = [estimate([s for essay in essays[:count] for s in essay], chat=False) for count in (1, 3, 9)]
    assert [result.confidence for result in results] == ["low", "medium", "high"]
    assert results[-1].level <= Cefr.B1


@given(st.data())
def test_any_mix_of_messages_gives_a_score_on_the_scale(chats, data):
    pool = [sample for samples in chats.values() for sample in samples]
    samples = [pool[index] for index in data.draw(st.lists(st.integers(0, len(pool) - 1), min_size=5))]
    result = estimate(samples, chat=data.draw(st.booleans()))
    assert result is None or (1 <= result.score <= 6 and result.level is Cefr.of_rank(result.score))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I am 13.She is tall .We play.", ["I am 13.", "She is tall .", "We play."]),
        ("Mr. Li paid 3.5 yuan. it was cheap", ["Mr. Li paid 3.5 yuan.", "it was cheap"]),
        (
            "Hi Sam\r\nI went to the big park near my home and it\r\nwas fun.",
            ["Hi Sam", "I went to the big park near my home and it was fun."],
        ),
        ("我的作文\n\nＩ like co\u00adffee。I like co\u00adffee。", ["I like coffee."]),
    ],
)
def test_writing_is_split_as_learners_type_it(text, expected):
    assert sentences_of_writing(text) == expected


def test_a_book_without_stops_is_read_in_pieces_and_only_so_far():
    pieces = sentences_of_writing(" ".join(f"word {number}" for number in range(50_000)))
    assert max(len(piece.split()) for piece in pieces) <= 80
    assert sum(piece.count("word") for piece in pieces) == MOST_WORDS
