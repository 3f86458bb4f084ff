"""Choosing a round's next question."""

from dataclasses import replace
from datetime import date, datetime
from random import Random

from coach.lexicon.lexicon import Lexicon
from coach.lexicon.locate import card_key
from coach.progress.retests import MOST_PLACES, due_slots, fresh_task
from coach.questions import make_question, recall_question
from coach.review.daily import on_open_sheets
from coach.review.outcomes import Asked, Summary
from coach.review.round_end import end_round
from coach.scheduling.study_day import study_day
from domain.cards import Card, CardType, Item
from domain.learner import Learner
from domain.levels import Cefr
from domain.questions import Format, Question
from domain.rounds import OpenQuestion, Round, RoundKind, Slot
from store import cards, due_cards, exercises, rounds
from store.database import Tx

QUIZ_SIZE = 3
_QUIZ_FORMATS = (Format.TO_ENGLISH, Format.BLANK, Format.FIX_ERROR)
_EASY_FORMATS = (Format.CHOICE, Format.TO_CHINESE)
_NEIGHBOURS = 12
_DUE_CARDS_CONSIDERED = 50
_FAST_RETRY_EVERY = 5
_FORMATS_REMEMBERED = 12


class Asker:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    async def ask_next(self, tx: Tx, learner: Learner, round_: Round, now: datetime) -> Asked | Summary:
        if round_.step == 0:
            await exercises.set_aside(tx, learner.id)
        while True:
            slot, round_ = await _next_slot(tx, learner, round_, study_day(now, learner.timezone))
            if slot is None:
                return await end_round(tx, learner, round_, now)
            card = await cards.find(tx, learner.id, slot.card_id) if slot.card_id else None
            if task := await self._task(tx, learner, round_, card, slot):
                break
            round_ = replace(round_, size=max(round_.size - (not slot.is_retry), 0))  # deleted or suspended meanwhile
        item, question = task
        current = OpenQuestion(slot, item, question, card.progress.review_count if card else 0)
        formats = (*round_.formats, question.format)[-_FORMATS_REMEMBERED:]
        return await keep_open(tx, learner, replace(round_, step=round_.step + 1, formats=formats), current, now)

    async def quiz_slots(self, tx: Tx, learner: Learner, now: datetime, rng: Random) -> list[Slot]:
        """Choose a quiz's items: due cards near the learner's level, then bank items at, above and below it.

        What /daily has just shown would prove nothing, and is left out.
        """
        rank, today = learner.level.rank, study_day(now, learner.timezone)
        shown = await on_open_sheets(tx, learner, now)
        due = await due_cards.first(tx, learner.id, today, _DUE_CARDS_CONSIDERED)
        due = [
            card for card in due if card.progress.last_reviewed != today and card_key(card.item.english) not in shown
        ]
        near = (card for card in due if card.item.chinese and abs((card.item.level or learner.level).rank - rank) <= 1)
        slots = [Slot(card.id) for card in near if card.item.type is not CardType.SENTENCE][:QUIZ_SIZE]
        bank = self._lexicon.bank.items
        taken = shown | await cards.keys_among(tx, learner.id, [card_key(item.english) for item in bank])
        chosen: list[Item] = []
        for offset in (0, 1, -1)[: QUIZ_SIZE - len(slots)]:
            level = max(Cefr.of_rank(rank + offset), Cefr.A2)
            at_level = [item for item in bank if item.level is level and item not in chosen]
            chosen.append(rng.choice([item for item in at_level if card_key(item.english) not in taken] or at_level))
        return [*slots, *(Slot(item=item) for item in sorted(chosen, key=lambda item: item.level or Cefr.A1))]

    async def _task(
        self, tx: Tx, learner: Learner, round_: Round, card: Card | None, slot: Slot
    ) -> tuple[Item, Question] | None:
        if slot.pattern:
            return await fresh_task(tx, learner, slot, self._lexicon, Random(f"{round_.id}:{round_.step}"))
        item = card.item if card and not card.suspended else slot.item
        return (item, await self._question(tx, learner, round_, item, card, slot)) if item else None

    async def review_slots(
        self, tx: Tx, learner: Learner, until: date, size: int, collection: str, *, with_patterns: bool
    ) -> list[Slot]:
        """Choose what a review asks. Mistake patterns come first, but leave most of a short round to the cards."""
        in_order = due_cards.first if until == date.max else due_cards.to_review  # early practice takes the soonest
        due = [Slot(card.id) for card in await in_order(tx, learner.id, until, size, collection)]
        places = min(MOST_PLACES, max(size // 2, size - len(due))) if with_patterns else 0
        patterns = await due_slots(tx, learner, until, places)
        return [*patterns, *due][:size]

    async def _question(
        self, tx: Tx, learner: Learner, round_: Round, item: Item, card: Card | None, slot: Slot
    ) -> Question:
        if round_.kind is RoundKind.FAST:
            return recall_question(item)
        neighbours = await cards.added_around(tx, learner.id, card.id, _NEIGHBOURS) if card else []
        allowed = _EASY_FORMATS if round_.is_eased else _QUIZ_FORMATS if round_.kind is RoundKind.QUIZ else None
        return make_question(
            item,
            card.progress.review_count if card and not slot.is_retry else 0,
            earlier=round_.formats,
            streak=round_.streak,
            neighbours=[neighbour.item for neighbour in neighbours],
            lexicon=self._lexicon,
            rng=Random(f"{round_.id}:{round_.step}"),
            allowed=allowed,
            by_ear=learner.reviews_by_ear and allowed is None,
        )


async def keep_open(tx: Tx, learner: Learner, round_: Round, current: OpenQuestion, now: datetime) -> Asked:
    await rounds.save_open(tx, learner.id, replace(round_, current=current, active_at=now))
    right = sum(scored.rating.is_recalled for scored in round_.scored)
    return Asked(round_.id, round_.step, round_.kind, len(round_.scored) + 1, round_.size, right, current)


async def _next_slot(tx: Tx, learner: Learner, round_: Round, today: date) -> tuple[Slot | None, Round]:
    """A fast round draws as it goes, and brings a miss back every few cards."""
    is_retry_turn = bool(round_.pending) and round_.step % _FAST_RETRY_EVERY == 0
    if round_.kind is RoundKind.FAST and not is_retry_turn:
        # Under Leitner a miss is due today again, but not in this round.
        missed = [scored.card_id for scored in round_.scored if scored.card_id and not scored.rating.is_recalled]
        if drawn := await due_cards.to_review(tx, learner.id, today, 1, round_.collection, but=missed):
            return Slot(drawn[0].id), round_
    return next(iter(round_.pending), None), replace(round_, pending=round_.pending[1:])
