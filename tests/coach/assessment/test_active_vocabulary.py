import pytest

from coach.assessment.signals import assess
from coach.checker.checker import CheckRequest
from domain.findings import Strictness


@pytest.fixture
def lemmas(checker, lexicon):
    def of(text, strictness=Strictness.EXAM):
        return set(assess(checker.nlp, lexicon.levels, checker.examine([CheckRequest(text, strictness)]))[0].lemmas)

    return of


@pytest.mark.parametrize("case", [str, str.lower, str.upper, str.title])
def test_forms_give_their_lemmas_and_a_name_gives_none(lemmas, case):
    assert lemmas(case("The children ran to Zhongshan Park")) == {"child", "run"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Zhongshan Park is lovely.", {"lovely"}),
        ("Central Park is lovely.", {"lovely"}),
        ("Rose is my sister.", {"sister"}),
        ("Mark paid the bill and picked a rose.", {"pay", "bill", "pick", "rose"}),
        ("my friend tom lives in new york with lily and jack", {"friend", "live"}),
        ("i read harry potter in china", {"read"}),
        ("I work at Apple. Apples are cheap.", {"work", "apple", "cheap"}),
        ("i study at peking university", {"study"}),
        ("I like Chinese food.", {"like", "food"}),
        ("I eat jiaozi with li ping and wang fang", {"eat"}),
        ("I ate a mango and a banana with a panda.", {"eat", "mango", "banana", "panda"}),
        ("I use wechat, lol", {"use"}),
        ("see https://example.com/apple and `print(value)`", {"see"}),
        ("I need to 报销 my taxi", {"need", "taxi"}),
        ("I recieved a beutiful gift asdfgh qwrtzx", {"gift"}),
        ("i'm gonna watch podcasts on smartphones", {"watch", "podcast", "smartphone"}),
        ("I can't find my clothes, so I won't go.", {"find", "clothes", "go"}),
        ("😀 123 ...", set()),
    ],
)
def test_only_the_learners_english_words_count(lemmas, text, expected):
    assert lemmas(text) == expected


def test_a_phrasal_verb_is_one_item_even_when_split(lemmas):
    assert lemmas("I turned the light off.") == lemmas("She turns off the lights.") == {"turn off", "light"}
    assert lemmas("She looks after her grandmother.") == {"look after", "grandmother"}


def test_a_collocation_counts_beside_its_words(lemmas):
    assert lemmas("We made a decision.") == {"make", "decision", "make a decision"}


def test_both_dialects_give_one_lemma(lemmas):
    british = lemmas("I realised that my favourite colour is grey.")
    assert british == lemmas("I realized that my favorite color is gray.")
    assert len(british) == 4


@pytest.mark.parametrize("strictness", Strictness)
def test_the_wrong_word_earns_nothing_and_its_neighbours_do(lemmas, strictness):
    assert lemmas("Please open the light.", strictness) == {"light"}
    assert lemmas("Yesterday I go to park.", strictness) == {"yesterday", "park"}


def test_a_mistake_takes_only_its_own_use_of_a_word(lemmas):
    assert "like" in lemmas("I like tea and she like coffee.")
