"""Several bundles as one."""

from collections.abc import Iterable
from dataclasses import replace

from domain.bundle import Bundle
from domain.mistakes import Origin


def merged(bundles: Iterable[Bundle]) -> Bundle:
    """Cards and reviews get ids that are unique in the whole, and what refers to them follows."""
    whole, cards_named = Bundle(), 0
    for part in bundles:
        # A review may outlive its card, so an id that no card has is renumbered too.
        named = dict.fromkeys([*(card.id for card in part.cards), *(review.card_id for review in part.reviews)])
        card_ids = {old: new for new, old in enumerate(named, start=cards_named + 1)}
        cards_named += len(named)
        first_review = len(whole.reviews) + 1
        review_ids = {review.id: new for new, review in enumerate(part.reviews, start=first_review)}
        whole.cards += [replace(card, id=card_ids[card.id]) for card in part.cards]
        whole.reviews += [
            replace(review, id=new, card_id=card_ids[review.card_id])
            for new, review in enumerate(part.reviews, start=first_review)
        ]
        whole.sightings += [
            replace(one, ref=review_ids.get(one.ref) if one.ref and one.origin is Origin.REVIEW else None)
            for one in part.sightings
        ]
        whole.events += part.events
        whole.sessions += part.sessions
        whole.attempts += part.attempts
        whole.checkpoints += part.checkpoints
        whole.skipped += part.skipped
        whole.formats += [title for title in part.formats if title not in whole.formats]
    return whole
