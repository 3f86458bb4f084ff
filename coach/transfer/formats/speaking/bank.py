"""Adds the rows of a mistakes.md to the imported sessions, since our mistake bank is derived from sessions alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from coach.speaking.fixes import fix_of
from coach.speaking.identity import words_of
from coach.speaking.ledger import TIMES_TO_PROMOTE, ledger_of
from coach.speaking.report import free_label
from coach.speaking.slip_keys import Keyer
from coach.transfer.formats.speaking.files import BankRow
from domain.bundle import Skipped
from domain.speaking import Slip, SpeakingSession, Tag


def carry_bank(sessions: dict[int, SpeakingSession], rows: Sequence[BankRow], skipped: list[Skipped]) -> None:
    """Add each row's example to the sessions that it names, where their transcripts show less than the row says."""
    streaks = {}
    for row in rows:
        span = [number for number in sessions if row.first_seen <= number <= row.last_seen]
        if not span:
            skipped.append(Skipped(row.where, f"找不到它所在的第 {row.first_seen} 到 {row.last_seen} 次练习"))
            continue
        slip = _slip_for(row, [sessions[number] for number in span])
        having = [number for number, session in sessions.items() if _times(session, slip)]
        lacking = [number for number in dict.fromkeys((span[-1], span[0], *span[::-1])) if number not in having]
        for number in lacking[: max(row.count - len(having), 0)]:
            sessions[number] = _with(sessions[number], slip)
            having.append(number)
        while row.count == len(having) == 1 and _times(sessions[having[0]], slip) < TIMES_TO_PROMOTE:
            sessions[having[0]] = _with(sessions[having[0]], slip)
        streaks[slip.pattern] = row.clean_streak
    _carry_streaks(sessions, streaks)


def _carry_streaks(sessions: dict[int, SpeakingSession], streaks: dict[str, int]) -> None:
    entries = ledger_of([replace(session, number=number) for number, session in sessions.items()]).entries
    for pattern, streak in streaks.items():
        if (entry := entries.get(pattern)) and entry.clean_streak < streak:
            for number in [number for number in sessions if number > entry.last_seen][:streak]:
                sessions[number] = replace(sessions[number], cleared=(*sessions[number].cleared, pattern))


def _slip_for(row: BankRow, sessions: Sequence[SpeakingSession]) -> Slip:
    """The row as a slip, under the pattern of the fix line that its example came from."""
    is_worded = row.tag not in (Tag.FLUENCY, Tag.PRONUNCIATION) and fix_of(row.example).right
    note = f"{row.example} ({row.name})" if is_worded else f"{row.name}: {row.example}"
    blank = replace(sessions[0], transcript="", slips=(Slip(row.tag, "", note.strip(": ") or row.key or "?"),))
    (own,) = Keyer(sessions).keyed(blank).slips
    made = [slip for session in sessions for slip in session.slips]
    if any(slip.pattern == row.key for slip in made):
        return next(slip for slip in made if slip.pattern == row.key)
    quoted = [slip for slip in made if slip.tag is row.tag and _is_quoted(slip, row.example)]
    if not quoted or any(slip.pattern == own.pattern for slip in made):
        return own
    commonest = Counter(slip.pattern for slip in quoted).most_common(1)[0][0]
    return next(slip for slip in quoted if slip.pattern == commonest)


def _is_quoted(slip: Slip, example: str) -> bool:
    fix, quoted = fix_of(slip.note), fix_of(example)
    pairs = ((fix.wrong, quoted.wrong), (fix.right, quoted.right))
    return bool(fix.right) and all(f" {words_of(part)} " in f" {words_of(whole)} " for part, whole in pairs)


def _times(session: SpeakingSession, slip: Slip) -> int:
    return sum(made.pattern == slip.pattern for made in session.slips)


def _with(session: SpeakingSession, slip: Slip) -> SpeakingSession:
    return replace(session, slips=(*session.slips, replace(slip, label=free_label(slip.tag, session.slips))))
