"""Run the rounds of /review, /review fast and /quiz. Each step is one write, so a replayed update changes nothing."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from coach.lexicon.lexicon import Lexicon
from coach.practice.gate import Gate
from coach.progress import mistake_bank
from coach.progress.retests import MOST_LISTED, active_slots, recurring_once_a_day
from coach.questions.marking import mark, rating_for
from coach.review.answer_log import save_answer
from coach.review.asking import Asker, keep_open
from coach.review.judging import Judgement, judge
from coach.review.outcomes import (
    Asked,
    Began,
    Feedback,
    Moved,
    NoRound,
    NothingDue,
    Start,
    Stayed,
    Step,
    Summary,
    UnknownCollection,
)
from coach.review.round_end import IDLE_LIMIT, end_round, open_round
from coach.review.taking_back import Answered, answered
from coach.scheduling.due import due_today
from coach.scheduling.schedule import Saved, begin_day, save_rerating
from coach.turn import Turn
from domain.cards import Rating
from domain.learner import Learner
from domain.mistakes import Origin
from domain.questions import Mark, Result
from domain.rounds import OpenQuestion, Round, RoundKind, Scored, Slot
from store import card_search, due_cards, learners, mistakes, rounds
from store.database import Tx

DEFAULT_SIZE, LARGEST_SIZE = 12, 50
_SENT_TWICE_WITHIN = timedelta(seconds=3)

Keeper = Callable[[Tx, Answered], Awaitable[None]]


@dataclass(frozen=True)
class Press:
    """The question that a button belongs to."""

    round_id: int
    step: int


@dataclass(frozen=True)
class _Table:
    """An open question, inside the write that deals with it."""

    tx: Tx
    turn: Turn
    learner: Learner
    round: Round
    current: OpenQuestion

    async def stay(self, why: str = "", **changes: object) -> Stayed:
        current = replace(self.current, **changes)  # type: ignore[arg-type]
        return Stayed(await keep_open(self.tx, self.learner, self.round, current, self.turn.now), why)


class Rounds:
    def __init__(self, lexicon: Lexicon, gate: Gate) -> None:
        self._lexicon = lexicon
        self._gate = gate
        self._asker = Asker(lexicon)

    async def start(
        self, turn: Turn, kind: RoundKind, size: int | None = None, collection: str = "", *, early: bool = False
    ) -> Start:
        """Start a round. If the same one is already open it goes on; a different one is replaced."""

        async def write(tx: Tx) -> Start:
            learner = await learners.get(tx, turn.learner_id)
            today = await begin_day(tx, learner, turn.now)
            known = await card_search.collections(tx, learner.id) if collection else []
            name = next(
                (name for name in (collection, *known) if name in known and name.lower() == collection.lower()), ""
            )
            if collection and not name:
                return UnknownCollection(tuple(known))
            earlier = await open_round(tx, learner, turn.now)
            if earlier and earlier.current and (earlier.kind, earlier.collection, size) == (kind, name, None):
                return Began(await keep_open(tx, learner, earlier, earlier.current, turn.now))
            is_general = kind is RoundKind.REVIEW and not name
            rng = Random(f"{turn.key}:{turn.now}")
            if kind is RoundKind.QUIZ:
                slots = await self._asker.quiz_slots(tx, learner, turn.now, rng)
            elif kind is RoundKind.MISTAKES:
                slots = await active_slots(tx, learner, MOST_LISTED)
            else:
                until = date.max if early else today
                slots = await self._asker.review_slots(
                    tx, learner, until, size or DEFAULT_SIZE, name, with_patterns=is_general
                )
            recurring = await recurring_once_a_day(tx, learner, today) if is_general else ()
            if not slots:
                return NothingDue(await _days_to_next(tx, learner, today, name), name, recurring)
            if earlier:
                await end_round(tx, learner, earlier, turn.now)
            pending = () if kind is RoundKind.FAST else tuple(slots)
            round_ = Round(rng.getrandbits(40), kind, turn.now, turn.now, pending, len(pending), name)
            asked = await self._asker.ask_next(tx, learner, round_, turn.now)
            assert isinstance(asked, Asked)
            return Began(asked, await due_today(tx, learner, today, name), recurring)

        await self._gate.judge_stored(turn)
        return await turn.once("start round", Start, write)

    async def is_open(self, turn: Turn) -> bool:
        async with turn.read() as tx:
            round_ = await rounds.find_open(tx, turn.learner_id)
        return round_ is not None and turn.now - round_.active_at < IDLE_LIMIT

    async def answer(self, turn: Turn, text: str, keep: Keeper | None = None) -> Step:
        """Take the learner's answer to the open question. `keep` is given what is needed to undo it."""
        if recalled := await turn.recall("round", Step):
            return recalled  # type: ignore[no-any-return]
        async with turn.read() as tx:
            round_ = await rounds.find_open(tx, turn.learner_id)
        if round_ is None or round_.current is None:
            return NoRound()
        press = Press(round_.id, round_.step)
        if round_.current.unrated_answer is None:
            judgement = await judge(turn, round_.current, text, self._lexicon, self._gate)

            async def act(table: _Table) -> Step:
                step = await self._take(table, judgement, text)
                if keep:
                    await keep(table.tx, answered(step, table.learner, table.round, turn.now))
                return step

            return await self._at(turn, press, act)
        if text.isdecimal() and int(text) in list(Rating):
            return await self.rate(turn, press, Rating(int(text)))
        return await self._at(turn, press, lambda table: table.stay("先给这一题打个分，或发 /stop 结束。"))

    async def choose(self, turn: Turn, press: Press, option: int) -> Step:
        async def act(table: _Table) -> Step:
            question = table.current.question
            if option >= len(question.options) or table.current.unrated_answer is not None:
                return NoRound()
            chosen = question.options[option]
            return await self._take(table, Judgement(mark(question, table.current.item, chosen, self._lexicon)), chosen)

        return await self._at(turn, press, act)

    async def hint(self, turn: Turn, press: Press | None, count: int | None = None) -> Step:
        """Show the next hint. A button gives `count`, how many to show, so that a double tap shows no more than one."""

        def act(table: _Table) -> Awaitable[Step]:
            shown = table.current.hints_shown
            return table.stay(hints_shown=min(max(count or shown + 1, shown), len(table.current.question.hints)))

        return await self._at(turn, press, act)

    async def reveal(self, turn: Turn, press: Press) -> Step:
        return await self._at(turn, press, lambda table: table.stay(unrated_answer=table.current.unrated_answer or ""))

    async def give_up(self, turn: Turn, press: Press | None) -> Step:
        def act(table: _Table) -> Awaitable[Step]:
            return self._settle(table, Feedback(table.current, Mark(Result.WRONG), gave_up=True), Rating.FORGOT, "")

        return await self._at(turn, press, act)

    async def rate(self, turn: Turn, press: Press, rating: Rating) -> Step:
        def act(table: _Table) -> Awaitable[Step]:
            feedback = Feedback(table.current, Mark(Result.SELF_RATE))
            return self._settle(table, feedback, rating, table.current.unrated_answer or "")

        return await self._at(turn, press, act)

    async def ease(self, turn: Turn) -> Step:
        """Ask this question again in an easy format, and the rest of the round too (太难了)."""

        async def act(table: _Table) -> Step:
            if (
                table.round.kind is not RoundKind.REVIEW
                or table.current.slot.pattern
                or table.current.unrated_answer is not None
            ):
                return await table.stay("不会也没关系，照实答就好；想停下就发 /stop。")
            eased = replace(table.round, is_eased=True, pending=(table.current.slot, *table.round.pending))
            return Moved(None, await self._asker.ask_next(table.tx, table.learner, eased, turn.now))

        return await self._at(turn, None, act)

    async def stop(self, turn: Turn, press: Press | None = None) -> Summary | None:
        async def act(table: _Table) -> Step:
            return Moved(None, await end_round(table.tx, table.learner, table.round, turn.now))

        step = await self._at(turn, press, act)
        return step.next if isinstance(step, Moved) and isinstance(step.next, Summary) else None

    async def rerate(self, turn: Turn, review_id: int, rating: Rating) -> Saved | None:
        async def write(tx: Tx) -> Saved | None:
            saved = await save_rerating(tx, await learners.get(tx, turn.learner_id), review_id, rating, turn.now)
            if saved and rating.is_recalled:
                await mistake_bank.withdraw(tx, turn.learner_id, Origin.REVIEW, review_id)
            if saved and (round_ := await rounds.find_open(tx, turn.learner_id)):
                await rounds.save_open(tx, turn.learner_id, _rerated(round_, review_id, rating))
            return saved

        return await turn.once("rerate", Saved | None, write)

    async def _at(self, turn: Turn, press: Press | None, act: Callable[[_Table], Awaitable[Step]]) -> Step:
        async def write(tx: Tx) -> Step:
            learner = await learners.get(tx, turn.learner_id)
            round_ = await open_round(tx, learner, turn.now)
            if round_ is None or round_.current is None or press not in (None, Press(round_.id, round_.step)):
                return NoRound()
            return await act(_Table(tx, turn, learner, round_, round_.current))

        return await turn.once("round", Step, write)

    async def _take(self, table: _Table, judgement: Judgement, answer: str) -> Moved | Stayed:
        found, round_ = judgement.mark, table.round
        is_echo = answer == round_.last_right_answer and table.turn.now - round_.active_at < _SENT_TWICE_WITHIN
        if is_echo and found.result is not Result.RIGHT and answer not in table.current.question.options:
            return await table.stay("上一题的答案发了两遍，这一遍不算。")
        if found.result is Result.TRY_AGAIN:
            return await table.stay(found.why, tries=table.current.tries + 1)
        if found.result is Result.SELF_RATE:
            return await table.stay(found.why, unrated_answer=answer)
        rating = rating_for(found.result, hinted=table.current.hints_shown > 0)
        return await self._settle(
            table, Feedback(table.current, found, correction=judgement.correction), rating, answer
        )

    async def _settle(self, table: _Table, feedback: Feedback, rating: Rating, answer: str) -> Moved:
        tx, now, current, round_ = table.tx, table.turn.now, table.current, table.round
        slot = current.slot
        if not slot.is_retry:
            feedback, scored = await save_answer(tx, table.learner, feedback, rating, answer, now)
            round_ = _with_score(round_, slot, scored)
        round_ = replace(round_, last_right_answer=answer if rating.is_recalled and len(answer) > 1 else "")
        return Moved(feedback, await self._asker.ask_next(tx, table.learner, round_, now))


