from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.questions import make_question
from coach.questions.marking import mark, rating_for
from domain.cards import CardCategory, CardType, Item, Rating
from domain.questions import Format, Question, Result

RIGHT, NEAR_MISS, WRONG, TRY_AGAIN, SELF_RATE = Result
PURCHASE = Item(
    "purchase",
    "购买",
    part_of_speech="v",
    example="She purchased a new laptop.",
    example_chinese="她买了一台新笔记本电脑。",
    collocations=("purchase a ticket",),
    synonyms=("buy",),
)
SENTENCE = Item("He doesn't like long walks.", "他不喜欢走远路。", CardType.SENTENCE)
DECISION = Item("make a decision", "做决定", category=CardCategory.COLLOCATION, synonyms=("reach a decision",))


def ask(item, format, lexicon):
    question = make_question(
        item, 0, earlier=(), streak=0, neighbours=(), lexicon=lexicon, rng=Random(0), allowed={format}
    )
    assert question.format is format
    return question


def outcome(question, item, answer, lexicon):
    found = mark(question, item, answer, lexicon)
    return (found.result, found.pattern) if found.pattern else found.result


@pytest.mark.parametrize(
    ("english", "chinese", "answer", "expected"),
    [
        ("doesn't", "不", "doesn‘t", RIGHT),
        ("doesn't", "不", "Does not", RIGHT),
        ("doesn't", "不", "doesnt", NEAR_MISS),
        ("it's", "它是", "its", WRONG),
        ("purchase", "购买", "to purchase", RIGHT),
        ("to purchase", "购买", "purchase", RIGHT),
        ("purchase", "购买", " ＰＵＲＣＨＡＳＥ。", RIGHT),
        ("purchase", "购买", "buy", TRY_AGAIN),
        ("purchase", "购买", "购买", TRY_AGAIN),
        ("purchase", "购买", "👍", TRY_AGAIN),
        ("purchase", "购买", "不會", WRONG),
        ("purchase", "购买", "qwrtzp", WRONG),
        ("necessary", "必要的", "neccessary", NEAR_MISS),
        ("necessary", "必要的", "neccesary", NEAR_MISS),
        ("receive", "收到", "recieve", NEAR_MISS),
        ("affect", "影响", "effect", WRONG),
        ("quiet", "安静的", "quite", WRONG),
        ("walks", "走", "walk", (WRONG, "word-form")),
        ("bought", "买了", "buyed", (WRONG, "word-form")),
        ("information", "信息", "informations", (WRONG, "word-form")),
        ("confident", "自信的", "confidence", (WRONG, "word-form")),
        ("colour", "颜色", "color", RIGHT),
        ("organize", "组织", "organise", RIGHT),
        ("city centre", "市中心", "city center", RIGHT),
        ("travelling", "旅行", "traveling", RIGHT),
        ("grey", "灰色的", "gray", RIGHT),
        ("practised", "练习了", "practiced", RIGHT),
        ("tyres", "轮胎", "tires", RIGHT),
        ("four", "四", "for", WRONG),
        ("filled", "装满的", "filed", WRONG),
        ("surprise", "惊喜", "surprize", NEAR_MISS),
        ("café", "咖啡馆", "cafe", RIGHT),
        ("co-worker", "同事", "coworker", RIGHT),
        ("well-known", "著名的", "well known", RIGHT),
        ("give sb a hand", "搭把手", "give someone a hand", RIGHT),
        ("make up one's mind", "拿定主意", "make up my mind", RIGHT),
        ("be interested in", "对……感兴趣", "interested in sth", RIGHT),
        ("be used to doing", "习惯于", "be used to do", (WRONG, "word-form")),
        ("depend on/upon", "取决于", "depend upon", RIGHT),
        ("flat / apartment", "公寓", "apartment", RIGHT),
        ("depend on", "取决于", "depend of", (WRONG, "collocation")),
        ("depend on", "取决于", "depend", (WRONG, "collocation")),
        ("make a decision", "做决定", "do a decision", (WRONG, "collocation")),
    ],
)
def test_english_for_chinese(lexicon, english, chinese, answer, expected):
    item = Item(english, chinese)
    assert outcome(ask(item, Format.TO_ENGLISH, lexicon), item, answer, lexicon) == expected


