"""A learner's arrival, and what their message or tap means given what the bot is waiting for."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

from coach.practice.routing import Figure, Practice, Route, Situation, TypingWanted, may_answer_a_correction, route
from coach.practice.triggers import LOOK_UP, SAY, Command
from coach.reminders.preferences import note_presence
from coach.review.round_end import IDLE_LIMIT, open_round
from coach.turn import Turn
from domain.events import Event
from domain.learner import Learner
from domain.questions import Format
from store import events, exchanges, exercises, learners, rounds
from store.database import Tx

_AWAIT_FOR, _AWAIT_ESSAY_FOR = timedelta(minutes=10), timedelta(hours=1)
_QUESTION_STANDS_FOR = timedelta(minutes=30)
_DOUBLE_TAP_WITHIN = timedelta(seconds=20)  # the first tap may have waited for the endpoint
# One uncommon word cannot answer a yes-or-no question.
_OPEN_QUESTION = re.compile(
    r"\b(?:what|which|where|who|when|why|how|or|any\w*|tell me)\b[^.!?]{0,200}\?", re.IGNORECASE
)


class Reception:
    def __init__(self, default_timezone: str) -> None:
        self._default_timezone = default_timezone

    async def welcome(self, turn: Turn) -> None:
        async with turn.read() as tx:
            is_known = await learners.find(tx, turn.learner_id)
        if is_known:
            await note_presence(turn)
            return
        async with turn.database.write(synced=False) as tx:
            await learners.add_if_new(tx, Learner(turn.learner_id, turn.now, self._default_timezone))

    async def route(self, turn: Turn, text: str, sent_at: datetime, *, forwarded: bool, spoken: bool) -> Route:
        """The route is stored, because handling a message changes what the bot is waiting for."""

        async def decide(tx: Tx) -> Route:
            learner = await learners.get(tx, turn.learner_id)
            patience = _AWAIT_ESSAY_FOR if learner.awaited_command == "essay" else _AWAIT_FOR
            is_awaited = learner.awaited_since and turn.now - learner.awaited_since < patience
            corrected = await _open_correction(tx, learner, turn.now) if may_answer_a_correction(text) else None
            situation = Situation(
                learner.awaited_command if is_awaited else None,
                await _expected_answers(tx, learner, sent_at, turn.now),
                await _bot_asked(tx, learner, turn.now),
                corrected.id if corrected else None,
                f"{corrected.verdict.text}\n{corrected.verdict.correction}" if corrected else "",
            )
            found = route(text, situation, forwarded=forwarded, spoken=spoken)
            is_look_up = isinstance(found, Command) and found.name in ("add", SAY, LOOK_UP)
            if isinstance(found, TypingWanted) or (is_look_up and situation.awaited_command == "essay"):
                return found
            digressed_at = learner.digressed_at if isinstance(found, Practice | Figure) else turn.now
            await _note(tx, learner, last_tap=None, digressed_at=digressed_at)
            return found

        return await turn.once("route", Route, decide, synced=False)

    async def is_double_tap(self, turn: Turn, tap: str) -> bool:
        """`tap` names the message and its button. Any other tap calls off the wait for an argument."""

        async def decide(tx: Tx) -> bool:
            learner = await learners.get(tx, turn.learner_id)
            if learner.last_tap == tap and learner.last_tap_at and turn.now - learner.last_tap_at < _DOUBLE_TAP_WITHIN:
                return True
            await _note(tx, learner, last_tap=tap, last_tap_at=turn.now)
            return False

        return await turn.once("tap", bool, decide)

    async def await_argument(self, turn: Turn, command: str) -> None:
        """Give the learner's next message to `command`."""
        await turn.change_learner(awaited_command=command, awaited_since=turn.now)

    async def stop_awaiting(self, turn: Turn) -> None:
        await turn.change_learner(awaited_command=None, awaited_since=None, digressed_at=turn.now)

    async def invite_edit(self, turn: Turn, message_id: int) -> None:
        """This message came to nothing, so an edit of it counts as a new one."""
        await turn.change_learner(editable_message_id=message_id)

    async def takes_edit_as_new(self, turn: Turn, message_id: int) -> bool:
        async def decide(tx: Tx) -> bool:
            is_invited = (await learners.get(tx, turn.learner_id)).editable_message_id == message_id
            if is_invited:
                await learners.change(tx, turn.learner_id, editable_message_id=None)
            return is_invited

        return await turn.once("edit", bool, decide)


async def _note(tx: Tx, learner: Learner, **fields: object) -> None:
    fields |= {"awaited_command": None, "awaited_since": None}
    if any(getattr(learner, name) != value for name, value in fields.items()):
        await learners.change(tx, learner.id, **fields)


async def _expected_answers(tx: Tx, learner: Learner, sent_at: datetime, now: datetime) -> tuple[str, ...] | None:
    """An answer sent in time still counts if the bot was down meanwhile. An exercise takes answers as a round does."""
    if await exercises.in_front(tx, learner.id, min(sent_at, now) - IDLE_LIMIT):
        return ()
    round_ = await rounds.find_open(tx, learner.id)
    if round_ and round_.active_at <= sent_at < now and (round_ := await open_round(tx, learner, sent_at)):
        await rounds.save_open(tx, learner.id, replace(round_, active_at=now))
    round_ = await open_round(tx, learner, now) if round_ else None
    if round_ is None or round_.current is None:
        return None
    question = round_.current.question
    glosses = round_.current.item.chinese.split("；") if question.format is Format.TO_CHINESE else ()
    return (question.solution, *question.accepted, *question.options, *glosses)


async def _open_correction(tx: Tx, learner: Learner, now: datetime) -> Event | None:
    for event in await events.recent(tx, learner.id, 1):
        if event.verdict.is_mistaken and now - event.created_at < _QUESTION_STANDS_FOR:
            return None if await events.is_followed_up(tx, event.id) else event
    return None


async def _bot_asked(tx: Tx, learner: Learner, now: datetime) -> bool:
    last = await exchanges.last(tx, learner.id)
    if last is None:
        return False
    exchange, said_at = last
    stands = now - said_at < _QUESTION_STANDS_FOR and (learner.digressed_at or said_at) <= said_at
    return stands and bool(_OPEN_QUESTION.search(exchange.reply))
