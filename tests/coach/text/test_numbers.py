import pytest

from coach.text.numbers import with_numbers_in_words


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("0 13 40 101", "zero thirteen forty one hundred one"),
        ("1,500 or 2,000,000", "one thousand five hundred or two million"),
        ("the 3rd, 12th and 20th", "the third , twelfth and twentieth"),
        ("2005 and 2024", "two thousand five and twenty twenty four"),
    ],
)
def test_numbers_are_written_as_they_are_said(written, said):
    assert with_numbers_in_words(written) == said
