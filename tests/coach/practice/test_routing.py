import pytest

from coach.practice.routing import (
    Chinese,
    Figure,
    Forwarded,
    LongText,
    NoWords,
    Practice,
    RoundAnswer,
    RoundRequest,
    Situation,
    route,
)
from coach.practice.triggers import EASIER, EXPLAIN, HARDER, LOOK_UP, PICK, SAY, STOP, Command


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/Level@peilian_bot  B1-B2", Command("level", "B1-B2")),
        ("／help", Command("help")),
        ("太难了！", EASIER),
        ("请简单点吧", EASIER),
        ("Too hard, please.", EASIER),
        ("Please challenge me!", HARDER),
        ("The exam was too hard", Practice("The exam was too hard")),
        ("score: I like it", Command("score", "I like it")),
        ("打分：I like it", Command("score", "I like it")),
        ("打分标准是什么", Chinese("打分标准是什么")),
        ("Score some goals!", Practice("Score some goals!")),
        ("我今天很happy", Chinese("我今天很happy")),
        ("这个 app 的 user interface 很好", Chinese("这个 app 的 user interface 很好")),
        ("I need to 报销 my taxi.", Practice("I need to 报销 my taxi.")),
        ("I want to eat 火锅", Practice("I want to eat 火锅")),
        ("今天好累。I worked all day.", Practice("I worked all day.")),
        ("老师，I have a question", Practice("I have a question")),
        ("He like dogs 对吗？", Practice("He like dogs")),
        ("复习吧", Command("review")),
        ("What words should I review today?", Command("review")),
        ("review vocabulary", Command("daily")),
        ("看看我存了什么", Command("words")),
        ("commute 是什么意思？", Command("add", "commute")),
        ("请问 give up 什么意思", Command("add", "give up")),
        ("What does “break a leg” mean?", Command("add", "break a leg")),
        ("I don’t know the word brisk.", Command("add", "brisk")),
        ("I heard someone say 'hit the sack' on the bus today", Command("add", "hit the sack")),
        ("Please add brisk to my vocab", Command("add", "brisk")),
        ("添加 brisk", Command("add", "brisk")),
        ("What does that mean?", Command(EXPLAIN)),
        ("What does your name mean?", Practice("What does your name mean?")),
        ("What does freedom mean to you?", Practice("What does freedom mean to you?")),
        ("I heard someone say he was ill.", Practice("I heard someone say he was ill.")),
        ("报销用英语怎么说？", Command(SAY, "报销")),
        ("How do you say 加班 in English?", Command(SAY, "加班")),
        ("生词：The stringent rules curb growth.", Command(PICK, "The stringent rules curb growth.")),
        ("Serendipity?", Command(LOOK_UP, "Serendipity")),
        ("hello", Practice("hello")),
        ("hahaha", Practice("hahaha")),
        ("stop", Practice("stop")),
        ("25", Figure("25")),
        ("👍👍", NoWords()),
        ("https://example.com", NoWords()),
        ("word " * 80, Practice(("word " * 80).strip())),
        ("word " * 81, LongText(("word " * 81).strip())),
    ],
)
def test_a_message_goes_where_it_belongs(text, expected):
    assert route(text, Situation()) == expected


def test_an_awaited_argument_yields_only_to_a_command():
    waiting = Situation(awaited_command="score")
    assert route("too hard", waiting) == Command("score", "too hard")
    assert route("/help", waiting) == Command("help")


def test_a_forwarded_message_is_never_obeyed():
    assert route("/level A1-A2", Situation(), forwarded=True) == Forwarded("/level A1-A2")


@pytest.mark.parametrize(
    ("text", "expected_answer", "goes_to"),
    [
        ("good morning", "brisk", RoundAnswer("good morning")),
        ("serendipity", "brisk", RoundAnswer("serendipity")),
        ("Stop!", "brisk", STOP),
        ("停", "brisk", STOP),
        ("stop", "stop", RoundAnswer("stop")),
        ("复习", "brisk", Command("review")),
        ("复习", "复习", RoundAnswer("复习")),
        ("太难了", "brisk", RoundRequest("ease")),
        ("/words", "brisk", Command("words")),
    ],
)
def test_in_a_round_a_phrase_wins_unless_it_is_the_answer(text, expected_answer, goes_to):
    assert route(text, Situation(expected_answers=(expected_answer,))) == goes_to


def test_one_word_that_answers_the_bot_is_no_look_up():
    assert route("badminton", Situation(bot_asked=True)) == Practice("badminton")
