import pytest

from coach.lexicon.pinyin import is_pinyin


@pytest.mark.parametrize(
    "word", ["jiaozi", "xiaolongbao", "Wuhan", "Xi'an", "tiananmen", "lvcha", "emei", "zhajiangmian"]
)
def test_runs_of_syllables_are_pinyin(word):
    assert is_pinyin(word)


@pytest.mark.parametrize("word", ["", "recieve", "realy", "becuase", "jang", "fiao"])
def test_other_strings_are_not(word):
    assert not is_pinyin(word)
