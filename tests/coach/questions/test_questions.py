from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.lexicon.locate import locate
from coach.questions import make_question, recall_question
from coach.questions.faults import faults_for
from coach.questions.hints import spelling_hints
from coach.questions.marking import mark
from coach.text.wording import gloss_keys, tokens
from domain.cards import CardType, Item
from domain.questions import Format, Result

TO_CHINESE, TO_ENGLISH, BLANK, MAKE_SENTENCE, CHOICE, FIX_ERROR, SITUATION, LISTEN, RECALL = Format
SENTENCE = Item("She walks to the office every day.", "她每天走路去办公室。", CardType.SENTENCE)


@pytest.fixture
def ask(lexicon):
    def ask(item, count=0, *, seed=0, earlier=(), streak=0, neighbours=(), only=None):
        item = lexicon.bank.find(item) if isinstance(item, str) else item
        options = {"earlier": earlier, "streak": streak, "neighbours": neighbours, "allowed": only and {only}}
        return make_question(item, count, lexicon=lexicon, rng=Random(seed), **options)

    return ask


@pytest.mark.parametrize(
    ("item", "counts", "formats"),
    [
        ("deadline", (0, 2), {CHOICE, TO_CHINESE}),
        ("deadline", (3, 6), {TO_ENGLISH, BLANK}),
        ("deadline", (7, 40), {MAKE_SENTENCE, SITUATION}),
        (SENTENCE, (0, 2), {TO_CHINESE, FIX_ERROR}),
        (SENTENCE, (3, 6), {TO_ENGLISH, BLANK}),
        (SENTENCE, (7, 40), {SITUATION}),
        ("depend on", (0, 2), {CHOICE, FIX_ERROR}),
        ("depend on", (3, 6), {BLANK, MAKE_SENTENCE}),
        ("depend on", (7, 40), {SITUATION, TO_ENGLISH}),
    ],
)
def test_formats_follow_the_table(ask, item, counts, formats):
    for count in counts:
        assert {ask(item, count, seed=seed).format for seed in range(12)} == formats


@pytest.mark.parametrize(
    ("count", "streak", "formats"),
    [
        (0, 2, {CHOICE, TO_CHINESE}),
        (0, 3, {TO_ENGLISH, BLANK}),
        (7, 9, {MAKE_SENTENCE, SITUATION}),
        (7, -2, {MAKE_SENTENCE, SITUATION}),
        (7, -3, {BLANK}),
        (0, -3, {CHOICE}),
    ],
)
def test_a_streak_makes_it_harder_or_easier(ask, count, streak, formats):
    assert {ask("deadline", count, seed=seed, streak=streak).format for seed in range(12)} == formats


@given(st.integers(0, 9999), st.integers(0, 9), st.integers(-4, 4))
def test_a_round_never_repeats_a_format_and_has_three(lexicon, seed, count, streak):
    rng, earlier = Random(seed), []
    for item in rng.sample(lexicon.bank.items, 6):
        question = make_question(item, count, earlier=earlier, streak=streak, neighbours=(), lexicon=lexicon, rng=rng)
        earlier.append(question.format)
    assert all(one != other for one, other in pairwise(earlier))
    assert len(set(earlier[:3])) == 3
    assert RECALL not in earlier


@pytest.mark.parametrize(
    ("item", "formats"),
    [
        (Item("zorbing"), {MAKE_SENTENCE}),
        (Item("zorbing", "滚人球"), {TO_CHINESE, TO_ENGLISH, MAKE_SENTENCE}),
        (Item("purchase", "购买"), {TO_CHINESE, TO_ENGLISH, MAKE_SENTENCE, CHOICE}),
        (Item("What a lovely day for it!"), set()),
        (Item("too + adj. + to do"), set()),
        (Item(SENTENCE.english), {FIX_ERROR}),
        (Item(SENTENCE.english, SENTENCE.chinese), {TO_CHINESE, TO_ENGLISH, BLANK, FIX_ERROR, SITUATION}),
    ],
)
def test_a_sparse_card_gets_what_fits_and_recall_only_if_nothing_does(ask, item, formats):
    assert {ask(item, only=format).format for format in Format} - {RECALL} == formats
    assert ask(item, earlier=list(formats)[:1]).format in (formats or {RECALL})


def test_recall_shows_the_front_and_keeps_the_back():
    question = recall_question(Item("purchase", "购买"))
    assert (question.format, question.prompt, question.solution) == (RECALL, "purchase", "购买")


