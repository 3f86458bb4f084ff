"""Works out which of a bundle's records are new to the learner. Nothing is written here."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from coach.speaking import history
from coach.transfer.pipeline.card_plan import CardPlan, plan_cards
from coach.transfer.pipeline.merging import sighting_identity
from coach.transfer.sameness import second, unseen
from domain.bundle import Bundle, KeptRecord
from domain.mistakes import Evidence, Origin, Sighting
from store import bulk, cards, events, kept_records, reviews, rounds, sightings
from store.database import Tx

_STUDIED = ("cards", "reviews", "events", "speaking_sessions", "sightings")
_WATCHED = (*_STUDIED, "attempts", "checkpoints", "kept_records")


@dataclass(frozen=True)
class Footing:
    """A snapshot of enough of the store to tell whether a plan made for it still holds."""

    card_ids: dict[str, int]
    rows: dict[str, int]

    @property
    def is_empty(self) -> bool:
        return not any(self.rows[table] for table in _STUDIED)


@dataclass
class Plan:
    footing: Footing
    cards: CardPlan
    rest: Bundle  # all that is new but cards and reviews


async def footing_of(tx: Tx, learner_id: int) -> Footing:
    return Footing(await cards.ids_by_key(tx, learner_id), await bulk.row_counts(tx, learner_id, _WATCHED))


async def holdings_of(tx: Tx, learner_id: int, bundle: Bundle) -> Bundle:
    """Load the learner's stored records, but only of the kinds that the bundle has too."""
    return Bundle(
        cards=await cards.everything(tx, learner_id) if bundle.cards else [],
        reviews=await reviews.everything(tx, learner_id) if bundle.reviews else [],
        events=await events.recent(tx, learner_id, None) if bundle.events else [],
        sightings=await sightings.everything(tx, learner_id) if bundle.sightings else [],
        sessions=await history.all_sessions(tx, learner_id) if bundle.sessions else [],
        attempts=await rounds.all_attempts(tx, learner_id) if bundle.attempts else [],
        checkpoints=await rounds.all_checkpoints(tx, learner_id) if bundle.checkpoints else [],
        kept=await kept_records.everything(tx, learner_id) if bundle.kept else [],
    )


async def plan_for(tx: Tx, learner_id: int, bundle: Bundle) -> Plan:
    footing, held = await footing_of(tx, learner_id), await holdings_of(tx, learner_id, bundle)
    return await asyncio.to_thread(_plan, bundle, held, footing)


def _plan(bundle: Bundle, held: Bundle, footing: Footing) -> Plan:
    keys = {card_id: key for key, card_id in footing.card_ids.items()}
    stored = {keys[card.id]: card for card in held.cards if card.id in keys}
    new_events = unseen(bundle.events, held.events, lambda one: (second(one.created_at), one.verdict.text))
    rest = replace(
        bundle,
        cards=[],
        reviews=[],
        events=sorted(new_events, key=lambda event: event.created_at),
        sightings=_new_sightings(bundle, held.sightings),
        sessions=history.unseen(held.sessions, bundle.sessions),
        attempts=unseen(bundle.attempts, held.attempts, lambda one: second(one.started_at)),
        checkpoints=unseen(bundle.checkpoints, held.checkpoints, lambda one: second(one.created_at)),
        kept=_new_kept(bundle.kept, held),
    )
    return Plan(footing, plan_cards(bundle.cards, bundle.reviews, stored, held.reviews), rest)


def _new_kept(brought: Sequence[KeptRecord], held: Bundle) -> list[KeptRecord]:
    """Without the lines that we wrote ourselves, for what happened here."""
    moments = [one.started_at for one in held.attempts] + [one.created_at for one in held.checkpoints]
    moments += [one.at for one in held.sightings if one.origin is not Origin.IMPORT]
    own = set(map(second, moments))
    fresh = unseen(brought, held.kept, lambda one: (one.kind, second(one.at)))
    return [one for one in fresh if second(one.at) not in own]


def _new_sightings(bundle: Bundle, held: Sequence[Sighting]) -> list[Sighting]:
    """Without a box that is older than what is known here, or whose pattern is not in the bank."""
    fresh = unseen(_underived(bundle), held, sighting_identity)
    last_known = {one.pattern: one.at for one in held}
    derived = (one for one in bundle.sightings if one.origin is not Origin.IMPORT)
    in_bank = {one.pattern for one in (*held, *fresh, *derived) if one.evidence is Evidence.MISTAKE}
    return [
        one
        for one in fresh
        if one.evidence is not Evidence.CARRIED
        or (one.pattern in in_bank and (one.pattern not in last_known or one.at > last_known[one.pattern]))
    ]


def _underived(bundle: Bundle) -> Iterator[Sighting]:
    """Storing a session, or a first attempt, makes its sightings anew."""
    first_attempts = (event for event in bundle.events if event.first_attempt)
    made = Counter((second(one.created_at), found.pattern) for one in first_attempts for found in one.verdict.findings)
    for one in bundle.sightings:
        if one.origin is Origin.CHAT and one.evidence is Evidence.MISTAKE and made[second(one.at), one.pattern]:
            made[second(one.at), one.pattern] -= 1
        elif one.origin is not Origin.SPEAKING:
            yield one
