"""Writing to the one bank that chat, review, speaking and imports share."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from coach.progress.chat_sightings import example_of
from coach.progress.standing import standing
from domain.findings import Finding, Verdict
from domain.mistakes import Evidence, Origin, Sighting
from store import mistakes, sightings
from store.database import Tx

_SEARCHED_FOR_TITLE = 5


async def record(tx: Tx, learner_id: int, found: Sequence[Sighting]) -> None:
    await sightings.add(tx, learner_id, found)
    await _recompute(tx, learner_id, {sighting.pattern for sighting in found})


async def withdraw(tx: Tx, learner_id: int, origin: Origin, ref: int) -> None:
    await _recompute(tx, learner_id, await sightings.remove(tx, learner_id, origin, ref))


async def withdraw_retest(tx: Tx, learner_id: int, pattern: str, at: datetime) -> None:
    await sightings.remove_retest(tx, learner_id, pattern, at)
    await _recompute(tx, learner_id, [pattern])


async def withdraw_written(tx: Tx, learner_id: int, origin: Origin, verdict: Verdict, finding: Finding) -> None:
    """One finding of an essay's sentence or a translation. The sentence's other mistakes stay."""
    wrong, right = example_of(verdict, finding)
    await sightings.remove_example(tx, learner_id, origin, wrong, finding.reason)
    await sightings.doubt_correction(tx, learner_id, origin, right)
    await _recompute(tx, learner_id, [finding.pattern])


async def replace_all(tx: Tx, learner_id: int, origin: Origin, found: Sequence[Sighting]) -> None:
    """For an origin whose history can be amended."""
    earlier = await sightings.remove(tx, learner_id, origin)
    await sightings.add(tx, learner_id, found)
    await _recompute(tx, learner_id, earlier | {sighting.pattern for sighting in found})


async def _recompute(tx: Tx, learner_id: int, patterns: Iterable[str]) -> None:
    for pattern in sorted(patterns):
        if not await sightings.has_own_mistake(tx, learner_id, pattern):  # its re-tests alone do not keep it here
            await mistakes.remove(tx, learner_id, pattern)
            continue
        recent = await sightings.latest(tx, learner_id, pattern, Evidence.MISTAKE, _SEARCHED_FOR_TITLE)
        carried = await sightings.latest(tx, learner_id, pattern, Evidence.CARRIED, 1)
        known = await mistakes.find(tx, learner_id, pattern)
        title = next((sighting.title for sighting in recent if sighting.title), known.title if known else "")
        row = standing(pattern, title, await sightings.tallies(tx, learner_id, pattern), next(iter(carried), None))
        await (mistakes.save(tx, learner_id, row) if row else mistakes.remove(tx, learner_id, pattern))
