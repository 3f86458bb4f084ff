from datetime import UTC, datetime, timedelta

import pytest

from coach.progress.standing import standing
from domain.mistakes import Evidence, Origin, SessionTally, Sighting

START = datetime(2027, 3, 1, 8, tzinfo=UTC)


def tallies(days):
    """A word a day: each m is a mistake, p a passed re-test, c a right use, in that day's order."""
    for index, day in enumerate(days.split()):
        at = {letter: START + timedelta(days=index, minutes=minute) for minute, letter in enumerate(day)}
        if day != "-":
            began = START + timedelta(index)
            yield SessionTally(began.date(), began, day.count("m"), at.get("m"), at.get("p"), "c" in day)


@pytest.mark.parametrize(
    ("days", "is_recurring", "streak", "box", "due_on_day"),
    [
        ("m", False, 0, 1, 0),
        ("mm", False, 0, 1, 0),
        ("mmm", True, 0, 1, 0),
        ("m - - m", True, 0, 1, 3),
        ("mp", False, 0, 2, 1),
        ("pm", False, 0, 1, 0),
        ("mp p", False, 1, 3, 4),
        ("m c", False, 1, 1, 0),
        ("m - - - -", False, 0, 1, 0),
        ("m m p c", True, 2, 2, None),
        ("m c cm c", True, 1, 1, 2),
        ("m c c m", True, 0, 1, 3),
    ],
)
def test_promotion_boxes_resolution_and_reopening(days, is_recurring, streak, box, due_on_day):
    row = standing("a-an", "", list(tallies(days)))
    due = None if due_on_day is None else START.date() + timedelta(due_on_day)
    assert (row.is_recurring, row.clean_streak, row.box, row.due) == (is_recurring, streak, box, due)


def test_right_use_alone_is_no_mistake():
    assert standing("a-an", "", list(tallies("c p"))) is None


def test_an_imported_box_stands_until_the_next_mistake():
    due = START.date() + timedelta(9)
    carried = Sighting("x", Evidence.CARRIED, Origin.IMPORT, "", START + timedelta(1), START.date(), box=4, due=due)
    assert standing("x", "", list(tallies("m")), carried).due == due
    assert standing("x", "", list(tallies("m - m")), carried).box == 1
