"""Writing a session as a report, in the words that it came in as far as they still hold."""

import re
from collections.abc import Iterator

from coach.speaking.data_line import data_line, values_of
from coach.speaking.layout import HEADINGS, Line, Role, lines_of
from coach.speaking.report import as_spoken
from coach.text.dates import date_in
from domain.speaking import NATIVE, SpeakingSession

_ANNOTATED = (Role.SAID, Role.FIX)


def annotated(session: SpeakingSession) -> str:
    """The transcript and its fix lines."""
    fixes = "\n".join(f"  {slip.label}  {slip.note}" for slip in session.slips)
    return "\n\n".join(filter(None, (as_spoken(session.transcript), fixes)))


def rewritten(session: SpeakingSession) -> str:
    """A report that reads as this session."""
    lines = lines_of(session.report or _bare_report(session))
    if annotated(session) and not any(line.role in _ANNOTATED for line in lines):
        lines = [*lines_of(f"ANNOTATED TRANSCRIPT — {session.date}\n\nMe:\n"), *lines]
    if not any(line.role is Role.DATA for line in lines):
        lines += lines_of("\nDATA BLOCK\nv=2")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(_updated(lines, session))).strip("\n")


def _updated(lines: list[Line], session: SpeakingSession) -> Iterator[str]:
    values = values_of(session)
    blocks = {Role.SAID: annotated(session), Role.DATA: data_line(session)}
    for line in lines:
        if line.role in (*_ANNOTATED, Role.DATA):
            if block := blocks.pop(Role.DATA if line.role is Role.DATA else Role.SAID, None):
                yield block
        elif line.role in HEADINGS and date_in(line.value) not in (None, session.date):
            yield line.text.replace(line.value, values["date"])
        elif line.role is Role.SCORE:
            yield _swap(r"(?<=[:|])( *)(?:[\d.]+|N/?A)", values[line.name], line.text)
        elif line.role is Role.NATIVE:
            yield _swap(r"(?<=:)( *)(?:\d+|N/?A)", values[NATIVE], line.text)
        elif line.role is Role.LEVEL:
            text = _swap(r"(IELTS[^\d)]{0,20}?)(?:\d[\d.]*|NA)", values["ielts"], line.text)
            yield _swap(r"(CEFR )[ABC][12][+-]?(?=\s|$)", values["cefr"], text)
        else:
            yield line.text


def _swap(pattern: str, value: str, text: str) -> str:
    return re.sub(pattern, lambda match: match[1] + value, text, count=1, flags=re.IGNORECASE)


def _bare_report(session: SpeakingSession) -> str:
    """For a session that came as a row of scores."""
    expressions = " ".join(f"{index}) {text}" for index, text in enumerate(session.expressions, start=1))
    labelled = {
        "Focus applied": session.focus_applied,
        "Native expressions to start using": expressions,
        "Did well": session.did_well,
        "Focus next session": session.focus_next,
    }
    said = (f"{label}: {text}" for label, text in labelled.items() if text)
    return "\n".join([f"SESSION REPORT — {session.date}", "", *said])
