import json
from datetime import UTC, date, datetime

import pytest

from coach.speaking.records import session_from, session_record
from domain.speaking import SCORED, Slip, SpeakingSession, Tag

SESSION = SpeakingSession(
    3,
    date(2026, 6, 10),
    "B1+",
    6.0,
    dict(zip(SCORED, (51, 6, 6, 4, None, 6, 7, 8), strict=True)),
    transcript="Me: Yesterday I walk[G1] home.",
    slips=(Slip(Tag.GRAMMAR, "G1", "walk -> walked", "past-tense"),),
    expressions=("on foot",),
    recorded_at=datetime(2026, 6, 10, 12, tzinfo=UTC),
)


def test_the_columns_of_data_csv_come_first_and_the_rest_restores_it():
    record = json.loads(json.dumps(session_record(SESSION)))
    assert list(record)[:12] == ["session", "date", "cefr", "ielts", *SCORED]
    assert list(record.values())[:12] == [3, "2026-06-10", "B1+", 6.0, 51, 6, 6, 4, None, 6, 7, 8]
    assert session_from(record) == SESSION


@pytest.mark.parametrize("damage", [{"grammar": 11}, {"date": "soon"}, {"slips": 3}, {"native": [1]}, {"cefr": ""}])
def test_a_broken_record_is_refused(damage):
    with pytest.raises(ValueError):
        session_from(session_record(SESSION) | damage)
