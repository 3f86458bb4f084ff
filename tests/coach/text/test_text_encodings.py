import pytest

from coach.text.decoding import decode_text

LIST = "linger\t/ˈlɪŋɡə/\t逗留；徘徊\npear\t梨\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [LIST, "pear,梨", "vocabulary,單詞"])
def test_chinese_among_english(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["It’s a café, isn’t it?", "“naïve” résumés", "I don’t know."])
def test_windows_1252(text):
    assert decode_text(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_a_file_cut_inside_a_character_keeps_the_rest(encoding):
    assert decode_text((LIST * 3).encode(encoding)[:-2]).startswith(LIST * 2)
