from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from bot.settings import Settings
from bot.wiring import open_database
from coach.speaking.focus import focus_block, signal_of
from coach.speaking.history import add_imported
from coach.speaking.ledger import ledger_of, sightings_of
from coach.speaking.trend import Heading, trend_of
from domain.learner import Learner
from store import learners, mistakes
from tests.support.speaking_reports import FLAWLESS, LEND, LEND_AGAIN, PAST, PAST_AGAIN, UMS, report, sessions_of

NOW = datetime(2027, 3, 1, tzinfo=UTC)
TWICE = ("We walk[G1] and talk[G2] last night.", "G1  walk -> walked", "G2  talk -> talked")
PHRASE = ("I played my phone[N1].", 'N1  "played my phone" -> "was on my phone"')
HABIT = ("It is very very good[N1].", "N1  leans on very instead of a stronger word")
KINDS = {"P": [PAST], "p": [PAST_AGAIN], "2": [TWICE], "U": [UMS], "L": [LEND], "l": [LEND_AGAIN]}
KINDS |= {"N": [PHRASE], "H": [HABIT], ".": [FLAWLESS], "x": [FLAWLESS]}

# A letter a session: "." is clean, "x" is clean with no focus given, and "-" has scores only.
# Then: promoted, sessions, clean streak, resolved.
TABLE = [
    ("P", (False, 1, 0, False)),
    ("2", (False, 1, 0, False)),
    ("U", (True, 1, 0, False)),
    ("Pp", (True, 2, 0, False)),
    ("P...", (False, 1, 0, False)),
    ("P...p", (True, 2, 0, False)),
    ("Pp.", (True, 2, 1, False)),
    ("Pp..", (True, 2, 2, True)),
    ("Pp...", (True, 2, 2, True)),
    ("Ppxx", (True, 2, 2, True)),
    ("Pp.P.", (True, 3, 1, False)),
    ("Pp..P", (True, 3, 0, False)),
    ("Pp..P..", (True, 3, 2, True)),
    ("Pp--", (True, 2, 0, False)),
    ("U..", (True, 1, 2, True)),
    ("Ll.", (True, 2, 1, False)),
    ("Ll..", (True, 2, 2, True)),
    ("Llxx", (True, 2, 0, False)),
    ("Ll.x.", (True, 2, 2, True)),
    ("Ll..L", (True, 3, 0, False)),
    ("NNxx", (True, 2, 0, False)),
    ("HHxx", (True, 2, 2, True)),
]


def history(letters):
    def text(day, letter):
        focus = "none given." if letter == "x" else "as asked."
        whole = report(*KINDS.get(letter, ()), date=f"2027-02-{day:02}", focus=focus)
        return whole.rpartition("\n")[2] if letter == "-" else whole

    return sessions_of(*(text(day, letter) for day, letter in enumerate(letters, start=1)))


@pytest.mark.parametrize(("letters", "expected"), TABLE)
def test_promotion_resolution_and_reopening(letters, expected):
    (entry,) = ledger_of(history(letters)).entries.values()
    assert (entry.is_promoted, entry.sessions, entry.clean_streak, entry.is_resolved) == expected


async def test_the_one_bank_comes_to_the_same_standing(tmp_path):
    async with open_database(Settings(data_dir=tmp_path)) as database, database.write() as tx:
        for learner_id, (letters, expected) in enumerate(TABLE):
            await learners.add_if_new(tx, learner := Learner(learner_id, NOW, "Asia/Shanghai"))
            assert await add_imported(tx, learner, history(letters), NOW) == len(letters)
            assert await add_imported(tx, learner, history(letters), NOW) == 0
            (row,) = await mistakes.everything(tx, learner_id)
            assert (row.is_recurring, row.sessions, row.clean_streak, row.is_resolved) == expected, letters


def test_evidence_follows_the_numbers_whatever_the_dates_and_is_never_in_the_future():
    days = ("2027-02-20", "2027-02-20", "2026-01-01", "2030-01-01")
    sessions = [replace(one, recorded_at=NOW) for one in sessions_of(*(report(PAST, date=day) for day in days))]
    found = sightings_of(sessions, "Asia/Shanghai")
    assert [one.session for one in found] == ["s1", "s2", "s3", "s4"]
    assert sorted({one.at for one in found}) == [one.at for one in found]
    assert (found[-1].day, found[-1].at) == (date(2027, 3, 1), NOW)


@pytest.mark.parametrize(
    ("score", "signal"),
    [(1, "eased"), (4, "eased"), (5, "held"), (7, "held"), (8, "pushed"), (10, "pushed"), ("NA", None)],
)
def test_the_difficulty_signal_comes_from_the_last_session_alone(score, signal):
    sessions = sessions_of(report(fluency=2), report(fluency=9), report(fluency=score))
    found = [name for name, rated in vars(signal_of(sessions[-1])).items() if ("fluency", score) in rated]
    assert found == ([signal] if signal else [])
    cited = [line.partition(":")[0] for line in focus_block(sessions).split("\n") if " fluency (" in line]
    verb = {"eased": "Ease", "pushed": "Push"}.get(signal)
    assert cited == ([f"{verb} fluency (last score {score}/10)"] if verb else [])


def test_the_focus_names_active_mistakes_and_asks_for_each_active_word():
    block = focus_block(history("Ll"))
    assert 'natural chance to use each of these, without saying it first:\n- "lent" (I said "borrowed")' in block
    assert "move → moved" in focus_block(history("Pp."))
    assert "move" not in focus_block(history("Pp.."))


@pytest.mark.parametrize(
    ("scores", "heading"),
    [
        ([5], Heading.UNKNOWN),
        ([5, 5], Heading.UNKNOWN),
        ([5, "NA", 6], Heading.RISING),
        ([5, 6, 5], Heading.STUCK),
        ([7, 7, 6, 6], Heading.FALLING),
        ([9, 9, 9], Heading.STRONG),
        ([2, 3, 4, *[6] * 10], Heading.STUCK),
    ],
)
def test_where_a_dimension_is_heading(scores, heading):
    trend = trend_of(sessions_of(*(report(FLAWLESS, fluency=score) for score in scores)))
    assert trend.courses[0].heading is heading
    assert "pronunciation" not in [course.dimension for course in trend.courses]
    assert trend.next_up.dimension == "grammar"
