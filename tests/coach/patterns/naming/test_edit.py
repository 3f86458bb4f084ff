import pytest

from coach.checker.tagger.guards import is_allowed


@pytest.mark.parametrize(
    ("marked", "tag", "fix"),
    [
        ("*Weather is nice", "1:the 1", "The weather"),
        ("*weather is nice", "1:the 1", "the weather"),
        ("I flew *Beijing", "1:to 1", "to Beijing"),
        ("*Beijing, it is cold", "1:in 1", "In Beijing"),
        ("*China, we drink tea", "1:in 1", "In China"),
        ("Where *I can sit?", "2:2 1", "can I"),
        ("*Me like it", "1:i", "I"),
        ("I REALLY LIKE *MOVIE", "1:1.plural", "MOVIES"),
        ("*Is tired today", "1:i'm", "I'm"),
        ("why *you dont go", "2:2 1", "dont you"),
    ],
)
def test_a_fix_is_written_as_the_learner_writes(edit_of, marked, tag, fix):
    assert edit_of(marked, tag).fix() == fix


def test_the_verifier_reads_one_sentence_in_standard_spelling(edit_of):
    edit = edit_of("Hello there. i dont have *dog", "1:a 1")
    assert edit.readings() == ("I don't have dog.", "I don't have a dog.")


@pytest.mark.parametrize(
    ("marked", "tag"),
    [
        ("I ate *jiaozi today", "1:a 1"),
        ("I need *报销 now", "1:to 1"),
        ("I need 报销 *form", "1:1.plural"),
        ("I met *Li there", "1:1.retyped"),
        ("We watched *Friends", "1:1.singular"),
        ("just call *a Didi", "1:"),
        ("you *gonna come?", "1:are 1"),
        ("*Sounds good to me", "1:it 1"),
        ("*Nice idea", "1:a 1"),
        ("*You coming tonight?", "1:are 1"),
        ("a five-*day trip", "1:1.plural"),
        ("Our team *have won", "1:has"),
        ("I'm *to meet her at six", "1:"),
    ],
)
def test_names_chinese_and_casual_chat_are_never_edited(edit_of, marked, tag):
    assert not is_allowed(edit_of(marked, tag))


@pytest.mark.parametrize(
    ("marked", "tag"),
    [
        ("I flew *Beijing", "1:to 1"),
        ("*Is very cold here", "1:it 1"),
        ("he *dont know", "1:doesn't"),
        ("*Dog are loyal", "1:1.plural"),
    ],
)
def test_ordinary_edits_are_allowed(edit_of, marked, tag):
    assert is_allowed(edit_of(marked, tag))


@pytest.mark.parametrize(
    ("marked", "tag", "allowed"),
    [
        ("the days in *quarantine were long", "1:which", False),
        ("I bought *groceries online", "1:them", False),
        ("I went *thee yesterday", "1:there", True),
        ("I came two days *before", "1:ago", True),
    ],
)
def test_a_function_word_replaces_only_another_or_a_slip_for_it(edit_of, marked, tag, allowed):
    assert is_allowed(edit_of(marked, tag)) == allowed
