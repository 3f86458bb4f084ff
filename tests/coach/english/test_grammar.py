import pytest

from coach.english import grammar as g
from coach.english.passage import parse
from coach.patterns.rules import RuleSource, all_rules


@pytest.mark.parametrize(
    ("base", "form", "expected"),
    [("go", "VBZ", "goes"), ("teach", "VBD", "taught"), ("work", "VBN", "worked"), ("lie", "VBG", "lying")],
)
def test_a_verb_is_inflected(base, form, expected):
    assert g.inflect(base, form) == expected
    assert g.has_form(expected, form)
    assert g.base_of(expected) == base


def test_words_that_only_a_dictionary_calls_verbs_are_known():
    assert all(g.rarely_verb(word) for word in ("over", "summer", "people"))
    assert not any(g.rarely_verb(word) for word in ("go", "book", "rain", "procrastinate"))


@pytest.mark.parametrize(
    ("text", "index", "word"),
    [("I'm here", 1, "am"), ("I can't go", 1, "can"), ("we won't go", 1, "will"), ("re the meeting", 0, "re")],
)
def test_a_contraction_is_spelled_out(nlp, text, index, word):
    assert g.spelled(nlp(text)[index]) == word


@pytest.mark.parametrize(
    ("text", "index", "new", "expected"),
    [("I'm late", 1, "was", "I was late"), ("He can't come", 1, "could", "He couldn't come")],
)
def test_a_contraction_is_replaced_whole(nlp, text, index, new, expected):
    edit = g.replace_verb(nlp(text)[index], new, "")
    assert text[: edit.start] + edit.fix + text[edit.end :] == expected


def test_rules_look_past_neither_end_of_a_message_that_is_cut_short(nlp):
    rules = all_rules()
    examples = [next(iter(rule.wrong)).rstrip(".?!").split() for rule in rules]
    cuts = {" ".join(part) for words in examples for n in range(1, len(words)) for part in (words[:n], words[n:])}
    passages = parse(nlp, sorted(cuts))
    for passage, findings in zip(passages, RuleSource(rules).find(passages), strict=True):
        assert all(finding.span for finding in findings), passage.text
