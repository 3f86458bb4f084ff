"""A learner's voice note: what it says, what it was meant for, and taking it back."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from coach.media.station import Announce
from coach.media.transcribing import Transcriber, Transcript, Unheard
from coach.practice.courtesy import bare
from coach.practice.triggers import match_trigger
from coach.review.round_end import IDLE_LIMIT, open_round
from coach.review.taking_back import Answered, TakenBack, take_back
from coach.text.language import english_words
from coach.turn import Turn
from domain.voice import VoiceNote
from store import events, exchanges, exercises, learners, offers, rounds, voice
from store.database import Tx


class Fit(StrEnum):
    """How a transcript fits what the bot waits for by the time that it is ready."""

    FITS = "fits"
    CHAT = "chat"  # said before the bot began to wait for something
    LATE = "late"  # what it answered has passed
    UNCONFIRMED = "unconfirmed"  # it counts for nothing until the learner says that it is right


@dataclass(frozen=True)
class Waiting:
    """What the bot is waiting for."""

    question: tuple[int, int] | None  # the round and its step
    argument_for: str | None
    is_in_exercise: bool = False


@dataclass(frozen=True)
class Transcribed:
    """What waits behind the question "is this what you said?"."""

    transcript: Transcript
    message_id: int
    before: Waiting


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
    offer_id: int | None  # of a `Spoken` if the words count, or of a `Transcribed` if they are unconfirmed
    unsure: tuple[str, ...] = ()
    message_id: int = 0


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
    if len(english_words(transcript.text)) == 1:  # a look-up or an answer, and the stop after it is Whisper's
        transcript = replace(transcript, text=transcript.text.rstrip(".!"))
    said = Transcribed(transcript, note.message_id, before)

    async def write(tx: Tx) -> Heard:
        if not note.is_own:
            return Heard(transcript.text, transcript.is_unsure, Fit.FITS, None)
        fit = _fit(before, await _waiting(tx, turn))
        if fit is not Fit.LATE and await _needs_confirming(tx, turn, transcript):
            return Heard(transcript.text, True, Fit.UNCONFIRMED, await offers.add(tx, turn.learner_id, said, turn.now))
        return await _accept(tx, turn, said, fit)

    return await turn.once("heard", Heard, write)


async def confirm(turn: Turn, offer_id: int) -> Heard | None:
    """The learner says that an unsure transcript is right. None for a second tap."""

    async def write(tx: Tx) -> Heard | None:
        said = await offers.find(tx, turn.learner_id, offer_id, Transcribed)
        if said is None:
            return None
        await offers.remove(tx, offer_id)
        return await _accept(tx, turn, said, _fit(said.before, await _waiting(tx, turn)))

    return await turn.once("heard", Heard | None, write)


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


async def _needs_confirming(tx: Tx, turn: Turn, transcript: Transcript) -> bool:
    """In a round one misheard word can fail a card, unless what was heard is the answer."""
    round_ = await rounds.find_open(tx, turn.learner_id)
    if round_ is None or round_.current is None:
        return transcript.is_unsure
    question = round_.current.question
    is_right = bare(transcript.text) in map(bare, (question.solution, *question.accepted))
    return (transcript.is_unsure or bool(transcript.unsure)) and not is_right


async def _accept(tx: Tx, turn: Turn, said: Transcribed, fit: Fit) -> Heard:
    transcript, offer_id = said.transcript, None
    if fit is not Fit.LATE:
        if transcript.fluency:
            await voice.add(tx, turn.learner_id, VoiceNote(turn.now, transcript.fluency), said.message_id)
        trigger = match_trigger(transcript.text)
        adds_cards = "add" in (said.before.argument_for, trigger and trigger.name)
        offer_id = await offers.add(tx, turn.learner_id, Spoken(transcript.text, said.message_id, adds_cards), turn.now)
    return Heard(transcript.text, False, fit, offer_id, transcript.unsure, said.message_id)


async def _waiting(tx: Tx, turn: Turn) -> Waiting:
    learner = await learners.get(tx, turn.learner_id)
    round_ = await open_round(tx, learner, turn.now)
    question = (round_.id, round_.step) if round_ and round_.current else None
    exercise = await exercises.in_front(tx, learner.id, turn.now - IDLE_LIMIT)
    return Waiting(question, learner.awaited_command, exercise is not None)


def _fit(before: Waiting, now: Waiting) -> Fit:
    is_same = (now.question, now.is_in_exercise) == (before.question, before.is_in_exercise)
    if is_same and now.argument_for in (None, before.argument_for):
        return Fit.FITS
    return Fit.LATE if before.question else Fit.CHAT
