"""What a member's answers in a group add to their own record."""

from datetime import datetime
from statistics import mode

from coach.progress import mistake_bank
from coach.scheduling.schedule import save_review
from coach.scheduling.study_day import study_day
from domain.cards import Rating
from domain.groups import GroupRound, PollQuestion
from domain.mistakes import Evidence, Origin, Sighting
from domain.questions import Format
from domain.rounds import Attempt, RoundKind
from store import cards, group_votes, learners, mistakes, rounds
from store.database import Tx


async def record_answer(tx: Tx, learner_id: int, question: PollQuestion, chosen: int, now: datetime) -> None:
    learner = await learners.get(tx, learner_id)
    option, is_right = question.options[chosen], chosen == question.right
    card = await cards.find_by_key(tx, learner_id, question.card_key) if question.card_key else None
    if card and not card.suspended:
        await save_review(
            tx, learner, card, now, Rating.GOOD if is_right else Rating.FORGOT, Format.CHOICE, option.text
        )
    if question.pattern is None:
        return
    day = study_day(now, learner.timezone)
    when = (Origin.GROUP, day.isoformat(), now, day)
    if not is_right:
        missed = Sighting(question.pattern, Evidence.MISTAKE, *when, option.faulty, option.mended, option.reason)
        await mistake_bank.record(tx, learner_id, [missed])
    elif await mistakes.find(tx, learner_id, question.pattern):
        await mistake_bank.record(tx, learner_id, [Sighting(question.pattern, Evidence.PASSED, *when)])


async def log_attempts(tx: Tx, round_: GroupRound) -> None:
    """Only what a member answered counts. The daily question is too small to be an attempt."""
    if round_.is_daily:
        return
    levels = [question.level for question in round_.questions[: round_.asked] if question.level]
    level = mode(levels) if levels else None
    for tally in await group_votes.tallies_in_round(tx, round_.id):
        exam = (await learners.get(tx, tally.learner_id)).target_exam
        seconds = round((tally.last_at - round_.started_at).total_seconds())
        attempt = Attempt(RoundKind.GROUP, round_.started_at, seconds, tally.answered, tally.right, level, exam)
        await rounds.add_attempt(tx, tally.learner_id, attempt)