async def _days_to_next(tx: Tx, learner: Learner, today: date, collection: str) -> int | None:
    days = [await due_cards.next_day(tx, learner.id, collection)]
    days += [] if collection else [mistake.due for mistake in await mistakes.due(tx, learner.id, date.max, None)]
    if not collection and await due_cards.waiting(tx, learner.id, 1):
        days.append(today + timedelta(1))
    return min(((day - today).days for day in days if day), default=None)


def _with_score(round_: Round, slot: Slot, scored: Scored) -> Round:
    recalled = scored.rating.is_recalled
    streak = max(round_.streak, 0) + 1 if recalled else min(round_.streak, 0) - 1
    retry = () if recalled or round_.kind is RoundKind.QUIZ else (replace(slot, is_retry=True),)
    return replace(round_, scored=(*round_.scored, scored), streak=streak, pending=(*round_.pending, *retry))


def _rerated(round_: Round, review_id: int, rating: Rating) -> Round:
    """The tally follows the new rating, and a card that was known after all does not come back."""
    known = [scored.card_id for scored in round_.scored if scored.review_id == review_id and rating.is_recalled]
    return replace(
        round_,
        scored=tuple(replace(s, rating=rating) if s.review_id == review_id else s for s in round_.scored),
        pending=tuple(slot for slot in round_.pending if not (slot.is_retry and slot.card_id in known)),
    )
