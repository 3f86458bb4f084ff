from datetime import UTC, date, datetime
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.patterns import drills, uses_phrase
from coach.patterns.catalogue import known_patterns
from coach.patterns.phrases.teaching import phrases
from coach.questions.marking import mark
from coach.questions.retest import pattern_question
from coach.text.wording import BLANK
from domain.mistakes import Evidence, Mistake, Origin, Sighting
from domain.questions import Format, Result

DAY = date(2026, 3, 2)
STRUCTURAL = [key for key, pattern in known_patterns().items() if pattern.is_structural]


def mistake(key, title=""):
    return Mistake(key, title, 1, 1, DAY, DAY, False, 0, 1, DAY)


def seen(key, wrong, right, reason=""):
    at = datetime(2026, 3, 2, tzinfo=UTC)
    return Sighting(key, Evidence.MISTAKE, Origin.CHAT, DAY.isoformat(), at, DAY, wrong, right, reason)


@pytest.fixture
def ask(lexicon):
    return lambda key, *examples, turn=0: pattern_question(mistake(key), examples, turn, lexicon, Random(0))


def sentence_of(question):
    return (
        question.solution if question.format is Format.FIX_ERROR else question.prompt.replace(BLANK, question.solution)
    )


def test_a_structure_is_asked_in_another_sentence_each_turn(ask):
    for key in STRUCTURAL:
        asked = [sentence_of(ask(key, turn=turn)[1]) for turn in range(len(drills(key)) + 1)]
        assert set(asked) == {drill.right for drill in drills(key)}, key
        assert all(one != other for one, other in pairwise(asked)), key


def test_the_formats_vary(ask):
    formats = {ask("third-person-s", turn=turn)[1].format for turn in range(3)}
    assert formats == {Format.FIX_ERROR, Format.BLANK, Format.CHOICE}


@pytest.mark.parametrize("typed", ["{}", "Hello! {} Do you know?", "well {}"])
def test_a_drill_that_the_learner_once_wrote_is_left_out(ask, typed):
    own = drills("past-tense")[0]
    example = seen("past-tense", typed.format(own.faulty.lower()), typed.format(own.right.lower()))
    assert own.right not in {sentence_of(ask("past-tense", example, turn=turn)[1]) for turn in range(20)}


def test_nothing_is_asked_when_every_drill_is_the_learners_own(ask):
    assert ask("used-to", *(seen("used-to", drill.faulty, drill.right) for drill in drills("used-to"))) is None


def test_every_phrase_row_has_a_task_besides_its_example(ask, lexicon):
    for key, phrase in phrases().items():
        example = seen(key, phrase.drill.faulty, phrase.drill.right)
        (item, first), (_, second) = (ask(key, example, turn=turn) for turn in (0, 1))
        assert phrase.drill.right not in (sentence_of(first), sentence_of(second)), key
        assert first != second and item.chinese, key
        assert uses_phrase(mistake(key), [example], phrase.drill.right), key


def test_a_misspelt_word_comes_back_in_new_sentences(ask, lexicon):
    example = seen("spelling", "Yesterday I go home and recieved a box.", "Yesterday I went home and received a box.")
    (item, gap), (_, fix) = (ask("spelling", example, turn=turn) for turn in (0, 1))
    assert sentence_of(gap) != sentence_of(fix)
    assert (gap.format, gap.solution) == (Format.BLANK, "received")
    assert mark(gap, item, "received", lexicon).result is Result.RIGHT
    assert "recieved" in fix.prompt and "box" not in fix.prompt


def test_a_misspelt_word_is_never_shown_before_the_answer(ask):
    example = seen("spelling", "It is definately true.", "It is definitely true.")
    questions = [ask("spelling", example, turn=turn)[1] for turn in range(8)]
    assert "definitely" in questions[0].solution
    assert not any("definitely" in question.prompt + question.clue + question.task for question in questions)


