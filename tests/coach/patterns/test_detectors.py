import pytest

from coach.english.passage import parse
from coach.patterns import used_rightly
from coach.patterns.catalogue import known_patterns
from coach.patterns.right_use import all_detectors

DETECTORS = all_detectors()


@pytest.fixture
def used(nlp):
    return lambda text: used_rightly(parse(nlp, [text])[0].doc)


@pytest.mark.parametrize("detector", DETECTORS, ids=lambda detector: detector.is_used.__name__)
def test_a_detector_tells_use_from_a_near_miss(used, detector):
    assert detector.uses and detector.lacks
    assert [text for text in detector.uses if not detector.patterns <= used(text)] == []
    assert [text for text in detector.lacks if detector.patterns <= used(text)] == []


def test_the_detectors_cover_the_structural_patterns_and_no_others():
    structural = {key for key, pattern in known_patterns().items() if pattern.is_structural}
    assert {key for detector in DETECTORS for key in detector.patterns} == structural


@pytest.mark.parametrize("text", ["", " ", "?", "OK", "Yes.", "Thanks!", "lol", "😀", "Good morning", "How are you?"])
def test_small_talk_proves_nothing(used, text):
    assert used(text) == frozenset()


def test_code_is_not_the_learners_english(used):
    assert used("`she walks to the park`") == frozenset()


def test_a_trigger_at_the_edge_of_a_message_is_safe(used):
    words = {
        trigger for detector in DETECTORS for trigger in detector.at if trigger[0] != ":" and not trigger.isupper()
    }
    for word in sorted(words):
        assert used(word) | used(f"{word} {word}") <= known_patterns().keys()
