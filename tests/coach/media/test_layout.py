import pytest
from PIL import Image

from coach.engines.text_reader import TextLine, strip_tops
from coach.media.layout import running_text
from tests.support.media import lines_of


@pytest.fixture
def paragraphs(lexicon):
    return lambda lines, size=(720, 1560): running_text(lines, *size, lexicon.is_word).split("\n\n")


@pytest.mark.parametrize(
    ("seen", "expected"),
    [
        ("We have seen the evi-\ndence of a well-\nknown fact.", ["We have seen the evidence of a well-known fact."]),
        ("Last year the mayor visited\nParis with her family.", ["Last year the mayor visited Paris with her family."]),
        ("Why we walk\nWalking is good for the heart.", ["Why we walk", "Walking is good for the heart."]),
        (
            "Cities Rethink the Daily Commute\nFor years we drove.",
            ["Cities Rethink the Daily Commute", "For years we drove."],
        ),
        ("• rents have soared\n• wages have not", ["rents have soared", "wages have not"]),
        ("abandon\nability\nabsorb", ["abandon", "ability", "absorb"]),
        ("走路有益健康。\nWalking is good.走路很好。", ["Walking is good."]),
        ("Phones are ubiquitous（无处不在）today.", ["Phones are ubiquitous today."]),
        ("Walkingcan alsomitigate stress,they said.", ["Walking can also mitigate stress, they said."]),
        ("Ms Goodwright has a smartphone.", ["Ms Goodwright has a smartphone."]),
        ("The ﬁrst ofﬁce is at news.example.com", ["The first office is at"]),
    ],
)
def test_lines_become_paragraphs(paragraphs, seen, expected):
    assert paragraphs(lines_of(seen)) == expected


def test_columns_are_kept_apart(paragraphs):
    left, right = lines_of("One column runs\ndown the left."), lines_of("Another one runs\ndown the right.", left=400)
    assert paragraphs(left + right) == ["One column runs down the left.", "Another one runs down the right."]


def test_a_line_found_in_parts_is_one_line(paragraphs):
    parts = [TextLine("and easy.", 230, 299, 380, 331), TextLine("It is simple", 30, 301, 215, 333)]
    assert paragraphs(parts) == ["It is simple and easy."]


def test_a_phones_bars_are_left_out_but_not_the_edge_of_a_cropped_picture(paragraphs):
    lines = lines_of("9:41 Verizon", top=20) + lines_of("This is the text.") + lines_of("Subscribe", top=1490)
    assert paragraphs(lines) == ["This is the text."]
    assert paragraphs(lines_of("ubiquitous", top=10), (720, 60)) == ["ubiquitous"]


@pytest.mark.parametrize("height", [1, 1999, 2000, 2001, 3700, 3701, 16_000])
def test_strips_cover_a_long_picture_and_none_is_needless(height):
    tops = strip_tops(Image.new("1", (1, height)))
    assert tops[-1] + 2000 >= height and all(top + 2000 < height for top in tops[:-1])