def test_a_preposition_is_asked_with_the_learners_own_word(ask):
    example = seen("wrong-preposition", "I am good in math.", "I am good at math.")
    asked = [sentence_of(ask("wrong-preposition", example, turn=turn)[1]) for turn in range(12)]
    assert all("good at" in sentence for sentence in asked)
    assert all(one != other for one, other in pairwise(asked))


def test_an_unknown_pattern_asks_for_a_sentence_with_the_corrected_words(ask, lexicon):
    item, question = ask("coach-phrasing", seen("coach-phrasing", "I enjoy with kayaks", "I enjoy kayaking"))
    assert (question.format, question.prompt) == (Format.MAKE_SENTENCE, "enjoy kayaking")
    assert mark(question, item, "My cousins enjoy kayaking in May.", lexicon).result is Result.SELF_RATE
    assert mark(question, item, "My cousins like boats.", lexicon).result is Result.TRY_AGAIN


@pytest.mark.parametrize(("wrong", "right"), [("", ""), ("um, uh", ""), ("说话太快", "放慢语速"), ("Same.", "same")])
def test_an_unknown_pattern_with_no_words_to_practise_is_not_asked(ask, wrong, right):
    assert ask("pace", seen("pace", wrong, right)) is None


@pytest.mark.parametrize(
    ("key", "wrong", "right", "using", "lacking"),
    [
        ("eat-medicine", "I ate medicine.", "I took medicine.", "She takes her medicine daily.", "I took a bus."),
        ("open-light", "Open the lamp.", "Turn on the lamp.", "I turned on the lamps.", "I like the lamp."),
        ("spelling", "I recieved it.", "I received it.", "Did you receive it?", "I got it."),
        ("wrong-preposition", "I am good in math.", "I am good at math.", "He is good at chess.", "I am at home."),
        ("wrong-preposition", "We meet in Monday.", "We meet on Monday.", "I rest on Mondays.", "We met on a bus."),
        ("missing-preposition", "She listens jazz.", "She listens to jazz.", "I listened to it.", "I went to bed."),
        ("extra-preposition", "We discussed about it.", "We discussed it.", "Let's discuss money.", "We like it."),
        ("verb-choice", "I did an awful mistake.", "I made an awful mistake.", "We make mistakes.", "I made tea."),
        ("from-a-report", "do a decision", "make a decision", "He made the decision.", "It was my decision."),
    ],
)
def test_the_corrected_wording_is_found_in_any_inflection(key, wrong, right, using, lacking):
    examples = [seen(key, wrong, right)]
    assert uses_phrase(mistake(key), examples, using)
    assert not uses_phrase(mistake(key), examples, lacking)


def test_the_reason_tells_which_of_several_edits_is_meant():
    example = seen(
        "word-choice", "He go to a high tree house.", "He goes to a tall tree house.", "树高用 tall，不用 high"
    )
    assert uses_phrase(mistake("word-choice"), [example], "The tall man left.")
    assert not uses_phrase(mistake("word-choice"), [example], "He goes home.")


def test_a_structure_is_not_judged_by_its_words():
    assert not uses_phrase(mistake("past-tense"), [seen("past-tense", "I go", "I went")], "I went home.")


WORDS = "I a the good at in to go went İ don't ' - , . 好 <b> 7 ____ recieve receive ( \\ … café".split()
TEXTS = st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join)


@given(st.sampled_from(["spelling", "wrong-preposition", "word-form", "unknown"]), TEXTS, TEXTS, st.integers(0, 9))
def test_any_example_gives_a_task_that_can_be_marked_or_none(lexicon, key, wrong, right, turn):
    examples = [seen(key, wrong, right)]
    assert uses_phrase(mistake(key), examples, "") is False
    if task := pattern_question(mistake(key), examples, turn, lexicon, Random(0)):
        item, question = task
        result = mark(question, item, question.solution, lexicon).result
        assert result is Result.RIGHT or question.format is Format.MAKE_SENTENCE
