"""Out of one learner and into an empty one, through the store, for seeded histories."""

from dataclasses import replace

import pytest

from coach.transfer.registry import TARGETS
from domain.cards import Rating
from domain.levels import Cefr
from tests.support.histories import history

SEEDS = range(8)


def by_card(held, describe, review=None):
    """With each card's reviews, if the format keeps them."""
    return {
        card.item.english: (describe(card), review and [review(one) for one in held.reviews if one.card_id == card.id])
        for card in held.cards
    }


def in_csv(held):
    return by_card(held, lambda card: replace(card, id=0), lambda one: (one.created_at, one.day, one.rating))


def in_anki(held):
    def kept(card):
        progress = card.progress
        schedule = progress.due, progress.last_reviewed, progress.review_count, progress.ease
        return card.item, card.deck, card.tags, card.suspended, card.created, schedule

    # Anki has four buttons.
    return by_card(held, kept, lambda one: (one.created_at, one.rating if one.rating.is_recalled else Rating.FORGOT))


def in_obsidian(held):
    def kept(card):
        progress = card.progress
        schedule = progress.due, progress.interval_days, progress.ease, progress.review_count, progress.difficulty
        return card.item, card.deck, card.tags, card.suspended, card.created, schedule

    return by_card(held, kept, lambda one: (one.day, one.rating))


def in_review_log(held):
    def kept(card):
        progress = card.progress
        due = progress.due if progress.review_count and not card.suspended else None
        return card.item.chinese, progress.level, progress.review_count, progress.last_reviewed, due

    return by_card(held, kept)


def in_vocab_box(held):
    cards = by_card(held, lambda card: (max(card.item.level or Cefr.B1, Cefr.B1), card.progress.box, card.created))
    active = {one.pattern: (one.box, one.due) for one in held.mistakes if not one.is_resolved}
    counts = {one.pattern: (one.occurrences, one.first_seen, one.last_seen) for one in held.mistakes}
    return cards, held.attempts, counts, active


def in_coach(held):
    return [replace(event, id=0, learner_id=0) for event in held.events], held.checkpoints


def in_speaking(held):
    return [
        (one.number, one.date, one.cefr, one.ielts, one.scores, one.transcript, [slip.note for slip in one.slips])
        for one in held.sessions
    ]


KEPT = {
    "csv": in_csv,
    "anki": in_anki,
    "obsidian": in_obsidian,
    "review-log": in_review_log,
    "vocab-box": in_vocab_box,
    "coach": in_coach,
    "speaking": in_speaking,
}


def without_ids(everything):
    """Ids become places in the file, so that what they join is still compared."""
    cards = {card["id"]: place for place, card in enumerate(everything["cards"])}
    reviews = {review["id"]: place for place, review in enumerate(everything["reviews"])}
    return everything | {
        "learner": everything["learner"] | {"id": None},
        "cards": [card | {"id": None} for card in everything["cards"]],
        "reviews": [one | {"id": None, "card_id": cards.get(one["card_id"])} for one in everything["reviews"]],
        "sightings": [one | {"review_id": reviews.get(one["review_id"])} for one in everything["sightings"]],
    }


def test_every_format_is_tested():
    assert set(TARGETS) == {"json", *KEPT}


async def test_json_holds_everything(either_store):
    for seed in SEEDS:
        source, target, made = 2 * seed + 1, 2 * seed + 2, history(seed)
        await either_store.put(source, made)
        summary = await either_store.take_in(target, *await either_store.as_upload(source, "json"))
        before, after = await either_store.as_json(source), await either_store.as_json(target)
        assert without_ids(after) == without_ids(before)
        assert (summary.cards, summary.reviews, summary.skipped) == (len(made.cards), len(made.reviews), ())
        assert summary.mistakes == len(before["mistakes"]) > 0
        assert [replace(card, id=0) for card in (await either_store.held(target)).cards] == [
            replace(card, id=0) for card in made.cards
        ]
        assert sum(bool(one["review_id"]) for one in after["sightings"]) == len(made.sightings)


@pytest.mark.parametrize("format_name", KEPT)
async def test_a_format_gives_back_all_that_it_can_hold(store, format_name):
    for seed in SEEDS:
        source, target = 2 * seed + 1, 2 * seed + 2
        await store.put(source, history(seed))
        summary = await store.take_in(target, *await store.as_upload(source, format_name))
        before, after = await store.held(source), await store.held(target)
        assert summary.skipped == ()
        if format_name == "vocab-box":
            dated = {card.item.english: card.progress.due for card in before.cards if card.progress.due}
            assert dated.items() <= {card.item.english: card.progress.due for card in after.cards}.items()
            resolved = {one.pattern for one in before.mistakes if one.is_resolved}  # these go into its last box
            after.mistakes = [replace(one, due=None) if one.pattern in resolved else one for one in after.mistakes]
        assert KEPT[format_name](after) == KEPT[format_name](before), seed


@pytest.mark.parametrize("format_name", ["json", *KEPT])
async def test_neither_a_second_import_nor_ones_own_export_changes_anything(store, format_name):
    for seed in SEEDS[:3]:
        source, target = 2 * seed + 1, 2 * seed + 2
        await store.put(source, history(seed))
        upload = await store.as_upload(source, format_name)
        await store.take_in(target, *upload)
        for learner_id in (source, target):
            before = await store.as_json(learner_id)
            summary = await store.take_in(learner_id, *upload)
            assert await store.as_json(learner_id) == before
            assert not summary.changes_anything