@pytest.mark.parametrize(
    ("item", "prompt", "solution", "answer", "expected"),
    [
        (PURCHASE, "She ____ a new laptop.", "purchased", "Purchased!", RIGHT),
        (PURCHASE, "She ____ a new laptop.", "purchased", "she purchased a new laptop", RIGHT),
        (PURCHASE, "She ____ a new laptop.", "purchased", "She purchased a new labtop", RIGHT),
        (PURCHASE, "She ____ a new laptop.", "purchased", "purchased a", RIGHT),
        (PURCHASE, "She ____ a new laptop.", "purchased", "purchsed", NEAR_MISS),
        (PURCHASE, "She ____ a new laptop.", "purchased", "purchse", (WRONG, "word-form")),
        (PURCHASE, "She ____ a new laptop.", "purchased", "She purchase a new laptop.", (WRONG, "word-form")),
        (PURCHASE, "She ____ a new laptop.", "purchased", "She bought a new laptop.", TRY_AGAIN),
        (PURCHASE, "She ____ a new laptop.", "purchased", "She a new laptop.", WRONG),
        (PURCHASE, "I want to ____ it.", "purchase", "to purchase", RIGHT),
        (Item("walk", "走"), "He ____ to work.", "walks", "walk", (WRONG, "word-form")),
        (Item("turn off", "关掉"), "Please ____ it ____.", "turn off", "turn off", RIGHT),
        (Item("turn off", "关掉"), "Please ____ it ____.", "turn off", "turn out", (WRONG, "collocation")),
        (Item("listen to", "听"), "Listen ____ me.", "to", "to", RIGHT),
        (DECISION, "We must ____ a decision.", "make", "do", (WRONG, "collocation")),
        (DECISION, "We ____ a decision.", "made", "reached", TRY_AGAIN),
    ],
)
def test_blanks(lexicon, item, prompt, solution, answer, expected):
    assert outcome(Question(Format.BLANK, "", prompt, solution, (solution,)), item, answer, lexicon) == expected


GRADUATE = ("She graduated in Wuhan University.", "She graduated from Wuhan University.")
DISCUSS = ("Let's discuss about the problem.", "Let's discuss the problem.")
WAIT = ("We waited the bus.", "We waited for the bus.")
WALK = ("She walk to work.", "She walks to work.")
RATHER = ("I would rather to walk.", "I would rather walk.")
TRAFFIC = ("We were late because of many traffic.", "We were late because of heavy traffic.")


@pytest.mark.parametrize(
    ("sentences", "answer", "expected"),
    [
        (GRADUATE, "she graduated from wuhan university", RIGHT),
        (GRADUATE, "from", RIGHT),
        (GRADUATE, "graduated from", RIGHT),
        (GRADUATE, "in → from", RIGHT),
        (GRADUATE, "把in改成from", RIGHT),
        (GRADUATE, "gradauted from", NEAR_MISS),
        (GRADUATE, "in", TRY_AGAIN),
        (GRADUATE, "介词错了", TRY_AGAIN),
        (GRADUATE, "at", WRONG),
        (GRADUATE, "Wuhan University", WRONG),
        (GRADUATE, GRADUATE[0], WRONG),
        (GRADUATE, "She graduated of Wuhan University.", WRONG),
        (GRADUATE, "She graduates in Wuhan University.", WRONG),
        (GRADUATE, "She is a graduate of Wuhan University.", SELF_RATE),
        (DISCUSS, "discuss the problem", RIGHT),
        (DISCUSS, "去掉 about", RIGHT),
        (DISCUSS, "about", TRY_AGAIN),
        (DISCUSS, "discuss about", WRONG),
        (DISCUSS, "Let's talk about the problem.", SELF_RATE),
        (WAIT, "for", RIGHT),
        (WAIT, "waited 后面加 for", RIGHT),
        (WAIT, "waited the bus", WRONG),
        (WAIT, "the bus", WRONG),
        (TRAFFIC, "We were late because of the traffic.", SELF_RATE),
        (WALK, "walks", RIGHT),
        (WALK, "walked", SELF_RATE),
        (WALK, "She walked to work.", SELF_RATE),
        (WALK, "She walking to work.", WRONG),
        (RATHER, "to walk", WRONG),
        (RATHER, "I‘d rather walk", RIGHT),
        (TRAFFIC, "We were late because of bad traffic.", SELF_RATE),
    ],
)
def test_fixes(lexicon, sentences, answer, expected):
    item = Item("usage", type=CardType.USAGE, faulty=sentences[0], example=sentences[1])
    assert mark(ask(item, Format.FIX_ERROR, lexicon), item, answer, lexicon).result is expected


