"""What the sessions, in their order, say of each pattern. All of it is derived, so an amendment just runs it again."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from coach.progress.activity import day_and_moment
from coach.progress.standing import CLEAN_SESSIONS_TO_RESOLVE
from coach.speaking.fixes import examples, fix_of
from domain.mistakes import Evidence, Origin, Sighting
from domain.speaking import MOCK_TOPIC, Slip, SpeakingSession, Tag

SESSIONS_TO_PROMOTE, TIMES_TO_PROMOTE = 2, 3
MOST_RETESTED = 8  # more words than this cannot be worked into one conversation
_NOT_APPLIED = re.compile(
    r"\W*(?:$|(?:none|no|n/?a|nothing)\W*$|none (?:was )?(?:given|supplied|provided)|no focus"
    r"|not (?:applied|given|used)|(?:i )?did(?: not|n't) (?:apply|use|get|receive)|无|没有|未)",
    re.IGNORECASE,
)
_HABIT = re.compile(r"\b(?:habit\w*|overus\w+|in general|throughout)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    pattern: str
    slip: Slip  # the latest
    is_lexical: bool
    sessions: int
    first_seen: int  # a session's number
    last_seen: int
    is_promoted: bool
    clean_streak: int = 0

    @property
    def is_resolved(self) -> bool:
        return self.clean_streak >= CLEAN_SESSIONS_TO_RESOLVE

    @property
    def is_active(self) -> bool:
        return self.is_promoted and not self.is_resolved


@dataclass
class Ledger:
    entries: dict[str, Entry] = field(default_factory=dict)

    @property
    def active(self) -> list[Entry]:
        """The most stubborn first."""
        found = (entry for entry in self.entries.values() if entry.is_active)
        return sorted(found, key=lambda entry: (-entry.sessions, -entry.last_seen))

    @property
    def retested(self) -> list[Entry]:
        """The words and phrases that the next focus asks for."""
        return [entry for entry in self.active if entry.is_lexical][:MOST_RETESTED]

    def take(self, session: SpeakingSession) -> list[str]:
        """Gives the patterns for which this was a clean session."""
        times = Counter(slip.pattern for slip in session.slips)
        tested = [entry for entry in self.active if not entry.is_lexical]
        tested += [] if ignored_focus(session) else self.retested
        if session.topic.startswith(MOCK_TOPIC):  # it asks for no word, and its transcript shows no filler or accent
            tested = [entry for entry in tested if entry.slip.tag is Tag.GRAMMAR]
        clear = {*session.cleared, *(entry.pattern for entry in tested if _has_evidence(session))}
        clean = [entry for entry in self.active if entry.pattern in clear and entry.pattern not in times]
        for entry in clean:
            self.entries[entry.pattern] = replace(entry, clean_streak=entry.clean_streak + 1)
        for pattern, slip in {slip.pattern: slip for slip in session.slips}.items():
            known = self.entries.get(pattern)
            count = known.sessions + 1 if known else 1
            self.entries[pattern] = Entry(
                pattern,
                slip,
                known.is_lexical if known else _is_lexical(slip),
                count,
                known.first_seen if known else session.number,
                session.number,
                count >= SESSIONS_TO_PROMOTE or times[pattern] >= TIMES_TO_PROMOTE,
            )
        return [entry.pattern for entry in clean]


def ledger_of(sessions: Sequence[SpeakingSession]) -> Ledger:
    ledger = Ledger()
    for session in sessions:
        ledger.take(session)
    return ledger


def ignored_focus(session: SpeakingSession) -> bool:
    return session.focus_applied is not None and bool(_NOT_APPLIED.match(session.focus_applied))


def sightings_of(sessions: Sequence[SpeakingSession], timezone: str) -> list[Sighting]:
    ledger, found, last = Ledger(), [], None
    for session in sessions:
        day, at = day_and_moment(session, timezone)
        last = at = max(at, last + timedelta(milliseconds=1)) if last else at
        seen = Sighting("", Evidence.MISTAKE, Origin.SPEAKING, f"s{session.number}", at, day)
        if session.topic.startswith(MOCK_TOPIC):  # our checker made its fixes, and may have left a fault
            seen = replace(seen, complete=None)
        for slip, (wrong, right) in zip(session.slips, examples(session.transcript, session.slips), strict=True):
            found.append(
                replace(seen, pattern=slip.pattern, wrong=wrong, right=right, reason=_reason(slip), title=slip.title)
            )
        found += [replace(seen, pattern=pattern, evidence=Evidence.CLEAN) for pattern in ledger.take(session)]
    return found


def _has_evidence(session: SpeakingSession) -> bool:
    """Scores alone do not show that a mistake was absent."""
    return bool(session.transcript or session.slips)


def _is_lexical(slip: Slip) -> bool:
    if slip.tag is Tag.UNNATURAL:
        fix = fix_of(slip.note)
        return bool(fix.right) and not _HABIT.search(fix.remark)
    return slip.tag is Tag.VOCABULARY


def _reason(slip: Slip) -> str:
    fix = fix_of(slip.note)
    if slip.reason or not fix.right or slip.tag in (Tag.FLUENCY, Tag.PRONUNCIATION):
        return slip.reason or slip.note
    return f"这里要说 {fix.right}，不说 {fix.wrong}" + (f"（{fix.remark}）" if fix.remark else "")
