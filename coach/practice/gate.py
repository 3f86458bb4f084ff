"""The gate: every practice message is checked, stored, and either corrected or let through."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from coach.assessment.endpoint_check import Opinion, endpoint_opinion
from coach.assessment.scores import score
from coach.assessment.signals import Reading
from coach.assessment.worker import CheckWorker
from coach.checker.checker import CheckRequest
from coach.checker.legibility import is_legible
from coach.engines.metered import MeteredEndpoint
from coach.practice.echo import vouching_event, without_label
from coach.practice.glossing import Glosser
from coach.practice.routing import MOST_TYPED_WORDS, LongText
from coach.progress.recording import record_edit, record_first_attempt, replace_event, take_out
from coach.progress.right_use import is_echo
from coach.text.language import english_words
from coach.turn import Turn
from domain.events import Assessment, Event
from domain.findings import Category, Finding, Strictness, Verdict
from store import events, exchanges, learners, waivers
from store.database import Tx

_REMEMBERED_CORRECTIONS = 50
_PROMPTS, _PROMPT_LASTS = 3, timedelta(hours=12)


@dataclass(frozen=True)
class Occasion:
    is_spoken: bool = False  # the spelling and punctuation are the transcriber's
    group_strictness: Strictness | None = None
    unsure: tuple[str, ...] = ()  # stretches that the transcriber may have misheard


TYPED = Occasion()


@dataclass(frozen=True)
class Corrected:
    event_id: int
    verdict: Verdict
    glosses: tuple[Finding, ...] = ()  # Chinese words that the correction puts into English


@dataclass(frozen=True)
class Passed:
    """The chat should now answer `text`."""

    text: str


@dataclass(frozen=True)
class Illegible:
    """Not English that we can read, so it is neither passed nor stored."""


@dataclass(frozen=True)
class Settled:
    """Nothing more to say: an edit that changed nothing, or a message that has had its answer."""


Outcome = Corrected | Passed | Illegible | Settled


class Gate:
    def __init__(self, worker: CheckWorker, endpoint: MeteredEndpoint, glosser: Glosser) -> None:
        self._glosser = glosser
        self._worker = worker
        self._endpoint = endpoint

    async def check(self, turn: Turn, text: str, message_id: int, occasion: Occasion = TYPED) -> Outcome:
        return await self._check(turn, without_label(text), message_id, None, occasion)

    async def check_edit(
        self, turn: Turn, text: str, message_id: int, occasion: Occasion = TYPED
    ) -> Outcome | LongText:
        """Only a message that was practice is checked again: editing a command must not run it twice."""
        if recalled := await turn.recall("gate", Outcome):
            return recalled  # type: ignore[no-any-return]
        async with turn.read() as tx:
            earlier = await events.latest_for_message(tx, turn.learner_id, message_id)
        if earlier is None or earlier.verdict.text == text:
            return Settled()
        if len(english_words(earlier.verdict.text)) <= MOST_TYPED_WORDS < len(english_words(text)):
            return LongText(text)
        return await self._check(turn, text, message_id, earlier, occasion)

    async def assess(self, turn: Turn, text: str, occasion: Occasion = TYPED) -> Assessment:
        """Check a text at the learner's profile, and store nothing."""
        return await self._assess(turn, text, await endpoint_opinion(self._endpoint, turn, text), occasion=occasion)

    async def judge_sentence(self, turn: Turn, text: str) -> tuple[Verdict, bool]:
        """For a card, where small points do not count. Also says whether the endpoint had its say."""
        opinion = await endpoint_opinion(self._endpoint, turn, text)
        return (await self._assess(turn, text, opinion, Strictness.NATURAL)).verdict, opinion.was_given

    async def latest(self, turn: Turn) -> Assessment | None:
        async with turn.read() as tx:
            return next((event.assessment for event in await events.recent(tx, turn.learner_id, 1)), None)

    async def remembers(self, turn: Turn, event_id: int) -> bool:
        async with turn.read() as tx:
            return await events.find(tx, turn.learner_id, event_id) is not None

    async def go_on(self, turn: Turn, event_id: int) -> Passed | Settled:
        """继续聊: as if the correction had been sent back."""

        async def write(tx: Tx) -> Passed | Settled:
            event = await events.find(tx, turn.learner_id, event_id)
            if event and event.verdict.correction and await events.claim_follow_up(tx, event.id):
                return Passed(event.verdict.correction)
            return Settled()

        return await turn.once("go on", Passed | Settled, write)

    async def dispute(self, turn: Turn, event_id: int) -> Passed | Settled:
        """我没写错: withdraw the mistake, and never block this learner on these edits again."""

        async def write(tx: Tx) -> Passed | Settled:
            event = await events.find(tx, turn.learner_id, event_id)
            if event is None or not event.verdict.blocked:
                return Settled()
            verdict = event.verdict
            await take_out(tx, event)
            await events.withdraw(tx, event.id, score(verdict.text, verdict.tolerated), turn.now)
            await waivers.add(tx, turn.learner_id, (finding.edit_key for finding in verdict.findings))
            return Passed(verdict.text) if await events.claim_follow_up(tx, event.id) else Settled()

        return await turn.once("dispute", Passed | Settled, write)

    async def disputable(self, turn: Turn, event_id: int) -> list[Finding]:
        """A message's findings, one for each different edit."""
        async with turn.read() as tx:
            event = await events.find(tx, turn.learner_id, event_id)
        return list({finding.edit_key: finding for finding in event.verdict.findings}.values()) if event else []

    async def dispute_one(self, turn: Turn, event_id: int, start: int) -> Outcome | None:
        """我没写错 for the finding at `start` alone. The message is checked again without that edit, and stored anew.

        None when there is no such finding.
        """
        if recalled := await turn.recall("dispute one", Outcome):
            return recalled  # type: ignore[no-any-return]
        async with turn.read() as tx:
            event = await events.find(tx, turn.learner_id, event_id)
            waived = await waivers.of(tx, turn.learner_id)
        disputed = next((one for one in event.verdict.findings if one.start == start), None) if event else None
        if event is None or disputed is None:
            return None
        old = event.verdict
        kept = tuple(finding for finding in old.findings if finding.edit_key != disputed.edit_key)
        glosses = await self._glosser.glosses(turn, old.text)
        request = CheckRequest(old.text, old.strictness, waived | {disputed.edit_key}, (*glosses, *kept))
        assessment = _without_glosses(await self._worker.check(request), glosses)
        # A dispute brings no new mistake, such as a spelling in a voice note or another edit of the same word.
        if fresh := {one.edit_key for one in assessment.verdict.findings} - {one.edit_key for one in kept}:
            request = replace(request, waived={*request.waived, *fresh})
            assessment = _without_glosses(await self._worker.check(request), glosses)

        async def write(tx: Tx) -> Outcome:
            was_answered = await events.is_followed_up(tx, event.id)
            await waivers.add(tx, turn.learner_id, [disputed.edit_key])
            revised = await replace_event(tx, await learners.get(tx, turn.learner_id), event, assessment)
            if was_answered:
                await events.claim_follow_up(tx, revised.id)
            if revised.verdict.blocked:
                return Corrected(revised.id, revised.verdict, tuple(glosses))
            return Settled() if was_answered else Passed(old.text)

        return await turn.once("dispute one", Outcome, write)

    async def retract(self, turn: Turn, message_id: int) -> bool:
        """听错了: the learner never said this, so it leaves every record. False the second time."""

        async def write(tx: Tx) -> bool:
            event = await events.latest_for_message(tx, turn.learner_id, message_id)
            if event:
                await take_out(tx, event)
                await events.remove(tx, event.id)
            return event is not None

        return await turn.once("retract", bool, write)

    async def _check(
        self, turn: Turn, text: str, message_id: int, earlier: Event | None, occasion: Occasion
    ) -> Outcome:
        if recalled := await turn.recall("gate", Outcome):
            return recalled  # type: ignore[no-any-return]
        async with turn.read() as tx:
            recent = await events.recent_corrected(tx, turn.learner_id, among=_REMEMBERED_CORRECTIONS, all_of=_PROMPTS)
        repeated = vouching_event(text, recent)
        glosses = [] if repeated else await self._glosser.glosses(turn, text)
        assessment = await (
            self._wave_through(turn, text) if repeated else self._assess_glossed(turn, text, glosses, occasion)
        )
        verdict = assessment.verdict
        if not is_legible(verdict):
            return Illegible()

        async def write(tx: Tx) -> Outcome:
            learner = await learners.get(tx, turn.learner_id)
            first_attempt = not (earlier or repeated or _is_retyped(verdict, recent))
            event = Event(
                learner.id, message_id, turn.now, assessment, learner.band, learner.level_feedback, first_attempt
            )
            event = await events.add(tx, event)
            if first_attempt:
                await record_first_attempt(tx, learner, event, assessment, await _prompts(tx, turn, recent))
            elif earlier:
                await record_edit(tx, learner, event, earlier)
            if learner.level_feedback:
                await learners.change(tx, learner.id, level_feedback=None)
            was_unanswered = earlier is None or (
                earlier.verdict.blocked and await events.claim_follow_up(tx, earlier.id)
            )
            if verdict.blocked:
                return Corrected(event.id, verdict, tuple(glosses))
            if repeated:
                await events.claim_follow_up(tx, repeated.id)
            return Passed(text) if was_unanswered else Settled()

        return await turn.once("gate", Outcome, write)

    async def _assess(
        self,
        turn: Turn,
        text: str,
        opinion: Opinion,
        strictness: Strictness | None = None,
        *,
        occasion: Occasion = TYPED,
    ) -> Reading:
        async with turn.read() as tx:
            strictness = strictness or (await learners.get(tx, turn.learner_id)).strictness
            waived = await waivers.of(tx, turn.learner_id)
        ignored = (Category.SPELLING, Category.PUNCTUATION) if occasion.is_spoken else ()
        return await self._worker.check(
            CheckRequest(
                text,
                strictness,
                waived,
                opinion.findings,
                None if occasion.unsure else opinion.natural,
                ignored,
                occasion.unsure,
            )
        )

    async def _assess_glossed(self, turn: Turn, text: str, glosses: list[Finding], occasion: Occasion) -> Reading:
        """The glosses go into the correction, and stay out of the mistakes and the scores."""
        opinion = await endpoint_opinion(self._endpoint, turn, text)
        assessment = await self._assess(
            turn,
            text,
            replace(opinion, findings=(*glosses, *opinion.findings)),
            occasion.group_strictness,
            occasion=occasion,
        )
        return _without_glosses(assessment, glosses)

    async def _wave_through(self, turn: Turn, text: str) -> Reading:
        """Our own words pass whatever a second look would say, for the endpoint does not answer alike twice."""
        strictness = (await turn.learner()).strictness
        assessment = await self._worker.check(CheckRequest(text, strictness))
        return replace(assessment, verdict=Verdict(text, strictness), scores=score(text, ()))


def _without_glosses(assessment: Reading, glosses: Sequence[Finding]) -> Reading:
    verdict = replace(assessment.verdict, findings=tuple(f for f in assessment.verdict.findings if f not in glosses))
    return replace(assessment, verdict=verdict, scores=score(verdict.text, (*verdict.findings, *verdict.tolerated)))


def _is_retyped(verdict: Verdict, recent: Sequence[Event]) -> bool:
    """The last correction, mended in the learner's own way or typed with small changes."""
    correction = recent[0].verdict.correction if recent else None
    return bool(correction and not verdict.blocked and is_echo(verdict.text, correction))


async def _prompts(tx: Tx, turn: Turn, recent: Sequence[Event]) -> list[str]:
    """The bot's words that the learner may be reading from."""
    fresh = (event.verdict for event in recent[:_PROMPTS] if turn.now - event.created_at < _PROMPT_LASTS)
    corrections = [text for verdict in fresh for text in (verdict.correction, verdict.natural_version) if text]
    return corrections + await exchanges.recent_replies(tx, turn.learner_id, _PROMPTS, turn.now - _PROMPT_LASTS)
