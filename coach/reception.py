"""A learner's arrival, and the route of their message given what the bot is waiting for."""

from datetime import timedelta

from coach.reminders.preferences import note_presence
from coach.routing import Route, Situation, route
from coach.srs.round_end import open_round
from coach.turn import Turn
from domain.learner import Learner
from domain.questions import Format
from domain.rounds import OpenQuestion
from store import exchanges, learners
from store.database import Tx

_AWAIT_FOR = timedelta(minutes=10)
_QUESTION_STANDS_FOR = timedelta(minutes=30)


class Reception:
    def __init__(self, default_timezone: str) -> None:
        self._default_timezone = default_timezone

    async def welcome(self, turn: Turn) -> None:
        async with turn.read() as tx:
            is_known = await learners.find(tx, turn.learner_id)
        if is_known:
            await note_presence(turn)
            return
        async with turn.database.write() as tx:
            await learners.add_if_new(tx, Learner(turn.learner_id, turn.now, self._default_timezone))

    async def route(self, turn: Turn, text: str, *, forwarded: bool) -> Route:
        """The route is stored, because handling a message changes what the bot is waiting for."""

        async def decide(tx: Tx) -> Route:
            learner = await learners.get(tx, turn.learner_id)
            awaited = None
            if learner.awaited_since:
                awaited = learner.awaited_command if turn.now - learner.awaited_since < _AWAIT_FOR else None
                await learners.change(tx, learner.id, awaited_command=None, awaited_since=None)
            round_ = await open_round(tx, learner, turn.now)
            expected = _expected_answers(round_.current) if round_ and round_.current else None
            return route(text, Situation(awaited, expected, await _bot_asked(tx, turn)), forwarded=forwarded)

        return await turn.once("route", Route, decide)

    async def await_argument(self, turn: Turn, command: str | None) -> None:
        """Give the learner's next message to `command`; None calls that off."""
        await turn.change_learner(awaited_command=command, awaited_since=turn.now if command else None)


def _expected_answers(current: OpenQuestion) -> tuple[str, ...]:
    question = current.question
    glosses = current.item.chinese.split("；") if question.format is Format.TO_CHINESE else ()
    return (question.solution, *question.accepted, *question.options, *glosses)


async def _bot_asked(tx: Tx, turn: Turn) -> bool:
    last = await exchanges.last(tx, turn.learner_id)
    return last is not None and "?" in last[0].reply and turn.now - last[1] < _QUESTION_STANDS_FOR
