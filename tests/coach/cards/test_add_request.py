import pytest

from coach.cards.add_request import AddRequest, Wanted, parse_add

ENTRIES = {"give up", "piece of cake", "you never know", "pear", "plum"}


def words(*english):
    return AddRequest(tuple(map(Wanted, english)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("give up", words("give up")),
        ("you never know", words("you never know")),
        ("climate policy", AddRequest((Wanted("climate policy"),), may_be_list=True)),
        ("in the long run", words("in the long run")),
        *(
            (text, AddRequest((Wanted("brisk", "轻快"), Wanted("calm", "平静"))))
            for text in (
                "brisk 轻快 calm 平静",
                "brisk轻快，calm平静，",
                "brisk /brɪsk/ adj. 轻快\ncalm [kɑːm] a.平静",
                "brisk\tadj. 轻快\n平静 calm",
            )
        ),
        ("I need to 报销 my taxi", AddRequest((Wanted("I need to 报销 my taxi", is_sentence=True),))),
        ("brisk、calm; give up", words("brisk", "calm", "give up")),
        ("1. brisk\n2. calm\n\n- give up", words("brisk", "calm", "give up")),
        ("brisk calm eager fond glad hale", words("brisk", "calm", "eager", "fond", "glad", "hale")),
        ("brisk ＝ 轻快的，活泼的", AddRequest((Wanted("brisk", "轻快的，活泼的"),))),
        ("brisk adj. 轻快的\ncalm：平静", AddRequest((Wanted("brisk", "轻快的"), Wanted("calm", "平静")))),
        ("brisk=轻快, calm=平静", AddRequest((Wanted("brisk", "轻快"), Wanted("calm", "平静")))),
        ("pear, plum = 李子", AddRequest((Wanted("pear"), Wanted("plum", "李子")))),
        ("轻快 = brisk", AddRequest((Wanted("brisk", "轻快"),))),
        ("Well, I think so", AddRequest((Wanted("Well, I think so", is_sentence=True),))),
        ("Time flies. = 时光飞逝。", AddRequest((Wanted("Time flies.", "时光飞逝。", is_sentence=True),))),
        ("It was brisk. We walked home.", AddRequest(paragraph="It was brisk. We walked home.")),
        ("报销 #工作", AddRequest(chinese="报销", tags=("工作",))),
        ("123 😀", AddRequest()),
    ],
)
def test_what_the_learner_meant(text, expected):
    assert parse_add(text, ENTRIES.__contains__) == expected
