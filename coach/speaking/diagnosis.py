"""One session beside those before it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from coach.speaking.focus import Signal, signal_of
from coach.speaking.ledger import Entry, ignored_focus, ledger_of
from domain.speaking import DIMENSIONS, SCORED, SpeakingSession

TREND_EVERY = 5


@dataclass(frozen=True)
class Diagnosis:
    session: SpeakingSession
    moves: dict[str, tuple[int, int]]  # last time's score and this one's, where both were rated and they differ
    confirmed: tuple[Entry, ...]  # promoted, and made in this session; the most stubborn first
    reopened: frozenset[str]
    first_seen: tuple[Entry, ...]
    resolved: tuple[Entry, ...]  # by this session
    weakest: str | None
    strongest: str | None
    signal: Signal
    skipped_focus: bool

    @property
    def to_fix(self) -> Entry | None:
        return next(iter((*self.confirmed, *self.first_seen)), None)

    @property
    def offers_trend(self) -> bool:
        return self.session.number % TREND_EVERY == 0


def diagnose(sessions: Sequence[SpeakingSession]) -> Diagnosis:
    """Of the last of them."""
    *earlier, session = sessions
    ledger = ledger_of(earlier)
    were_resolved = frozenset(key for key, entry in ledger.entries.items() if entry.is_resolved)
    clean = ledger.take(session)
    made = [ledger.entries[key] for key, _ in Counter(slip.pattern for slip in session.slips).most_common()]
    pairs = ((key, earlier[-1].scores[key], session.scores[key]) for key in SCORED if earlier)
    rated = {name: score for name in DIMENSIONS if (score := session.scores[name]) is not None}
    return Diagnosis(
        session,
        moves={key: (old, new) for key, old, new in pairs if old is not None and new is not None and old != new},
        confirmed=tuple(sorted((entry for entry in made if entry.is_promoted), key=lambda entry: -entry.sessions)),
        reopened=were_resolved.intersection(entry.pattern for entry in made),
        first_seen=tuple(entry for entry in made if not entry.is_promoted),
        resolved=tuple(ledger.entries[key] for key in clean if ledger.entries[key].is_resolved),
        weakest=min(rated, key=rated.__getitem__, default=None),
        strongest=max(rated, key=rated.__getitem__, default=None),
        signal=signal_of(session),
        skipped_focus=bool(earlier) and ignored_focus(session),
    )