@pytest.mark.parametrize(
    ("item", "answer", "expected"),
    [
        (PURCHASE, "购买", RIGHT),
        (PURCHASE, "購買。", RIGHT),
        (PURCHASE, "v. 购买 采购", RIGHT),
        (PURCHASE, "花钱把东西弄到手", SELF_RATE),
        (PURCHASE, "不购买", SELF_RATE),
        (PURCHASE, "地震", WRONG),
        (PURCHASE, "buy", TRY_AGAIN),
        (Item("bank", "河岸"), "银行", RIGHT),
        (Item("unemployed", "失业的"), "失业", RIGHT),
        (Item("pack", "收拾（行李）；打包"), "收拾行李", RIGHT),
        (Item("be interested in", "对……感兴趣"), "对...感兴趣", RIGHT),
        (Item("forget", "忘了"), "忘了", RIGHT),
        (SENTENCE, "他不喜歡走遠路", RIGHT),
        (SENTENCE, "他不爱长时间散步", SELF_RATE),
    ],
)
def test_chinese_for_english(lexicon, item, answer, expected):
    assert outcome(ask(item, Format.TO_CHINESE, lexicon), item, answer, lexicon) == expected


@pytest.mark.parametrize(
    ("item", "format", "answer", "expected"),
    [
        (SENTENCE, Format.TO_ENGLISH, "he does not like long walks", RIGHT),
        (SENTENCE, Format.TO_ENGLISH, "He doesn't like long wakls.", NEAR_MISS),
        (SENTENCE, Format.TO_ENGLISH, "He doesn't likes long walks.", WRONG),
        (SENTENCE, Format.TO_ENGLISH, "He hates walking far.", SELF_RATE),
        (SENTENCE, Format.TO_ENGLISH, "he", TRY_AGAIN),
        (SENTENCE, Format.SITUATION, "He doesn‘t like long walks", RIGHT),
        (SENTENCE, Format.SITUATION, "He hates walking far.", SELF_RATE),
        (PURCHASE, Format.MAKE_SENTENCE, "We are purchasing a flat.", SELF_RATE),
        (PURCHASE, Format.MAKE_SENTENCE, PURCHASE.example, RIGHT),
        (PURCHASE, Format.MAKE_SENTENCE, "purchase", TRY_AGAIN),
        (PURCHASE, Format.MAKE_SENTENCE, "purchase purchase purchase", TRY_AGAIN),
        (PURCHASE, Format.MAKE_SENTENCE, "Purchase a ticket.", TRY_AGAIN),
        (PURCHASE, Format.MAKE_SENTENCE, "I like cats a lot.", TRY_AGAIN),
        (Item("colour"), Format.MAKE_SENTENCE, "I like these colors.", SELF_RATE),
        (Item("colour"), Format.MAKE_SENTENCE, "colour", TRY_AGAIN),
        (PURCHASE, Format.SITUATION, PURCHASE.example, RIGHT),
        (PURCHASE, Format.SITUATION, "She has purchased a laptop.", SELF_RATE),
        (PURCHASE, Format.SITUATION, "She purchsed a laptop.", TRY_AGAIN),
        (PURCHASE, Format.SITUATION, "She bought a new laptop.", SELF_RATE),
        (PURCHASE, Format.SITUATION, "She likes her laptop.", WRONG),
    ],
)
def test_sentences(lexicon, item, format, answer, expected):
    found = mark(ask(item, format, lexicon), item, answer, lexicon)
    assert found.result is expected
    assert found.why or expected is RIGHT
    assert "purchase" not in found.why or format is Format.MAKE_SENTENCE or expected is WRONG


