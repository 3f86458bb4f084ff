import pytest

from coach.routing import Chinese, Figure, Forwarded, LongText, NoWords, Practice, Situation, route
from coach.triggers import EASIER, HARDER, Command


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
