import pytest

from coach.checker.checker import Checker, CheckRequest
from coach.checker.spelling import SpellingSource
from coach.engines.verifier import Verifier
from coach.lexicon.speller import Speller
from domain.findings import Strictness


@pytest.fixture(scope="module")
def spelling(nlp, model_cache):
    return Checker(nlp, [SpellingSource(Speller(), Verifier(model_cache))])


class Indifferent:
    def __init__(self):
        self.read = []

    def log_probabilities(self, texts):
        self.read += texts
        return dict.fromkeys(texts, 0.0)


@pytest.mark.parametrize(
    ("faulty", "fixed"),
    [
        ("Do you lije orange juice?", "Do you like orange juice?"),
        ("I don't habve a car.", "I don't have a car."),
        ("I will go abroad nect year.", "I will go abroad next year."),
        ("I think thst he is right.", "I think that he is right."),
        ("I heled him carry the box.", "I helped him carry the box."),
        ("Do you havea driver's license?", "Do you have a driver's license?"),
        ("I went thereyesterday with him.", "I went there yesterday with him."),
        ("I don't wany to go, my heaf hurts.", "I don't want to go, my head hurts."),
        ("I recieved a pakage today.", "I received a package today."),
        ("I am a colleage student.", "I am a college student."),
        ("My colleage is on holiday.", "My colleague is on holiday."),
        ("i think ryan lijes orange juice", "i think ryan likes orange juice"),
        ("I want ti go home.", "I want to go home."),
        ("I hope yo are well.", "I hope you are well."),
        ("I like al my friends.", "I like all my friends."),
        ("thanks fo your help", "thanks for your help"),
        ("Hwo old are you?", "How old are you?"),
        ("Hwo told you that?", "Who told you that?"),
        ("Please lave me alone now.", "Please leave me alone now."),
        ("我觉得 it is beautifull，really", "我觉得 it is beautiful，really"),
    ],
)
def test_the_sentence_shows_what_was_meant(spelling, faulty, fixed):
    assert spelling.check(faulty, Strictness.EXAM).correction == fixed


@pytest.mark.parametrize(
    "text",
    [
        "my mom makes the best pierogi and bigos",
        "i asked neilson and corson about it",
        "we ate jiaozi and liangpi with lile",
        "i love elisabeth shue in that film",
        "the villain is called keyser soze",
        "my friend mu is from xi an",
        "i like al pacino",
        "hey yo i am here",
        "we ate ma po tofu and la mian",
        "i read lu xun and mo yan",
        "I like guaming very much.",
        "Tavi fell asleep on the bus.",
        "see you frst thing, hmmm",
        "Has the bell rung?",
        "He catches colds very easily.",
        "I play the melodica, grow monsteras and drink americanos.",
        'Is "lije" a word?',
    ],
)
def test_names_dishes_texting_and_rare_words_pass(spelling, text):
    assert spelling.check(text, Strictness.EXAM).correction is None


def test_each_message_of_a_batch_gets_its_own_fix(spelling):
    texts = ["I don't habve a car.", "All is well.", "See you nect week."]
    verdicts = spelling.check_all([CheckRequest(text, Strictness.NATURAL) for text in texts])
    assert [verdict.correction for verdict in verdicts] == ["I don't have a car.", None, "See you next week."]


def test_the_model_reads_nothing_of_a_clean_message_and_little_of_noise(nlp):
    checker = Checker(nlp, [SpellingSource(Speller(), model := Indifferent())])
    checker.check("I would like a cup of tea, and I definately like it.", Strictness.NATURAL)
    assert model.read == []
    checker.check("lije " * 800, Strictness.NATURAL)
    assert 0 < len(model.read) < 200