def test_a_sentence_copied_from_a_hint_is_not_right(lexicon):
    question = replace(ask(PURCHASE, Format.MAKE_SENTENCE, lexicon), hints=(f"例句：{PURCHASE.example}",))
    assert mark(question, PURCHASE, PURCHASE.example, lexicon).result is SELF_RATE


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["purchase", "To Purchase.", "B", "ｂ", "2", "选B", "B. purchase"], RIGHT),
        (["pursue", "a", "4"], WRONG),
        (["E", "5", "0", "buy", "a b"], TRY_AGAIN),
    ],
)
def test_choices(lexicon, answers, expected):
    question = Question(Format.CHOICE, "", "购买", "purchase", options=("pursue", "purchase", "reduce", "pack"))
    assert {mark(question, PURCHASE, answer, lexicon).result for answer in answers} == {expected}


def test_no_synonym_in_the_bank_is_marked_wrong(lexicon):
    for item in lexicon.bank.items:
        question = ask(item, Format.TO_ENGLISH, lexicon)
        for synonym in item.synonyms:
            assert mark(question, item, synonym, lexicon).result is not WRONG, (item.english, synonym)


def test_why_is_about_the_answer(lexicon):
    question = ask(PURCHASE, Format.TO_ENGLISH, lexicon)
    assert mark(question, PURCHASE, "earthquake", lexicon).why == "earthquake 是「地震」，这里要的是 purchase。"
    assert "purchase" not in mark(replace(question, alternatives=()), PURCHASE, "buy", lexicon).why


@given(
    st.sampled_from([Format.TO_CHINESE, Format.TO_ENGLISH, Format.BLANK, Format.SITUATION, Format.FIX_ERROR]), st.text()
)
def test_noise_is_never_right(lexicon, format, answer):
    assert mark(ask(SENTENCE, format, lexicon), SENTENCE, answer, lexicon).result not in (RIGHT, NEAR_MISS)


@pytest.mark.parametrize(
    ("result", "plain", "hinted"),
    [(RIGHT, Rating.GOOD, Rating.HARD), (NEAR_MISS, Rating.HARD, Rating.HARD), (WRONG, Rating.FORGOT, Rating.FORGOT)],
)
def test_ratings(result, plain, hinted):
    assert (rating_for(result, hinted=False), rating_for(result, hinted=True)) == (plain, hinted)


@pytest.mark.parametrize("result", [TRY_AGAIN, SELF_RATE])
def test_an_unsettled_answer_has_no_rating(result):
    with pytest.raises(ValueError, match="no rating"):
        rating_for(result, hinted=False)


@pytest.mark.parametrize(
    ("english", "answer", "expected"),
    [
        ("(in)ability to", "inability to", RIGHT),
        ("(in)ability to", "ability to", RIGHT),
        ("(in)ability to", "(in)ability to", RIGHT),
        ("(in)ability to", "inabilty to", NEAR_MISS),
        ("systematic(al)", "systematic", RIGHT),
        ("systematic(al)", "Systematical", RIGHT),
        ("systematic（al）", "systematical", RIGHT),
        ("systematic[al]", "systematical", RIGHT),
        ("judg(e)ment(al)", "judgmental", RIGHT),
        ("(be) keen on/about", "keen about", RIGHT),
        ("differ (from/with)", "differ with", RIGHT),
        ("differ (from/with)", "differ of", WRONG),
        ("I think (that) he is right.", "I think he is right", RIGHT),
        ("We are open 24/7 these days.", "We are open 24", SELF_RATE),
        *(("can't help", f"can{typed}t help", RIGHT) for typed in "ˈˊˋ′´`｀＇ʻ‛ʹ"),
        ("canˈt help", "can't help", RIGHT),
        ("can't help", "can’ t help", RIGHT),
    ],
)
def test_optional_parts_and_apostrophes(lexicon, english, answer, expected):
    item = Item(english, "某个意思")
    assert outcome(ask(item, Format.TO_ENGLISH, lexicon), item, answer, lexicon) == expected


def test_the_hint_spells_a_word_with_its_optional_part(lexicon):
    assert "12 个字母" in ask(Item("systematic(al)", "系统的"), Format.TO_ENGLISH, lexicon).hints[1]


@pytest.mark.parametrize(
    ("answer", "expected"), [("buy", RIGHT), ("To buy", RIGHT), ("aquire", NEAR_MISS), ("procure", TRY_AGAIN)]
)
def test_what_is_shown_as_another_answer_is_right(lexicon, answer, expected):
    item = replace(PURCHASE, synonyms=("buy", "acquire", "obtain", "procure"))
    assert outcome(ask(item, Format.TO_ENGLISH, lexicon), item, answer, lexicon) == expected
