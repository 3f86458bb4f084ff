"""Save a marked answer, as a card's review or as the re-test of a mistake pattern."""

from dataclasses import replace
from datetime import datetime

from coach.patterns import describe
from coach.progress.retests import Mended, queue_from_answer, save_retest
from coach.review.outcomes import Feedback
from coach.scheduling.schedule import save_review
from coach.scheduling.schedulers import is_leech
from domain.cards import Rating
from domain.learner import Learner
from domain.rounds import Scored
from store import cards, mistakes
from store.database import Tx


async def save_answer(
    tx: Tx, learner: Learner, feedback: Feedback, rating: Rating, answer: str, now: datetime
) -> tuple[Feedback, Scored]:
    current = feedback.current
    if pattern := current.slot.pattern:
        mistake = await mistakes.find(tx, learner.id, pattern)
        if mistake:
            await save_retest(tx, learner, pattern, now, passed=rating.is_recalled)
        after = await mistakes.find(tx, learner.id, pattern)
        title = describe(pattern, mistake.title if mistake else "").title
        feedback = replace(feedback, resolved=title if after and after.is_resolved else None)
        return feedback, Scored(title, None, rating, None, None, pattern)
    card = await cards.find(tx, learner.id, current.slot.card_id) if current.slot.card_id else None
    review_id = None
    if card and card.progress.review_count == current.review_count:
        shown = feedback.mark.pattern
        saved = await save_review(tx, learner, card, now, rating, current.question.format, answer, shown)
        feedback = replace(feedback, saved=saved, is_leech=is_leech(card.progress) and not rating.is_recalled)
        review_id = saved.review_id
        if shown and not rating.is_recalled:
            await queue_from_answer(tx, learner, review_id, now, shown, answer, _mended(feedback))
    return feedback, Scored(current.item.english, current.item.level, rating, current.slot.card_id, review_id)


def _mended(feedback: Feedback) -> Mended:
    if verdict := feedback.correction:
        return Mended(verdict.correction or "", verdict.findings[0].reason, verdict.complete)
    return Mended(feedback.current.question.solution, feedback.mark.why.rstrip("。"))
