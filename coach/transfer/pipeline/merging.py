"""Merges several bundles into one."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from coach.speaking import history
from coach.transfer.sameness import second, unseen
from domain.bundle import Bundle, Personal
from domain.mistakes import Origin, Sighting
from domain.reviews import Review


def merged(bundles: Iterable[Bundle]) -> Bundle:
    """Merge bundles, giving cards and reviews ids that are unique in the whole and updating what refers to them."""
    whole, card_numbers = Bundle(), count(1)
    for part in bundles:
        card_ids: dict[int, int] = {}
        for card in part.cards:
            card_ids.setdefault(card.id, number := next(card_numbers))
            whole.cards.append(card if card.id == number else replace(card, id=number))
        review_ids = {}
        for review in part.reviews:
            if review.card_id not in card_ids:  # a review outlives its card
                card_ids[review.card_id] = next(card_numbers)
            review_ids[review.id] = number = len(whole.reviews) + 1
            values: dict[str, Any] = vars(review) | {"id": number, "card_id": card_ids[review.card_id]}
            whole.reviews.append(Review(**values))  # `replace` takes twice as long
        whole.sightings += [
            replace(one, ref=review_ids.get(one.ref) if one.ref and one.origin is Origin.REVIEW else None)
            for one in unseen(part.sightings, whole.sightings, sighting_identity)
        ]
        whole.events += unseen(part.events, whole.events, lambda one: (second(one.created_at), one.verdict.text))
        whole.sessions += history.unseen(whole.sessions, part.sessions)
        whole.attempts += unseen(part.attempts, whole.attempts, lambda one: second(one.started_at))
        whole.checkpoints += unseen(part.checkpoints, whole.checkpoints, lambda one: second(one.created_at))
        whole.kept += unseen(part.kept, whole.kept, lambda one: (one.kind, second(one.at)))
        whole.skipped += part.skipped
        whole.formats += [title for title in part.formats if title not in whole.formats]
        whole.personal = part.personal if whole.personal == Personal() else whole.personal
    return whole


def sighting_identity(sighting: Sighting) -> tuple[object, ...]:
    """Key a sighting to find duplicates: by the learner's words if known, since pattern keys differ between formats."""
    return sighting.evidence, second(sighting.at), sighting.wrong.strip() or sighting.pattern
