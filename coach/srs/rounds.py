"""Rounds of review: /review, /review fast and /quiz. A step is one write, so a replay changes nothing."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import date
from random import Random

from coach.correction.gate import Gate
from coach.lexicon.lexicon import Lexicon
from coach.srs.asking import Asker, keep_open
from coach.srs.judging import Judgement, judge
from coach.srs.marking import mark, rating_for
from coach.srs.outcomes import (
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
from coach.srs.round_end import end_round, open_round
from coach.srs.schedulers import is_leech
from coach.srs.scheduling import Saved, begin_day, save_rerating, save_review
from coach.turn import Turn
from domain.cards import Rating
from domain.learner import Learner
from domain.questions import Mark, Result
from domain.rounds import OpenQuestion, Round, RoundKind, Scored, Slot
from store import card_search, cards, due_cards, learners, rounds
from store.database import Tx

DEFAULT_SIZE, LARGEST_SIZE = 12, 50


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
        """Asked for again, an open round goes on; a different one takes its place."""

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
                return Began(await keep_open(tx, learner, earlier, earlier.current, turn.now), due_count=0)
            rng = Random(f"{turn.key}:{turn.now}")
            if kind is RoundKind.QUIZ:
                slots = await self._asker.quiz_slots(tx, learner, today, rng)
            else:
                due = await due_cards.first(tx, learner.id, date.max if early else today, size or DEFAULT_SIZE, name)
                slots = [Slot(card.id) for card in due]
            if not slots:
                next_day = await due_cards.next_day(tx, learner.id, name)
                return NothingDue((next_day - today).days if next_day else None, name)
            if earlier:
                await end_round(tx, learner, earlier, turn.now)
            pending = () if kind is RoundKind.FAST else tuple(slots)
            round_ = Round(rng.getrandbits(40), kind, turn.now, turn.now, pending, len(pending), name)
            asked = await self._asker.ask_next(tx, learner, round_, turn.now)
            assert isinstance(asked, Asked)
            return Began(asked, await due_cards.count(tx, learner.id, today, name))

        return await turn.once("start round", Start, write)

    async def answer(self, turn: Turn, text: str) -> Step:
        if recalled := await turn.recall("round", Step):
            return recalled  # type: ignore[no-any-return]
        async with turn.read() as tx:
            round_ = await rounds.find_open(tx, turn.learner_id)
        if round_ is None or round_.current is None:
            return NoRound()
        press = Press(round_.id, round_.step)
        if round_.current.unrated_answer is None:
            judgement = await judge(turn, round_.current, text, self._lexicon, self._gate)
            return await self._at(turn, press, lambda table: self._take(table, judgement, text))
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
        """A button says how many hints to show, so that a double tap shows no more than one tap."""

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
        """太难了: this question is asked again in an easy format, and so are the rest."""

        async def act(table: _Table) -> Step:
            if table.round.kind is not RoundKind.REVIEW or table.current.unrated_answer is not None:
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

    async def _take(self, table: _Table, judgement: Judgement, answer: str) -> Step:
        found = judgement.mark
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
            card = await cards.find(tx, table.learner.id, slot.card_id) if slot.card_id else None
            saved = None
            if card and card.progress.review_count == current.review_count:
                format, pattern = current.question.format, feedback.mark.pattern
                saved = await save_review(tx, table.learner, card, now, rating, format, answer, pattern)
                feedback = replace(feedback, saved=saved, is_leech=is_leech(card.progress) and not rating.is_recalled)
            scored = Scored(
                current.item.english, current.item.level, rating, slot.card_id, saved.review_id if saved else None
            )
            round_ = _with_score(round_, scored)
        return Moved(feedback, await self._asker.ask_next(tx, table.learner, round_, now))


def _with_score(round_: Round, scored: Scored) -> Round:
    recalled = scored.rating.is_recalled
    streak = max(round_.streak, 0) + 1 if recalled else min(round_.streak, 0) - 1
    retry = () if recalled or round_.kind is RoundKind.QUIZ else (Slot(scored.card_id, is_retry=True),)
    return replace(round_, scored=(*round_.scored, scored), streak=streak, pending=(*round_.pending, *retry))


def _rerated(round_: Round, review_id: int, rating: Rating) -> Round:
    """The tally follows the new rating, and a card that was known after all does not come back."""
    known = [scored.card_id for scored in round_.scored if scored.review_id == review_id and rating.is_recalled]
    return replace(
        round_,
        scored=tuple(replace(s, rating=rating) if s.review_id == review_id else s for s in round_.scored),
        pending=tuple(slot for slot in round_.pending if not (slot.is_retry and slot.card_id in known)),
    )
