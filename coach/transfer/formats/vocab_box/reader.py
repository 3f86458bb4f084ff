"""Reading english-exam-coach's progress folder."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta

from coach.scheduling.schedulers.leitner import DAYS_BY_BOX
from coach.scheduling.study_day import DAY_STARTS_AT_HOUR, study_day
from coach.transfer.format import Files, Setting, Unreadable
from coach.transfer.formats.common import json_records
from coach.transfer.formats.common.json_records import Record, has_keys
from coach.transfer.formats.common.progress import Memory, progress_from
from coach.transfer.formats.common.values import BadValue, mapping, member, number, text
from coach.transfer.formats.vocab_box.exam_tags import Point
from coach.transfer.pipeline.merging import merged
from domain.bundle import Bundle, KeptRecord, Skipped
from domain.cards import Card, CardType, Item
from domain.levels import Cefr
from domain.mistakes import Evidence, Origin, Sighting
from domain.rounds import Attempt, RoundKind

ATTEMPT, ERROR = "vocab-box attempt", "vocab-box error"
SKILL = "vocabulary-builder"
EXAMS = {"ielts": "ielts-academic", "toefl": "toefl-ibt"}

_KINDS = {"vocab-box.json": "box", "attempts.jsonl": "attempts", "errors.jsonl": "errors", "queue.json": "queue"}
_STUDENT = re.compile(r"(?:^|/)learners/([^/]+)/")
_MOST_COUNTED, _MOST_OCCURRENCES, _LONGEST_TAG = 1_000_000, 20, 40
_LONGEST_PHRASE_WORDS = 5


def read(files: Files, setting: Setting) -> Bundle | None:
    folders: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for path, kind in _kinds(files):
        folders[path.rpartition("/")[0] + "/"].append((path, kind))
    students = {folder: found[1] for folder in folders if (found := _STUDENT.search(folder))}
    own = [folder for folder in folders if folder not in students] or list(folders)
    if len({students.get(folder) for folder in own}) > 1:
        names = "、".join(list(students.values())[:5])
        raise Unreadable(f"learners 里有几位学生的记录（{names}）：请只导入你自己的那个文件夹。")
    others = [Skipped(folder, "这是另一位学生的记录") for folder in folders if folder not in own]
    found_in = [_folder(files, folders[folder], setting) for folder in own]
    return merged([*found_in, Bundle(skipped=others)]) if folders else None


def _kinds(files: Files) -> Iterator[tuple[str, str]]:
    for path, opening in json_records.json_files(files):
        if kind := _KINDS.get(path.rpartition("/")[2].lower()):
            yield path, kind
        elif has_keys(opening, "item", "box") and not has_keys(opening, "point"):
            yield path, "box"
        elif has_keys(opening, "items", "subtype"):
            yield path, "queue"
        elif has_keys(opening, "ts", "subtype"):
            yield path, "errors"
        elif has_keys(opening, "ts", "task_type"):
            yield path, "attempts"


def _folder(files: Files, found: list[tuple[str, str]], setting: Setting) -> Bundle:
    reader = _Folder(setting)
    for path, kind in sorted(found, key=lambda one: one[1] == "queue"):  # the queue builds on the errors
        try:
            getattr(reader, f"read_{kind}")(path, files[path])
        except BadValue as error:
            reader.bundle.skipped.append(Skipped(path, str(error)))
    return reader.bundle


class _Folder:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._last_made: dict[str, datetime] = {}
        self._withdrawn: set[str] = set()
        self.bundle = Bundle()

    def read_box(self, path: str, content: bytes) -> None:
        listed = json_records.document(content)
        if isinstance(listed, dict):
            listed = next((value for value in listed.values() if isinstance(value, list)), [listed])
        self.bundle.cards += json_records.each(json_records.numbered(path, listed), self._card, self.bundle.skipped)

    def read_attempts(self, path: str, content: bytes) -> None:
        json_records.each(json_records.lines(path, content), self._add_attempt, self.bundle.skipped)

    def read_errors(self, path: str, content: bytes) -> None:
        placed = list(json_records.lines(path, content))
        cancelled = {text(mapping(line).get(key)) for _, line in placed for key in ("void", "amends")} - {""}
        self._withdrawn |= {_named(line).pattern for _, line in placed if text(mapping(line).get("id")) in cancelled}
        live = (
            (where, line)
            for where, line in placed
            if "void" not in mapping(line) and text(mapping(line).get("id")) not in cancelled
        )
        json_records.each(live, self._add_error, self.bundle.skipped)

    def read_queue(self, path: str, content: bytes) -> None:
        queue = json_records.document(content)
        items = queue.get("items") if isinstance(queue, dict) else queue
        json_records.each(json_records.numbered(path, items), self._add_queued, self.bundle.skipped)

    def _card(self, record: Record) -> Card:
        english, box = text(record.get("item")), _box(record)
        if not english:
            raise BadValue("缺少 item")
        is_retired = box == len(DAYS_BY_BOX) and not re.search(r"\d", text(record.get("due")))
        due = (
            self._setting.today + timedelta(DAYS_BY_BOX[-1])
            if is_retired
            else json_records.day(record, "due", self._setting)
        )
        item = Item(
            english,
            text(record.get("chinese") or record.get("meaning")),
            CardType.SENTENCE if len(english.split()) > _LONGEST_PHRASE_WORDS else CardType.WORD,
            level=member(Cefr, record.get("level")),
            example=text(record.get("example")),
        )
        progress = progress_from(Memory(due=due, box=box), self._setting)
        return Card(0, item, progress, json_records.day(record, "added", self._setting) or self._setting.today)

    def _add_attempt(self, record: Record) -> None:
        """Those of other skills are only kept."""
        at = json_records.moment(record, "ts", self._setting)
        if lacking := [key for key in ("exam", "skill", "task_type", "session") if not text(record.get(key))]:
            raise BadValue(f"缺少 {lacking[0]}")
        self.bundle.kept.append(KeptRecord(ATTEMPT, at, record))
        asked = number(record.get("max"), 1, _MOST_COUNTED)
        right = number(record.get("score"), 0, asked or 0)
        if text(record["skill"]) == SKILL and asked and right is not None:
            seconds = round(number(record.get("seconds"), 0, _MOST_COUNTED) or 0)
            exam = next((exam for exam in EXAMS if text(record["exam"]).startswith(exam)), None)
            level = member(Cefr, record.get("level"))
            self.bundle.attempts.append(Attempt(RoundKind.REVIEW, at, seconds, round(asked), round(right), level, exam))

    def _add_error(self, record: Record) -> None:
        at = json_records.moment(record, "ts", self._setting)
        self._add_mistake(_point(record), at, text(record.get("evidence")), text(record.get("fix")))
        self.bundle.kept.append(KeptRecord(ERROR, at, record))

    def _add_queued(self, record: Record) -> None:
        point, box, due = _point(record), _box(record), None
        if re.search(r"\d", text(record.get("due"))):
            due = json_records.day(record, "due", self._setting)
        if point.pattern not in self._last_made:  # the log is lost, so the queue's own count stands in
            if point.pattern in self._withdrawn or number(record.get("occurrences"), 0, 0) == 0:
                return
            first = json_records.moment(record, "added", self._setting)
            last = json_records.moment(record, "last_seen", self._setting) if record.get("last_seen") else first
            times = min(int(number(record.get("occurrences"), 1, _MOST_COUNTED) or 1), _MOST_OCCURRENCES)
            for at in [*[first] * (times - 1), last]:
                self._add_mistake(point, at)
        at = self._last_made[point.pattern]
        if reviewed := json_records.day(record, "last_review", self._setting):
            at = max(at, datetime.combine(reviewed, time(DAY_STARTS_AT_HOUR), self._setting.zone).astimezone(UTC))
        day = study_day(at, self._setting.learner.timezone)
        carried = Sighting(point.pattern, Evidence.CARRIED, Origin.IMPORT, day.isoformat(), at, day, box=box, due=due)
        self.bundle.sightings.append(carried)

    def _add_mistake(self, point: Point, at: datetime, wrong: str = "", right: str = "") -> None:
        day, pattern = study_day(at, self._setting.learner.timezone), point.pattern
        title = point.point if pattern == point.id else ""
        self._last_made[pattern] = max(at, self._last_made.get(pattern, at))
        self.bundle.sightings.append(
            Sighting(pattern, Evidence.MISTAKE, Origin.IMPORT, day.isoformat(), at, day, wrong, right, title=title)
        )


def _named(record: Record) -> Point:
    category, subtype = (text(record.get(key)).lower()[:_LONGEST_TAG] for key in ("category", "subtype"))
    return Point(category, subtype, text(record.get("point")))


def _point(record: Record) -> Point:
    if lacking := [key for key in ("category", "subtype", "point") if not text(record.get(key))]:
        raise BadValue(f"缺少 {lacking[0]}")
    return _named(record)


def _box(record: Record) -> int:
    box = number(record["box"], 1, len(DAYS_BY_BOX)) if record.get("box") is not None else 1
    if box is None:
        raise BadValue("box 应是 1 到 5")
    return int(box)
