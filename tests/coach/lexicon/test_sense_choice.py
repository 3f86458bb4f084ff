import pytest

from coach.engines.meaning import MeaningModel
from coach.lexicon.sense_choice import in_context
from domain.levels import Cefr


@pytest.fixture(scope="module")
def model(model_cache):
    return MeaningModel(model_cache)


@pytest.fixture
def picked(lexicon_without_dictionary, nlp):
    def pick(sentence, judge=None):
        lexicon, tags = lexicon_without_dictionary, {token.idx: token.pos_ for token in nlp(sentence)}
        senses = (in_context(item, tags, lexicon, judge) for item in lexicon.hard_words_in(sentence, Cefr.A2))
        return {sense.english: sense.chinese for sense in senses if sense}

    return pick


@pytest.mark.parametrize(
    ("sentence", "english", "gloss"),
    [
        ("The bank raised rates to curb inflation.", "curb", "抑制"),
        ("Rising seas pose a serious threat to cities.", "pose a threat", "威胁"),
        ("The study casts fresh doubt on the forecast.", "cast doubt on", "怀疑"),
        ("Cars accounted for a third of it.", "account for", "占"),
        ("Exercise keeps the disease at bay.", "keep sth at bay", "遏制"),
        ("His health deteriorated.", "deteriorate", "恶化"),
        ("Prices are soaring again.", "soar", "猛增"),
        ("The hall was bristling with cameras.", "bristle with", "布满"),
    ],
)
def test_the_part_of_speech_and_the_phrase_choose_without_a_model(picked, sentence, english, gloss):
    assert gloss in picked(sentence)[english]


@pytest.mark.parametrize(
    ("sentence", "phrase"), [("She took second place.", "take place"), ("We heard a call for help.", "call for")]
)
def test_words_that_only_look_like_a_phrase_are_none(picked, sentence, phrase):
    assert phrase not in picked(sentence)


@pytest.mark.parametrize(
    ("sentence", "english", "gloss"),
    [
        ("Cranes breed in the marshes every spring.", "crane", "鹤"),
        ("A crane lifted the steel beams onto the roof.", "crane", "起重机"),
        ("A spokesman declined to comment.", "decline", "拒绝"),
        ("Birth rates have declined for a decade.", "decline", "下降"),
        ("So " + "very, " * 300 + "odd 😀: a spokesman declined to comment.", "decline", "拒绝"),
    ],
    ids=["bird", "machine", "refuse", "fall", "at the end of a long sentence"],
)
def test_the_model_tells_senses_of_one_part_of_speech_apart(picked, model, sentence, english, gloss):
    assert gloss in picked(sentence, model)[english]
