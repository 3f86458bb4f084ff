"""Telling a report from chat, and putting its parts together in whatever order they come."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from coach.speaking.data_line import Faulty
from coach.speaking.fixes import ARROW, MARK
from coach.speaking.identity import words_of
from coach.speaking.layout import HEADINGS, PAIR, Line, Role, clean, lines_of
from coach.speaking.report import data_lines, heading_date, values_in
from coach.text.dates import date_in

# Every private message meets this, and nearly all chat stops here.
_HINT = re.compile(r"[=＝:：|]|[GVNFPＧＶＮＦＰ]\d|annotated\W+transcript|session\W+report|data\W+block", re.IGNORECASE)
_REPEATABLE = (Role.SAID, Role.FIX, Role.SCORE, Role.OTHER, Role.DATA, Role.DATA_LABEL)
_EVERYDAY = (Role.TOPIC, Role.SAID, Role.FIX, Role.OTHER, Role.DATA)  # chat can look like these
_SAME_PLACE = {Role.FIX: Role.SAID, Role.REPORT_HEADING: Role.FOCUS_APPLIED}
_ENOUGH = 3
_LONG_TURN = 200


class Likeness(Enum):
    NONE = auto()
    FRAGMENT = auto()  # a part of a report only if another part has just come
    PART = auto()
    SCORED = auto()  # it has a data line


def likeness(text: str) -> Likeness:
    if not _HINT.search(text):
        return Likeness.NONE
    lines = [line for line in lines_of(clean(text)) if not line.continues or line.role is Role.DATA]
    roles = Counter(line.role for line in lines)
    keys = {key.lower() for data in data_lines(lines) for key in PAIR.findall(data)}
    fixes = sum(line.role is Role.FIX and bool(ARROW.search(line.text) or "  " in line.text.strip()) for line in lines)
    labels = roles.keys() - {*_EVERYDAY, *HEADINGS}
    is_headed = any(_is_heading(line) for line in lines)
    is_tagged = any(line.role is Role.SAID and MARK.search(line.text) for line in lines)
    if len(keys) >= _ENOUGH:
        return Likeness.SCORED
    if is_headed or is_tagged or fixes > 1 or len(labels) > 1:
        return Likeness.PART
    is_long_turn = Role.SAID in roles and len(text) > _LONG_TURN
    return Likeness.FRAGMENT if keys or fixes or labels or is_long_turn else Likeness.NONE


def join(held: str, part: str) -> str:
    """`part` alone if it belongs to another report. New values for the data line take the place of the old."""
    old, new = lines_of(held), lines_of(part)
    if _has_data(old) and all(line.role in (Role.DATA, Role.DATA_LABEL, Role.OTHER) for line in new):
        return _with_data(old, new)
    if _clash(old, new):
        return part
    return held if f" {words_of(part)} " in f" {words_of(held)} " else _inserted(old, new)


def completes(report: str, part: str) -> bool:
    """Whether `part` is something that the stored report lacks, and not the start of the next one."""
    old, new = lines_of(report), lines_of(part)
    dates = {heading_date(old) or date_in(values_in(data_lines(old)[-1]).get("date", "")), heading_date(new)} - {None}
    return len(dates) < 2 and not _clash(old, new) and not _tags(old) & _tags(new) and join(report, part) != report


def _is_heading(line: Line) -> bool:
    """ "Session report: it went well" is chat."""
    is_shouted = re.search(r"ANNOTATED TRANSCRIPT|SESSION REPORT|DATA BLOCK", line.text)
    return line.role in (*HEADINGS, Role.DATA_LABEL) and bool(is_shouted or date_in(line.value))


def _has_data(lines: Sequence[Line]) -> bool:
    return any(line.role is Role.DATA for line in lines)


def _clash(old: Sequence[Line], new: Sequence[Line]) -> bool:
    def once(lines: Sequence[Line]) -> set[object]:
        return {line.name or line.role for line in lines if line.role not in _REPEATABLE and not line.continues}

    dates = {heading_date(old), heading_date(new)} - {None}
    return len(dates) > 1 or bool(once(old) & once(new)) or (_has_data(old) and _has_data(new))


def _tags(lines: Sequence[Line]) -> set[str]:
    marks = {f"[{mark}]" for line in lines if line.role is Role.SAID for mark in MARK.findall(line.text)}
    return marks | {line.name for line in lines if line.role is Role.FIX}


def _inserted(old: Sequence[Line], new: Sequence[Line]) -> str:
    def place(line: Line) -> int:
        return int(_SAME_PLACE.get(line.role, line.role).value)

    start = min((place(line) for line in new if line.role is not Role.OTHER), default=Role.OTHER.value)
    known = [(index, place(line)) for index, line in enumerate(old) if line.role is not Role.OTHER]
    at = next((index for index, rank in known if rank > start), len(old))
    ends_higher = max((place(line) for line in new if line.role is not Role.OTHER), default=0)
    if known and (known[0][1] > start or known[0][1] >= ends_higher < known[-1][1]):
        at = 0
    return "\n".join(line.text for line in (*old[:at], *new, *old[at:]))


def _with_data(old: Sequence[Line], new: Sequence[Line]) -> str:
    earlier = data_lines(old)[-1]
    # The rest of a line that was cut in two may begin within a key or a value.
    sent = data_lines([*lines_of("v=2"), *new] if not _has_data(new) else new)[-1]
    try:
        given = values_in(sent)
        kept = {} if len(given) > _ENOUGH and "date" in given else values_in(earlier)
        whole = kept | given if PAIR.match(sent.lstrip("| ")) or not kept else values_in(earlier + sent)
        sent = " | ".join(f"{key}={value}" for key, value in whole.items())
    except Faulty:
        pass  # a key that stands twice: reading the report will name it
    at = next(index for index, line in enumerate(old) if line.role is Role.DATA)
    rest = (line.text for line in old[at:] if line.role is not Role.DATA)
    return "\n".join([*(line.text for line in old[:at]), sent, *rest])
