"""Counts what an import would add, or has added."""

from collections import Counter
from dataclasses import dataclass

from coach.transfer.formats.common.plain_english import is_garbled
from coach.transfer.pipeline.planning import Plan
from domain.bundle import Skipped
from domain.cards import Card, Item
from domain.mistakes import Evidence

_SAMPLES, _DECKS = 5, 3


@dataclass(frozen=True)
class Summary:
    formats: tuple[str, ...]
    cards: int
    reviews: int
    events: int
    sessions: int
    mistakes: int  # patterns: before the import those that it touches, afterwards those that are new to the bank
    rounds: int  # attempts and checkpoints
    had: int  # cards that the learner has already
    updated: int  # those of them that gain something
    waiting: int  # new cards that wait their turn
    suspended: int
    without_meaning: int
    restores_settings: bool
    has_more: bool  # something that is not counted here
    decks: tuple[str, ...]
    samples: tuple[Item, ...]
    skipped: tuple[Skipped, ...]
    garbled: int = 0  # new cards that a backup brings back as an earlier release stored them

    @property
    def changes_anything(self) -> bool:
        counts = (self.cards, self.reviews, self.events, self.sessions, self.mistakes, self.rounds, self.updated)
        return any(counts) or self.restores_settings or self.has_more


def summary_of(plan: Plan) -> Summary:
    new, rest = list(plan.cards.new.values()), plan.rest
    changed = {card.id for card in (*plan.cards.completed, *plan.cards.advanced)}
    changed |= {plan.footing.card_ids.get(plan.cards.keys[card_id], 0) for card_id, _ in plan.cards.tags} - {0}
    patterns = {sighting.pattern for sighting in rest.sightings if sighting.evidence is Evidence.MISTAKE}
    patterns |= {one.pattern for event in rest.events if event.first_attempt for one in event.verdict.findings}
    patterns |= {slip.pattern for session in rest.sessions for slip in session.slips}
    return Summary(
        formats=tuple(rest.formats),
        cards=len(new),
        reviews=len(plan.cards.reviews),
        events=len(rest.events),
        sessions=len(rest.sessions),
        mistakes=len(patterns),
        rounds=len(rest.attempts) + len(rest.checkpoints),
        had=plan.cards.had,
        updated=len(changed),
        waiting=sum(card.progress.due is None and not card.suspended for card in new),
        suspended=sum(card.suspended for card in new),
        without_meaning=sum(not card.item.chinese for card in new),
        restores_settings=plan.footing.is_empty and bool(rest.personal.settings),
        has_more=bool(rest.sightings or rest.kept),
        decks=tuple(deck for deck, _ in Counter(card.deck for card in new if card.deck).most_common(_DECKS)),
        samples=tuple(card.item for card in _spread(new)),
        skipped=tuple(rest.skipped),
        garbled=sum(is_garbled(card.item) for card in new),
    )


def _spread(cards: list[Card]) -> list[Card]:
    """From the start to the end of the file, since a misreading may begin anywhere."""
    places = {at * (len(cards) - 1) // (_SAMPLES - 1) for at in range(_SAMPLES)} if cards else set()
    return [cards[at] for at in sorted(places)]
