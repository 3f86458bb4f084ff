"""Reading a report into a session."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from coach.speaking.data_line import KEYS, Faulty, session_of
from coach.speaking.fixes import MARK, SPEAKER
from coach.speaking.layout import HEADINGS, PAIR, Line, Role, lines_of
from coach.speaking.slip_keys import guess_tag
from coach.text.dates import date_in
from domain.speaking import NATIVE, Slip, SpeakingSession, Tag

LONGEST_REPORT = 60_000  # characters; an hour's talk is about half of that
_MOST_SLIPS = 300
LONGEST_NOTE = 400
_LONGEST_RANGE = 20
_MOST_EXPRESSIONS = 10
_NUMBERED = re.compile(r"(?:^|\s)(?:\d[.)]|[•·])\s|(?:^|\n)- ")


class NoDataLine(Exception):
    pass


def read_report(text: str) -> SpeakingSession:
    """Of a clean text. Its slips have no patterns yet. Raises NoDataLine or Faulty."""
    if len(text) > LONGEST_REPORT:
        raise Faulty(f"报告太长了（超过 {LONGEST_REPORT} 个字符），请删掉一部分转写")
    lines = lines_of(text)
    sessions, faults = [], []
    for data in data_lines(lines):
        try:
            sessions.append(session_of(values_in(data)))
        except Faulty as fault:
            faults.append(fault)
    if real := [fault for fault in faults if not (fault.is_template and sessions)]:
        raise real[-1]
    if not sessions:
        raise NoDataLine
    if any(session != sessions[0] for session in sessions):
        raise Faulty("里面有两行不一样的数据行，不知道该用哪一行")
    return replace(with_text(sessions[0], lines), report=text)


def with_text(session: SpeakingSession, lines: Sequence[Line]) -> SpeakingSession:
    transcript = "\n".join(line.value for line in lines if line.role is Role.SAID)
    slips = _slips(lines, transcript)
    if not transcript and not slips:
        slips = _numbered([note for note in _items(lines, Role.TOP_MISTAKES) if guess_tag(note)])
    has_focus_line = any(line.role is Role.FOCUS_APPLIED for line in lines)
    return replace(
        session,
        transcript=transcript,
        slips=tuple(slips[:_MOST_SLIPS]),
        focus_applied=_value(lines, Role.FOCUS_APPLIED) if has_focus_line else None,
        expressions=tuple(_items(lines, Role.EXPRESSIONS)[:_MOST_EXPRESSIONS]),
        did_well=_value(lines, Role.DID_WELL),
        focus_next=_value(lines, Role.FOCUS_NEXT),
        topic=_value(lines, Role.TOPIC),
        coach_note=_value(lines, Role.COACH_NOTE),
    )


def split_reports(text: str) -> list[str]:
    """At each heading that follows a data line, as long as another data line is still to come."""
    lines = lines_of(text)
    last_data = max((index for index, line in enumerate(lines) if line.role is Role.DATA), default=0)
    parts: list[list[str]] = [[]]
    is_complete = False
    for index, line in enumerate(lines):
        if is_complete and line.role in HEADINGS and index < last_data:
            parts.append([])
            is_complete = False
        parts[-1].append(line.text)
        is_complete |= line.role is Role.DATA
    return ["\n".join(part).strip("\n") for part in parts]


def data_lines(lines: Sequence[Line]) -> list[str]:
    found: list[str] = []
    for line in lines:
        if line.role is Role.DATA and line.continues:
            found[-1] += f"|{line.value}" if PAIR.match(line.value.lstrip("-• ")) else line.value
        elif line.role is Role.DATA:
            found.append(line.value)
    return found


def values_in(data: str) -> dict[str, str]:
    values: dict[str, str] = {}
    for piece in data.split("|"):
        _, *parts = PAIR.split(piece)
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            key, value = name.lower(), text.strip(" ,;\"'").removesuffix(".") if text.strip(". ") else text.strip()
            if values.setdefault(key, value) != value:
                raise Faulty(f"{key} 出现了两次，值还不一样")
    return values


def heading_date(lines: Sequence[Line]) -> date | None:
    return next(filter(None, (date_in(line.value) for line in lines if line.role in HEADINGS)), None)


def prose_scores(text: str, today: date) -> SpeakingSession | None:
    """For a report with no data line, if its sentences give every value."""
    lines = lines_of(text)
    level = _value(lines, Role.LEVEL)
    values = {line.name: line.value for line in lines if line.role is Role.SCORE}
    values["date"] = (heading_date(lines) or today).isoformat()
    found = {
        "cefr": re.search(r"\b([ABC][12][+-]?)", level),
        "ielts": re.search(r"IELTS\D{0,20}(\d(?:\.\d)?)", level, re.IGNORECASE),
        NATIVE: re.match(r"(\d+|NA)\b", _value(lines, Role.NATIVE)),
    }
    values |= {key: match[1] for key, match in found.items() if match}
    try:
        return session_of({key: values.get(key, "") for key in KEYS})
    except Faulty:
        return None


def labels_in(text: str) -> list[str]:
    """Also those within a range: F1-F3."""
    if (span := re.fullmatch(r"([A-Z])(\d+) ?[–-] ?\1(\d+)", text)) and 0 < int(span[3]) - int(
        span[2]
    ) < _LONGEST_RANGE:
        return [f"{span[1]}{number}" for number in range(int(span[2]), int(span[3]) + 1)]
    return re.findall(r"[A-Z]\d+", text)


def free_label(tag: Tag, slips: Sequence[Slip]) -> str:
    return f"{tag}{1 + max((int(slip.label[1:]) for slip in slips if slip.tag is tag and slip.label), default=0)}"


def as_spoken(transcript: str) -> str:
    return transcript if not transcript or SPEAKER.match(transcript) else f"Me: {transcript}"


def _slips(lines: Sequence[Line], transcript: str) -> list[Slip]:
    notes: list[tuple[str, str]] = []
    for line in lines:
        if line.role is Role.FIX and line.continues:
            notes[-1] = notes[-1][0], f"{notes[-1][1]} {line.value}"
        elif line.role is Role.FIX:
            notes.append((line.name, line.value))
    slips = [
        Slip(Tag(label[0]), label, note[:LONGEST_NOTE].strip()) for names, note in notes for label in labels_in(names)
    ]
    # A tag that stands three times over one fix line is three occurrences.
    marked = Counter(label for mark in MARK.findall(transcript) for label in labels_in(mark))
    unexplained = marked - Counter(slip.label for slip in slips)
    by_label = {slip.label: slip for slip in slips}
    return slips + [by_label[label] for label in unexplained.elements() if label in by_label]


def _numbered(notes: Sequence[str]) -> list[Slip]:
    slips: list[Slip] = []
    for note in dict.fromkeys(notes):
        tag = guess_tag(note) or Tag.GRAMMAR
        slips.append(Slip(tag, free_label(tag, slips), note))
    return slips


def _value(lines: Sequence[Line], role: Role, joint: str = " ") -> str:
    return joint.join(line.value for line in lines if line.role is role).strip()


def _items(lines: Sequence[Line], role: Role) -> list[str]:
    text = _value(lines, role, "\n")
    items = _NUMBERED.split(text) if _NUMBERED.search(text) else re.split(r"[;\n]", text)
    return [" ".join(item.split())[:LONGEST_NOTE].strip(";, ") for item in items if re.search(r"[A-Za-z]{2}", item)]
