import pytest

from coach.checker.assembly import rule_sources
from coach.english.passage import parse
from coach.lexicon.bank import load_bank
from coach.lexicon.invitations import invitations, word_invitation
from coach.lexicon.locate import locate
from domain.levels import Cefr

ITEMS = load_bank().items


@pytest.fixture(scope="module")
def invited():
    return [(item, word_invitation(item.english)) for item in ITEMS if word_invitation(item.english)]


def test_every_item_has_a_question_of_its_own():
    assert invitations().keys() == {item.english for item in ITEMS}
    assert len(set(invitations().values())) == len(ITEMS)


def test_an_item_is_found_as_a_card_may_spell_it():
    assert word_invitation("Neighbor") == word_invitation("neighbour") == "Who lives next door to you?"
    assert word_invitation("to look forward to sth") == word_invitation("look forward to doing") is not None
    assert word_invitation("zzyzx") is None
    assert word_invitation("") is None


def test_a_question_is_short_and_does_not_give_its_item_away(invited):
    assert [q for _, q in invited if not q.endswith("?") or len(q.split()) > 18] == []
    assert [(item.english, q) for item, q in invited if locate(item.english, q)] == []


def test_a_question_is_no_harder_than_its_item(invited, lexicon):
    hard = {item.english: lexicon.levels.hard_words(q, max(item.level, Cefr.A2)) for item, q in invited}
    assert {english: words for english, words in hard.items() if words} == {}


def test_the_rules_find_no_fault_in_a_question(invited, nlp):
    passages = parse(nlp, [question for _, question in invited])
    faults = [
        (passage.text, finding.span, finding.fix)
        for source in rule_sources()
        for passage, findings in zip(passages, source.find(passages), strict=True)
        for finding in findings
    ]
    assert faults == []
