"""When two reports are the same session. Two sessions may share a date, and even every score."""

import hashlib

from coach.speaking.data_line import data_line
from coach.text.words import letter_runs
from domain.speaking import SpeakingSession

_DIGITS = 16


def words_of(text: str) -> str:
    return " ".join(letter_runs(text))


def fingerprint(session: SpeakingSession) -> str:
    return f"{_digest(data_line(session))}:{_digest(_said(session))}"


def score_keys(session: SpeakingSession) -> set[str]:
    """Two sessions can be the same only if they share one of these."""
    return {_digest(data_line(session)), session.fingerprint.partition(":")[0]} - {""}


def is_same(stored: SpeakingSession, new: SpeakingSession) -> bool:
    """Also when one of them holds only a part of the other's transcript."""
    if not score_keys(stored) & score_keys(new):
        return False
    if stored.fingerprint and stored.fingerprint in (new.fingerprint, fingerprint(new)):
        return True
    shorter, longer = sorted((_said(stored), _said(new)), key=len)
    return not shorter or f" {shorter} " in f" {longer} "


def _said(session: SpeakingSession) -> str:
    return words_of(session.transcript).removeprefix("me ")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_DIGITS]
