"""What a pasted text comes to, given the part that is held and the sessions so far. Nothing here is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from coach.speaking.data_line import Faulty, values_of
from coach.speaking.identity import fingerprint, is_same
from coach.speaking.layout import Role, lines_of
from coach.speaking.pasting import completes, join
from coach.speaking.report import LONGEST_REPORT, NoDataLine, read_report, split_reports
from coach.speaking.report_text import annotated, rewritten
from domain.speaking import SpeakingSession

HELD_FOR = timedelta(hours=2)
_COMPLETED_WITHIN = timedelta(minutes=10)
_MOST_AT_ONCE = 20


@dataclass(frozen=True)
class Whole:
    sessions: tuple[SpeakingSession, ...]  # one that has a number is a fuller copy of that stored session


@dataclass(frozen=True)
class Partial:
    draft: str


@dataclass(frozen=True)
class Refused:
    problems: tuple[str, ...]
    is_template: bool = False
    draft: str = ""  # kept, so that sending the right values is enough


def take_in(text: str, held: str | None, stored: Sequence[SpeakingSession], now: datetime) -> Whole | Partial | Refused:
    reports = split_reports(text)
    if len(reports) > _MOST_AT_ONCE:
        return Refused((f"一次最多贴 {_MOST_AT_ONCE} 份报告",))
    if len(reports) > 1:
        return _several(reports, stored)
    draft = join(held, text) if held else text
    try:
        return Whole((_placed(read_report(draft), stored),))
    except Faulty as fault:
        is_kept = not fault.is_template and len(draft) <= LONGEST_REPORT
        return Refused(fault.problems, fault.is_template, draft if is_kept else "")
    except NoDataLine:
        fuller = rest_of_last(draft, stored, now)
        return Whole((fuller,)) if fuller else Partial(draft)


def rest_of_last(part: str, stored: Sequence[SpeakingSession], now: datetime) -> SpeakingSession | None:
    """The last session with this part added, if its scores came just before the rest."""
    last = stored[-1] if stored else None
    if not (last and last.report and last.recorded_at and now - last.recorded_at <= _COMPLETED_WITHIN):
        return None
    if any(line.role is Role.DATA for line in lines_of(part)) or not completes(last.report, part):
        return None
    try:
        return _fuller(last, read_report(join(last.report, part)))
    except (Faulty, NoDataLine):
        return None


def _several(reports: Sequence[str], stored: Sequence[SpeakingSession]) -> Whole | Refused:
    """A copy of the whole conversation begins with our own template, which is passed over."""
    sessions, fault = [], Faulty()
    for index, report in enumerate(reports, start=1):
        try:
            sessions.append(_placed(read_report(report), stored))
        except Faulty as error:
            if not (fault := error).is_template:
                return Refused(tuple(f"第 {index} 份报告：{problem}" for problem in error.problems))
    return Whole(tuple(sessions)) if sessions else Refused(fault.problems, is_template=True)


def _placed(session: SpeakingSession, stored: Sequence[SpeakingSession]) -> SpeakingSession:
    twin = next((known for known in reversed(stored) if is_same(known, session)), None)
    if twin is None or twin.fingerprint == fingerprint(session) or len(annotated(session)) <= len(annotated(twin)):
        return session
    is_fuller = len(session.transcript) > len(twin.transcript) or len(session.slips) > len(twin.slips)
    return _fuller(twin, session) if is_fuller else session


def _fuller(stored: SpeakingSession, read: SpeakingSession) -> SpeakingSession:
    """The new text, under the stored scores, which may have been amended."""
    text = ("transcript", "slips", "focus_applied", "expressions", "did_well", "focus_next", "report")
    session = replace(stored, **{name: getattr(read, name) or getattr(stored, name) for name in text})
    session = replace(session, fingerprint=fingerprint(read))
    return session if values_of(read) == values_of(stored) else replace(session, report=rewritten(session))
