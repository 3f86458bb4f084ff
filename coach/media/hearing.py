"""A learner's voice note: what it says, what it was meant for, and taking it back."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from coach.media.station import Announce
from coach.media.transcribing import Transcriber, Unheard
from coach.practice.triggers import match_trigger
from coach.review.round_end import open_round
from coach.review.taking_back import Answered, TakenBack, take_back
from coach.text.language import english_words
from coach.turn import Turn
from domain.voice import VoiceNote
from store import events, exchanges, learners, offers, voice
from store.database import Tx


class Fit(StrEnum):
    """How a transcript fits what the bot waits for by the time that it is ready."""

    FITS = "fits"
    CHAT = "chat"  # said before the bot began to wait for something
    LATE = "late"  # what it answered has passed


@dataclass(frozen=True)
class Waiting:
    """What the bot is waiting for."""

    question: tuple[int, int] | None  # the round and its step
    argument_for: str | None


@dataclass(frozen=True)
class Spoken:
    """What 听错了 takes back."""

    text: str
    message_id: int
    adds_cards: bool = False
    answer: Answered | None = None


@dataclass(frozen=True)
class Heard:
    text: str
    is_unsure: bool
    fit: Fit
    offer_id: int | None  # of a `Spoken`, if the words count for anything


@dataclass(frozen=True)
class Note:
    message_id: int
    is_own: bool
    fetch: Callable[[], Awaitable[bytes | None]]  # None if it is too big
    rejoin: Callable[[], Awaitable[None]]  # takes a place again among the learner's messages


async def note_waiting(turn: Turn) -> Waiting:
    """Ask before stepping aside: the learner may move on while the note is transcribed."""
    return await turn.once("waiting", Waiting, lambda tx: _waiting(tx, turn))


async def hear(
    turn: Turn, transcriber: Transcriber, note: Note, before: Waiting, announce: Announce
) -> Heard | Unheard:
    if recalled := await turn.recall("heard", Heard):
        await note.rejoin()
        return recalled  # type: ignore[no-any-return]
    async with transcriber.station.place(turn.learner_id):
        content = await note.fetch()
        transcript = Unheard.TOO_LONG if content is None else await transcriber.transcribe(content, announce)
        await note.rejoin()  # before the next note's turn, or that one could be answered first
    if isinstance(transcript, Unheard):
        return transcript
    # One word is a look-up or an answer, and the stop after it is Whisper's.
    text = transcript.text.rstrip(".!") if len(english_words(transcript.text)) == 1 else transcript.text

    async def write(tx: Tx) -> Heard:
        fit = _fit(before, await _waiting(tx, turn)) if note.is_own else Fit.FITS
        if not note.is_own or fit is Fit.LATE:
            return Heard(text, transcript.is_unsure, fit, None)
        if transcript.fluency:
            await voice.add(tx, turn.learner_id, VoiceNote(turn.now, transcript.fluency), note.message_id)
        trigger = match_trigger(text)
        spoken = Spoken(text, note.message_id, "add" in (before.argument_for, trigger and trigger.name))
        return Heard(text, transcript.is_unsure, fit, await offers.add(tx, turn.learner_id, spoken, turn.now))

    return await turn.once("heard", Heard, write)


async def answer_keeper(turn: Turn) -> Callable[[Tx, Answered], Awaitable[None]]:
    """Puts this turn's answer behind its 听错了."""
    heard: Heard = await turn.recall("heard", Heard)

    async def keep(tx: Tx, answer: Answered) -> None:
        if heard.offer_id and (spoken := await offers.find(tx, turn.learner_id, heard.offer_id, Spoken)):
            await offers.replace(tx, heard.offer_id, replace(spoken, answer=answer))

    return keep


async def forget(turn: Turn, spoken: Spoken) -> TakenBack | None:
    """Its pace, the chat's memory of it, and its mark if it was an answer. The gate retracts the rest, afterwards."""

    async def write(tx: Tx) -> TakenBack | None:
        await voice.remove(tx, turn.learner_id, spoken.message_id)
        if event := await events.latest_for_message(tx, turn.learner_id, spoken.message_id):
            await exchanges.remove_latest(tx, turn.learner_id, event.verdict.correction or event.verdict.text)
        return await take_back(tx, spoken.answer, turn.now) if spoken.answer else None

    return await turn.once("forget spoken", TakenBack | None, write)


async def _waiting(tx: Tx, turn: Turn) -> Waiting:
    learner = await learners.get(tx, turn.learner_id)
    round_ = await open_round(tx, learner, turn.now)
    return Waiting((round_.id, round_.step) if round_ and round_.current else None, learner.awaited_command)


def _fit(before: Waiting, now: Waiting) -> Fit:
    if now.question == before.question and now.argument_for in (None, before.argument_for):
        return Fit.FITS
    return Fit.LATE if before.question else Fit.CHAT
