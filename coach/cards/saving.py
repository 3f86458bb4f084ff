from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from coach.lexicon.capitals import CardKeys, keys_for
from coach.reminders.preferences import start_by_default
from coach.scheduling.backlog import due_at_once
from coach.scheduling.study_day import study_day
from domain.cards import Card, Item, Progress
from domain.learner import Learner
from store import cards
from store.database import Tx


@dataclass(frozen=True)
class SavedCards:
    today: date
    added: tuple[Card, ...] = ()
    had: tuple[Card, ...] = ()


async def save_items(
    tx: Tx,
    learner: Learner,
    items: Sequence[Item],
    now: datetime,
    *,
    due_in_days: int,
    deck: str = "",
    tags: Sequence[str] = (),
    from_set: bool = False,
) -> SavedCards:
    """No duplicates. Of a long list, one day's share is due and the rest wait their turn."""
    today = study_day(now, learner.timezone)
    known = await cards.by_keys(tx, learner.id, {key for item in items for key in keys_for(item.english)})
    keys, by_key = CardKeys({key: card.item for key, card in known.items()}), dict[str, Item]()
    for item in items:
        by_key.setdefault(keys.key_of(item), item)
    new = {key: item for key, item in by_key.items() if key not in known}
    due_count = await due_at_once(tx, learner, today, len(new))
    added = []
    for index, (key, item) in enumerate(new.items()):
        due = today + timedelta(due_in_days) if index < due_count else None
        card = Card(0, item, Progress(due), today, deck, tuple(tags), from_set=from_set)
        added.append(replace(card, id=await cards.add(tx, learner.id, key, card)))
    await start_by_default(tx, learner, now)
    return SavedCards(today, tuple(added), tuple(known[key] for key in by_key if key in known))
