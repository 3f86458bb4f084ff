import logging
import sys

from bot.logs import DiscreetFormatter, Repeats


def formatted(name, message, *arguments, exc_info=None):
    record = logging.LogRecord(name, logging.ERROR, __file__, 1, message, arguments, exc_info)
    return DiscreetFormatter(["12:token"]).format(record)


def test_a_secret_is_masked():
    assert formatted("bot.x", "GET %s", "/bot12:token/getMe").endswith("GET /bot***/getMe")


def test_a_librarys_arguments_are_left_out():
    assert "private" not in formatted("telegram.ext", "Cannot handle %s", "my private words")


def test_an_exception_shows_its_kind_and_place_but_not_its_message():
    words = "my private words"
    try:
        raise KeyError(words)
    except KeyError:
        line = formatted("bot.x", "failed", exc_info=sys.exc_info())
    assert "KeyError" in line and "test_logs.py" in line and words not in line


def test_a_line_that_was_just_logged_is_not_logged_again():
    repeats = Repeats()
    records = [logging.LogRecord("store.outage", logging.ERROR, "", 0, "%s", (text,), None) for text in "aaba"]
    assert [repeats.filter(record) for record in records] == [True, False, True, False]
