"""A round of polls. All of its state is stored, so it goes on after a restart."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from weakref import WeakValueDictionary

from coach.groups.drawing import Drawer
from coach.groups.records import log_attempts, record_answer
from coach.groups.schedule import daily_slot, next_daily_at
from coach.lexicon.lexicon import Lexicon
from coach.turn import Turn
from domain.groups import Group, GroupRound, PollQuestion, SentPoll, Tally, Vote
from store import group_members, group_rounds, group_votes, groups
from store.database import Database, Tx

DEFAULT_SIZE, LARGEST_SIZE = 5, 20
DAILY_OPEN_HOURS = 12
_UNANSWERED_TO_END = 2  # questions in a row; a bot should not go on talking to an empty room
_RESUMED_WITHIN = timedelta(minutes=30)
_LAST_ANSWERS_ARRIVE = timedelta(seconds=2)
_RETRY_AFTER = timedelta(seconds=30)
_HARDEST_SHOWN = 3


@dataclass(frozen=True)
class Result:
    tallies: Sequence[Tally]
    hardest: Sequence[PollQuestion]


@dataclass(frozen=True)
class Step:
    """What a round is to do now: ask its next question, or else end with `result`."""

    group: Group
    round: GroupRound
    still_open: SentPoll | None  # to be closed first
    result: Result | None


class Quiz:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._moving: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def hold(self, round_id: int) -> asyncio.Lock:
        """Held from reading a step to noting it as done, so that the clock and a button cannot both take it."""
        return self._moving.setdefault(round_id, asyncio.Lock())

    def _drawer(self, group: Group, now: datetime) -> Drawer:
        return Drawer(self._lexicon, Random(f"{group.id}:{now}"))

    async def running(self, database: Database, group: Group) -> GroupRound | None:
        async with database.read() as tx:
            return await group_rounds.running(tx, group.id)

    async def start(self, turn: Turn, group: Group, thread_id: int | None, size: int) -> int | None:
        """The round's id, or None while another is running."""
        is_busy = await self.running(turn.database, group)
        questions = () if is_busy else await self._drawer(group, turn.now).draw(turn.database, group, size)

        async def write(tx: Tx) -> int | None:
            await groups.change(tx, group.id, id=group.id)  # on PostgreSQL, a second /quiz waits for this row
            if is_busy or await group_rounds.running(tx, group.id):
                return None
            round_ = GroupRound(group.id, thread_id, turn.now, questions, group.poll_seconds, turn.now)
            round_ = await group_rounds.add(tx, round_)
            await group_members.change(tx, group.id, turn.learner_id, started_round_id=round_.id)
            return round_.id

        return await turn.once("group quiz", int | None, write)

    async def start_dailies(self, database: Database, now: datetime) -> None:
        async with database.read() as tx:
            due = await groups.with_daily_due(tx, now)
        for group in due:
            slot = daily_slot(group, now)
            questions = await self._drawer(group, now).draw(database, group, 1) if slot else ()
            async with database.write() as tx:
                if await groups.find(tx, group.id) != group:  # changed meanwhile; the next tick looks again
                    continue
                await groups.change(
                    tx, group.id, daily_next_at=next_daily_at(group, now), daily_last_slot=slot or group.daily_last_slot
                )
                if questions:
                    seconds = 3600 * DAILY_OPEN_HOURS
                    daily = GroupRound(group.id, group.daily_thread_id, now, questions, seconds, now, is_daily=True)
                    await group_rounds.add(tx, daily)

    async def due(self, database: Database, now: datetime) -> list[int]:
        """But for those that are being moved on already."""
        async with database.read() as tx:
            return [round_id for round_id in await group_rounds.due(tx, now) if not self.hold(round_id).locked()]

    async def hurry(self, turn: Turn, round_id: int, *, after_question: int | None = None) -> bool:
        """On to the question after that one, or with none given, to the result. False if it has moved on."""

        async def write(tx: Tx) -> bool:
            round_ = await group_rounds.find(tx, round_id)
            if round_ is None or round_.next_at is None or after_question not in (None, round_.asked):
                return False
            is_stopped = round_.is_stopped or after_question is None
            await group_rounds.change(tx, round_id, next_at=turn.now, is_stopped=is_stopped)
            return True

        async with self.hold(round_id):
            return await turn.once("hurry", bool, write)

    async def step(self, database: Database, round_id: int, now: datetime) -> Step | None:
        async with database.read() as tx:
            round_ = await group_rounds.find(tx, round_id)
            group = await groups.find(tx, round_.group_id) if round_ else None
            if not (round_ and group and round_.next_at and round_.next_at <= now):
                return None
            last, votes = await group_rounds.last_poll(tx, round_id), await group_votes.in_round(tx, round_id)
            result = None
            if _is_over(round_, votes) or now - round_.next_at > _RESUMED_WITHIN:
                result = Result(await group_votes.tallies_in_round(tx, round_id), _hardest(round_, votes))
        return Step(group, round_, last if last and last.closes_at > now else None, result)

    async def note_asked(
        self, database: Database, round_: GroupRound, poll_id: str, message_id: int, now: datetime
    ) -> None:
        closes_at = now + timedelta(seconds=round_.seconds)
        async with database.write() as tx:
            await group_rounds.add_poll(tx, SentPoll(poll_id, round_.id, round_.asked, message_id, closes_at))
            await group_rounds.change(tx, round_.id, asked=round_.asked + 1, next_at=closes_at + _LAST_ANSWERS_ARRIVE)

    async def postpone(self, database: Database, round_: GroupRound, now: datetime) -> None:
        """Or give up, once it is far past the time at which the round should have ended."""
        if now - round_.started_at > timedelta(seconds=round_.seconds * len(round_.questions)) + _RESUMED_WITHIN:
            await self.end(database, round_)
            return
        async with database.write() as tx:
            await group_rounds.change(tx, round_.id, next_at=now + _RETRY_AFTER)

    async def end(self, database: Database, round_: GroupRound) -> None:
        async with database.write() as tx:
            await group_rounds.change(tx, round_.id, next_at=None)
            await log_attempts(tx, round_)

    async def group_of_poll(self, database: Database, poll_id: str) -> Group | None:
        if group := await _group_of_poll(database, poll_id):
            return group
        for moving in list(self._moving.values()):  # an answer can overtake Telegram's receipt for the poll
            async with moving:
                pass
        return await _group_of_poll(database, poll_id)

    async def answer(self, turn: Turn, poll_id: str, chosen: int) -> None:
        """A member's first answer to a poll is the one that counts, so a replay changes nothing."""
        async with turn.database.write() as tx:
            poll = await group_rounds.find_poll(tx, poll_id)
            round_ = await group_rounds.find(tx, poll.round_id) if poll else None
            if poll is None or round_ is None:
                return
            question = round_.questions[poll.number]
            is_option = 0 <= chosen < len(question.options)
            if is_option and await group_votes.add(tx, poll_id, turn.learner_id, chosen == question.right, turn.now):
                await record_answer(tx, turn.learner_id, question, chosen, turn.now)


async def _group_of_poll(database: Database, poll_id: str) -> Group | None:
    async with database.read() as tx:
        chat_id = await group_rounds.chat_of_poll(tx, poll_id)
        return await groups.of_chat(tx, chat_id) if chat_id else None


def _is_over(round_: GroupRound, votes: Sequence[Vote]) -> bool:
    unanswered = round_.asked - max((vote.number + 1 for vote in votes), default=0)
    return round_.is_stopped or round_.asked >= len(round_.questions) or unanswered >= _UNANSWERED_TO_END


def _hardest(round_: GroupRound, votes: Sequence[Vote]) -> list[PollQuestion]:
    misses = Counter(vote.number for vote in votes if not vote.is_right)
    return [round_.questions[number] for number, _ in misses.most_common(_HARDEST_SHOWN)]
