"""Works out which cards an import adds or changes, without any I/O."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from coach.lexicon.capitals import CardKeys
from coach.transfer.pipeline.cleaning import mended
from coach.transfer.sameness import second, unseen
from domain.cards import Card, Item, Progress
from domain.reviews import Review


@dataclass
class CardPlan:
    """The cards that an import adds or changes. `keys` maps a card's id in the bundle to its key in the store."""

    new: dict[str, Card] = field(default_factory=dict)
    keys: dict[int, str] = field(default_factory=dict)
    completed: list[Card] = field(default_factory=list)  # stored ones that gain a meaning, an example or a deck
    advanced: list[Card] = field(default_factory=list)  # stored ones that the file has taken further
    tags: list[tuple[int, str]] = field(default_factory=list)
    reviews: list[Review] = field(default_factory=list)
    had: int = 0


def plan_cards(
    cards: Sequence[Card], reviews: Sequence[Review], stored: Mapping[str, Card], answered: Sequence[Review]
) -> CardPlan:
    plan, brought = CardPlan(), dict[str, Card]()
    history, stored_history = _by_card(reviews), _by_card(answered)
    reviews_of: defaultdict[str, list[Review]] = defaultdict(list)
    keys = _Keys(stored)
    for card in cards:
        key = plan.keys[card.id] = keys.of(card.item)
        brought[key] = joined(brought[key], card) if key in brought else card
        reviews_of[key] += _new_reviews(history.pop(card.id, []), reviews_of[key])
    for key, card in brought.items():
        own = stored.get(key)
        fresh = _new_reviews(reviews_of[key], stored_history[own.id] if own else [])
        plan.reviews += fresh
        plan.tags += [(card.id, tag) for tag in card.tags if not own or tag not in own.tags]
        if own is None:
            plan.new[key] = card
            continue
        plan.had += 1
        # Some formats must state a level, known or not.
        whole = replace(own, item=completed(own.item, replace(card.item, level=None)), deck=own.deck or card.deck)
        plan.completed += [whole] if whole != own else []
        if (fresh or card.progress.due != own.progress.due) and _is_further(card.progress, own.progress):
            plan.advanced.append(replace(own, progress=card.progress))
    of_deleted_cards = (review for orphans in history.values() for review in orphans)
    plan.reviews += unseen(of_deleted_cards, answered, lambda review: (second(review.created_at), review.rating))
    plan.reviews.sort(key=lambda review: (review.created_at, review.id))
    return plan


class _Keys:
    """A stored card that an earlier release garbled is still the card of its word."""

    def __init__(self, stored: Mapping[str, Card]) -> None:
        self._as_stored = {card.item.english: key for key, card in stored.items()}
        self._by_word = CardKeys({key: mended(card.item) or card.item for key, card in stored.items()})

    def of(self, item: Item) -> str:
        return self._as_stored.get(item.english) or self._by_word.key_of(item)


def completed(item: Item, other: Item) -> Item:
    """Fill an item's empty fields from another. What belongs to an example goes only with that example."""
    if item.chinese and other.chinese and set(item.chinese).isdisjoint(set(other.chinese) - set("的地；，,;. ")):
        return item  # another sense
    gaps = {name: getattr(other, name) for name, value in vars(item).items() if not value}
    if item.example not in ("", other.example):
        gaps |= {"example_chinese": item.example_chinese, "faulty": item.faulty}
    return Item(**vars(item) | gaps)


def joined(first: Card, second_: Card) -> Card:
    """Merge two cards for one word, which a file often lists once for each sense."""
    item = completed(first.item, second_.item)
    if second_.item.chinese not in item.chinese:
        item = replace(item, chinese=f"{item.chinese}；{second_.item.chinese}")
    is_further = _is_further(second_.progress, first.progress) or first.progress.due is None
    return replace(
        first,
        item=item,
        progress=second_.progress if is_further else first.progress,
        created=min(first.created, second_.created),
        deck=first.deck or second_.deck,
        tags=tuple(dict.fromkeys(first.tags + second_.tags)),
        suspended=first.suspended and second_.suspended,
    )


def _is_further(other: Progress, own: Progress) -> bool:
    """The later review wins. Where a format keeps no such date, it can only overrule a card that has none."""
    if other.last_reviewed or own.last_reviewed:
        return (other.last_reviewed or date.min) > (own.last_reviewed or date.min)
    return other.review_count > 0 and (not own.review_count or (other.due or date.min) > (own.due or date.min))


def _new_reviews(brought: list[Review], known: Sequence[Review]) -> list[Review]:
    """Of one card. Some formats keep only the day and have fewer ratings, so a day's reviews are just counted."""
    if not (brought and known):
        return brought
    unmatched = Counter(review.day for review in unseen(known, brought, lambda review: second(review.created_at)))
    fresh = []
    for review in unseen(brought, known, lambda review: second(review.created_at)):
        unmatched[review.day] -= 1
        if unmatched[review.day] < 0:
            fresh.append(review)
    return fresh


def _by_card(reviews: Sequence[Review]) -> defaultdict[int, list[Review]]:
    grouped = defaultdict(list)
    for review in reviews:
        grouped[review.card_id].append(review)
    return grouped
