import hashlib
import json
from datetime import date

import pytest

from coach.patterns.catalogue import known_patterns
from coach.transfer.format import Unreadable
from coach.transfer.formats.vocab_box.exam_tags import point_of
from tests.support.histories import zipped

ITEM = {"item": "phase out", "level": "B2", "box": 3, "added": "2027-02-20", "due": "2027-02-24"}
TAGS = {"category": "grammar", "subtype": "article", "point": "The before 'Internet'"}
ERROR = {"ts": "2027-02-20T19:05:12", **TAGS, "evidence": "on Internet", "item": 4, "session": "2027-02-20-pm"}
QUEUED = {**TAGS, "box": 3, "due": "2027-03-05", "added": ERROR["ts"], "occurrences": 2, "last_review": "2027-02-28"}
ROUND = {"ts": "2027-02-20T19:00:00", "exam": "toefl-ibt", "skill": "vocabulary-builder", "task_type": "spaced-review"}
ROUND |= {"level": "B2", "score": 3, "max": 5, "seconds": 210, "session": "2027-02-20-pm"}
ESSAY = {**ROUND, "ts": "2027-02-21T09:00:00", "skill": "writing-evaluator", "band_estimate": "6.0-6.5"}
ID = "g-article-" + hashlib.sha1(b"grammar|article|the before internet").hexdigest()[:6]


def log(*lines):
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def folder(**more):
    queue = json.dumps({"version": 2, "items": [QUEUED]})
    return {"vocab-box.json": json.dumps([ITEM]), "queue.json": queue, "attempts.jsonl": log(ROUND, ESSAY)} | more


async def test_the_whole_folder_comes_in_and_its_logs_go_out_as_they_came(store):
    files = folder(**{"errors.jsonl": log(ERROR), "profile.json": '{"exam": "toefl-ibt"}', "plan.md": "# Plan"})
    summary = await store.take_in(1, "a.zip", zipped(files))
    held, written = await store.held(1), (await store.export(1, "vocab-box")).files
    assert (summary.cards, summary.mistakes, summary.skipped) == (1, 1, ())
    assert [(one.exam, one.right, one.started_at.hour) for one in held.attempts] == [("toefl", 3, 11)]
    assert [(one.pattern, one.title, one.box, one.due) for one in held.mistakes] == [
        (ID, TAGS["point"], 3, date(2027, 3, 5))
    ]
    assert (written["attempts.jsonl"], written["errors.jsonl"]) == (files["attempts.jsonl"], files["errors.jsonl"])
    assert json.loads(written["vocab-box.json"]) == [ITEM]
    (queued,) = json.loads(written["queue.json"])["items"]
    assert (QUEUED | {"id": ID, "occurrences": 1}).items() <= queued.items()


async def test_the_queue_alone_gives_its_mistakes(store):
    await store.take_in(1, "a.zip", zipped(folder()))
    assert [(one.occurrences, one.box) for one in (await store.held(1)).mistakes] == [(2, 3)]


async def test_a_withdrawn_or_amended_mistake_does_not_count(store):
    lines = [ERROR | {"id": "e-1"}, {"ts": ERROR["ts"], "void": "e-1"}, ERROR | {"id": "e-2", "point": "wrong name"}]
    lines.append(ERROR | {"id": "e-3", "amends": "e-2", "point": "冠词的用法"})
    summary = await store.take_in(1, "a.zip", zipped(folder(**{"errors.jsonl": log(*lines)})))
    assert ([one.title for one in (await store.held(1)).mistakes], summary.skipped) == (["冠词的用法"], ())


async def test_a_box_as_older_releases_and_editors_leave_it(store):
    changes = [
        {"due": "2027/2/24", "box": "3"},
        {"due": "Feb 24, 2027"},
        {"due": "2027-02-23T23:00:00Z"},
        {"due": "retired", "box": 5},
        {"due": None, "box": None, "added": None},
        {"due": "02/03/2027"},
        {"box": 9},
    ]
    items = [ITEM | {"item": f"word {number}"} | change for number, change in enumerate(changes)]
    summary = await store.take_in(1, "box.json", json.dumps(items)[:-1] + ",\n]")
    dues = [card.progress.due for card in (await store.held(1)).cards]
    assert dues == [*[date(2027, 2, 24)] * 3, date(2027, 3, 31), None]
    assert [one.where for one in summary.skipped] == ["box.json 第 6 条", "box.json 第 7 条"]
    assert "分不清" in summary.skipped[0].why


async def test_a_tutors_students_are_not_mixed(store):
    students = {f"coach/learners/{name}/vocab-box.json": json.dumps([ITEM | {"item": name}]) for name in ("li", "wu")}
    with pytest.raises(Unreadable, match="li、wu"):
        await store.take_in(1, "a.zip", zipped(students))
    summary = await store.take_in(1, "a.zip", zipped(students | {"coach/vocab-box.json": json.dumps([ITEM])}))
    assert (summary.cards, len(summary.skipped)) == (1, 2)


def test_each_of_our_patterns_has_a_point_that_leads_back_to_it_or_its_twin():
    for pattern in known_patterns():
        point = point_of(pattern)
        assert len(point.point) >= 4 and point_of(point.pattern).id == point.id
