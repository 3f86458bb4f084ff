"""What a passing message proves: that a due word is known, or that an old mistake was avoided."""

import re
from collections.abc import Collection, Sequence
from datetime import date

from rapidfuzz.distance import LCSseq

from coach.lexicon.locate import card_key, locate
from coach.patterns import describe, uses_phrase
from coach.progress import mistake_bank
from coach.scheduling.schedule import save_review
from coach.scheduling.study_day import study_day
from coach.text.words import lower_words
from domain.cards import Card, CardType, Rating
from domain.events import Event
from domain.findings import Verdict
from domain.learner import Learner
from domain.mistakes import Evidence, Mistake, Origin, Sighting
from domain.reviews import CHAT
from store import chat_reviews, due_cards, mistakes, sightings
from store.database import Tx

_FEWEST_WORDS = 4  # less is an answer or a list, and shows no use
_ECHO_SHARE = 0.8
_DUE_CARDS_SEARCHED = 30
_WORDINGS_SEARCHED, _EXAMPLES_OF_EACH = 8, 5


async def credit_right_use(
    tx: Tx, learner: Learner, event: Event, structures: Collection[str], prompts: Sequence[str]
) -> None:
    text = event.verdict.text
    if len(lower_words(text)) < _FEWEST_WORDS - 1 or any(is_echo(text, prompt) for prompt in prompts):
        return
    today = study_day(event.created_at, learner.timezone)
    for card in await _due_cards_near(tx, learner, event, today):
        if card.progress.last_reviewed != today and _is_own_use(card, event.verdict, prompts):
            await save_review(tx, learner, card, event.created_at, Rating.GOOD, CHAT, text)
    session = today.isoformat()
    if used := await _patterns_used(tx, learner, event.verdict, structures, prompts, today):
        seen = await sightings.in_sessions(tx, learner.id, used, [session])
        had = {pattern for pattern, evidence in seen if evidence == Evidence.CLEAN}
        clean = [
            Sighting(p, Evidence.CLEAN, Origin.CHAT, session, event.created_at, today, ref=event.id) for p in used - had
        ]
        await mistake_bank.record(tx, learner.id, clean)


def is_echo(text: str, prompt: str) -> bool:
    """Nearly all of the text's words stand in the prompt, in the same order."""
    words = lower_words(text)
    return LCSseq.similarity(words, lower_words(prompt)) >= _ECHO_SHARE * len(words)


async def _due_cards_near(tx: Tx, learner: Learner, event: Event, today: date) -> Collection[Card]:
    """The first that are due; and behind a longer queue, any that the message names outright."""
    first = await due_cards.first(tx, learner.id, today, _DUE_CARDS_SEARCHED)
    if len(first) < _DUE_CARDS_SEARCHED:
        return first
    keys = {card_key(word) for word in (*event.assessment.lemmas, *lower_words(event.verdict.text))}
    return {card.id: card for card in (*first, *await chat_reviews.due_among(tx, learner.id, today, keys))}.values()


def _is_own_use(card: Card, verdict: Verdict, prompts: Sequence[str]) -> bool:
    item, text = card.item, verdict.text
    spans = locate(item.english, text, strict=True)
    if not spans or any(locate(item.english, prompt) for prompt in prompts):
        return False
    if any(f.start < end and start < f.end for f in verdict.tolerated for start, end in spans):
        return False
    is_quoted = re.search(r"""["“「]$|\bword\s+$""", text[: spans[0][0]])
    is_name = text[spans[0][0]].isupper() and item.english.islower() and re.search(r"\w,? $", text[: spans[0][0]])
    is_copied = item.type is not CardType.SENTENCE and is_echo(text, item.example)
    return len(lower_words(text)) >= _FEWEST_WORDS and not (is_quoted or is_name or is_copied)


async def _patterns_used(
    tx: Tx, learner: Learner, verdict: Verdict, structures: Collection[str], prompts: Sequence[str], today: date
) -> set[str]:
    slips = {finding.pattern for finding in verdict.tolerated}
    open_ = [m for m in await mistakes.active(tx, learner.id) if m.last_seen < today and m.pattern not in slips]
    used = {mistake.pattern for mistake in open_ if mistake.pattern in structures}
    for mistake in _worded(open_)[:_WORDINGS_SEARCHED]:
        examples = await sightings.examples(tx, learner.id, mistake.pattern, _EXAMPLES_OF_EACH)
        if uses_phrase(mistake, examples, verdict.text) and not any(uses_phrase(mistake, examples, p) for p in prompts):
            used.add(mistake.pattern)
    return used


def _worded(open_: Sequence[Mistake]) -> list[Mistake]:
    worded = (mistake for mistake in open_ if not describe(mistake.pattern).is_structural)
    return sorted(worded, key=lambda mistake: mistake.last_seen, reverse=True)
