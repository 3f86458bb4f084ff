import pytest

from coach.text.decoding import NotText, decode_text

LIST = "linger\t/ˈlɪŋɡə/\t逗留；徘徊\npear\t梨\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
@pytest.mark.parametrize("text", [LIST, "pear,梨", "vocabulary,單詞", "=1+1,二"])
def test_chinese_among_english(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["It’s a café, isn’t it?", "“naïve” résumés"])
def test_windows_1252(text):
    assert decode_text(text.encode("cp1252")) == text


def test_bytes_in_no_known_encoding_are_refused_with_the_cure():
    with pytest.raises(NotText, match="UTF-8"):
        decode_text(bytes(range(256)) * 4)


def test_a_little_chinese_in_much_ascii_is_not_taken_for_windows_1252():
    text = '{"input": "I like to bake", "note": "固定搭配"}\n'
    assert decode_text(text.encode("gb18030")) == text