@pytest.mark.parametrize("format", [TO_CHINESE, TO_ENGLISH, BLANK, MAKE_SENTENCE, FIX_ERROR, SITUATION])
def test_bank_questions_keep_their_answer_and_accept_it(ask, lexicon, format):
    for seed, item in enumerate(lexicon.bank.items):
        question = ask(item, seed=seed, only=format)
        if format is FIX_ERROR and not item.faulty and question.format is RECALL:
            continue
        assert question.format is format, item.english
        assert question.hints
        assert mark(question, item, question.solution, lexicon).result is Result.RIGHT, question
        if format is FIX_ERROR:
            assert mark(question, item, question.prompt, lexicon).result is Result.WRONG, question
        elif format is BLANK:
            assert all(mark(question, item, text, lexicon).result is Result.RIGHT for text in question.accepted)
        if format in (TO_ENGLISH, BLANK, SITUATION):
            assert locate(item.english, f"{question.prompt} {question.clue}") is None, question


def test_every_bank_choice_has_one_right_option_of_four(ask, lexicon):
    places = set()
    for themed in lexicon.bank.sets:
        for item in themed.items:
            question = ask(item, seed=item.english, neighbours=themed.items, only=CHOICE)
            if len(item.english) > 36:
                continue
            assert len(set(question.options)) == 4, item.english
            places.add(question.options.index(question.solution))
            for option in set(question.options) - {question.solution}:
                assert len(option) <= 36
                assert option not in item.synonyms
                assert gloss_keys(option).isdisjoint(gloss_keys(item.chinese))
                if question.solution == item.english:
                    assert not lexicon.are_synonyms(option, item)
                    assert (
                        lexicon.bank.find(option) or lexicon.look_up(option).item
                    ).part_of_speech == item.part_of_speech
    assert places == {0, 1, 2, 3}


@pytest.mark.parametrize(
    "start", [Item("start", "开始"), Item("start", "開始"), Item("start", "启动", part_of_speech="v")]
)
def test_a_deck_of_begin_and_start_never_gives_two_right_options(ask, start):
    deck = [Item("begin", "开始"), start]
    for seed in range(30):
        for item in deck:
            options = ask(item, seed=seed, neighbours=deck, only=CHOICE).options
            assert len(options) == 4
            assert len({"begin", "start", "开始", "開始", "启动"}.intersection(options)) == 1


@pytest.mark.parametrize(("english", "confusion"), [("borrow", "lend"), ("conservation", "conversation")])
def test_a_typical_confusion_is_among_the_options(ask, english, confusion):
    questions = [ask(english, seed=seed, only=CHOICE) for seed in range(8)]
    assert {confusion in question.options for question in questions if question.solution == english} == {True}


def test_blanks_fall_in_collocations_and_on_collocates(ask):
    assert "meet a ____" in {ask("deadline", seed=seed, only=BLANK).prompt for seed in range(40)}
    assert "heavy" in {ask("heavy traffic", seed=seed, only=BLANK).solution for seed in range(10)}


def test_chinese_that_quotes_the_answer_is_masked(ask):
    assert ask(Item("purchase", "购买（Purchased 是过去式）"), only=TO_ENGLISH).prompt == "购买（～ 是过去式）"


@pytest.mark.parametrize(
    ("answer", "hints"),
    [
        ("purchase", ("首字母是 p", "p______e（8 个字母）")),
        ("on", ("首字母是 o", "o_（2 个字母）")),
        ("give sb a hand", ("首字母是 g", "g__e sb a h__d（4 个词）")),
        ("a", ("只有一个字母",)),
    ],
)
def test_spelling_hints(answer, hints):
    assert spelling_hints(answer) == hints


@pytest.mark.parametrize(
    ("sentence", "faulty"),
    [
        ("She walks to work.", ["She walk to work."]),
        ("They are late.", ["They is late."]),
        ("I can swim.", ["I can to swim."]),
        ("We didn't go.", ["We didn't went."]),
        ("I want to leave.", ["I want to leaving."]),
        ("Take an apple.", ["Take a apple."]),
        ("She puts it there.", []),
        ("He lays the table.", []),
        ("I insist that she leaves.", []),
        ("I can hardly hear.", []),
        ("What a historic day.", []),
    ],
)
def test_only_certain_faults_are_made(sentence, faulty):
    assert [fault.faulty for fault in faults_for(sentence)] == faulty


@given(
    st.text(min_size=1, max_size=30), st.text("好的 (a)；…", max_size=8), st.text(max_size=30), st.sampled_from(Format)
)
def test_any_card_can_be_asked(lexicon, english, chinese, example, format):
    item = Item(english, chinese, example=example)
    question = make_question(
        item, 0, earlier=(), streak=0, neighbours=[item], lexicon=lexicon, rng=Random(0), allowed={format}
    )
    assert question.prompt
    assert question.solution
    if question.format in (TO_ENGLISH, BLANK, CHOICE) and tokens(question.solution):
        assert mark(question, item, question.solution, lexicon).result is not Result.WRONG
