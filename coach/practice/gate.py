"""Check and store every practice message, then either correct it or let it through to the chat."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from coach.assessment.asking import Unmetered, in_turn
from coach.assessment.endpoint_check import endpoint_opinion
from coach.assessment.mender import Mender, Report
from coach.assessment.scores import score
from coach.assessment.signals import Reading
from coach.assessment.worker import CheckWorker
from coach.checker.checker import CheckRequest
from coach.checker.legibility import is_legible
from coach.engines.metered import MeteredEndpoint, Use
from coach.practice.echo import vouching_event, without_label
from coach.practice.glossing import Glosser
from coach.practice.routing import MOST_TYPED_WORDS, LongText
from coach.practice.stored_corrections import judge_stored_corrections
from coach.progress.recording import record_edit, record_first_attempt, replace_event, take_out
from coach.progress.right_use import is_echo
from coach.text.language import english_words
from coach.translation.given import is_among, recently_given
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
    """The message is let through, and the chat should now answer `text`."""

    text: str


@dataclass(frozen=True)
class Illegible:
    """Not English that we can read, so it is neither passed nor stored."""


@dataclass(frozen=True)
class Settled:
    """Nothing more to say: an edit that changed nothing, or a message that has had its answer."""


Outcome = Corrected | Passed | Illegible | Settled


class Gate:
    def __init__(self, worker: CheckWorker, mender: Mender, endpoint: MeteredEndpoint, glosser: Glosser) -> None:
        self._glosser = glosser
        self._worker = worker
        self._mender = mender
        self._endpoint = endpoint

    async def warm_up(self) -> None:
        if Use.CHECK not in self._endpoint.uses:
            await self._mender.warm_up()

    async def check(self, turn: Turn, text: str, message_id: int, occasion: Occasion = TYPED) -> Outcome:
        return await self._check(turn, without_label(text), message_id, None, occasion)

    async def check_edit(
        self, turn: Turn, text: str, message_id: int, occasion: Occasion = TYPED
    ) -> Outcome | LongText:
        """Check an edited message again, but only if it was practice: editing a command must not run it twice."""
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
        async with turn.read() as tx:
            request = await _request(tx, turn, text, occasion)
        return (await self._assess(turn, request))[0]

    async def assess_sentences(
        self,
        turn: Turn,
        sentences: Sequence[str],
        strictness: Strictness,
        limit_s: float,
        ours: Collection[str] = (),
        report: Report | None = None,
    ) -> list[Reading]:
        """Check an essay's sentences, each after the one before it. Those in `ours` pass. Nothing is stored."""
        async with turn.read() as tx:
            waived = await waivers.of(tx, turn.learner_id)
        pairs = zip(sentences, ("", *sentences), strict=False)
        requests = [
            CheckRequest(text, strictness, waived, before=before, is_vouched=text in ours) for text, before in pairs
        ]
        return await self._mender.check_all(requests, in_turn(self._endpoint, turn), limit_s, report)

    async def judge_sentence(self, turn: Turn, text: str) -> tuple[Verdict, bool]:
        """Check a sentence made for a card, ignoring small points. Also says whether the endpoint gave an opinion."""
        async with turn.read() as tx:
            request = CheckRequest(text, Strictness.NATURAL, await waivers.of(tx, turn.learner_id))
        reading, was_given = await self._assess(turn, request)
        return reading.verdict, was_given

    async def judge_anonymous(self, text: str, strictness: Strictness) -> Verdict:
        """Check an anonymous group message without the endpoint, since no learner could be charged for the call."""
        request = CheckRequest(without_label(text), strictness)
        return (await self._mender.check(request, Unmetered(None), queues=False)).verdict

    async def judge_stored(self, turn: Turn) -> None:
        """Mark the learner's old corrections as complete or not. Call this before showing or drilling them."""
        await judge_stored_corrections(turn, self._worker)

    async def latest(self, turn: Turn) -> Assessment | None:
        async with turn.read() as tx:
            return next((event.assessment for event in await events.recent(tx, turn.learner_id, 1)), None)

    async def remembers(self, turn: Turn, event_id: int) -> bool:
        async with turn.read() as tx:
            return await events.find(tx, turn.learner_id, event_id) is not None

    async def go_on(self, turn: Turn, event_id: int) -> Passed | Settled:
        """Let the chat go on as if the learner had sent the correction back (继续聊)."""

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
        request = CheckRequest(old.text, old.strictness, waived | {disputed.edit_key}, kept, glosses=glosses)
        assessment = await self._worker.check(request)
        # A dispute brings no new mistake, such as a spelling in a voice note or another edit of the same word.
        if fresh := {one.edit_key for one in assessment.verdict.findings} - {one.edit_key for one in kept}:
            request = replace(request, waived={*request.waived, *fresh})
            assessment = await self._worker.check(request)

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
        """Remove a misheard message from every record (听错了). False the second time."""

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
            replies = await exchanges.recent_replies(tx, turn.learner_id, _PROMPTS, turn.now - _PROMPT_LASTS)
            request = await _request(tx, turn, text, occasion)
            given = await recently_given(tx, turn)
        in_group = occasion.group_strictness is not None
        repeated = vouching_event(text, recent)
        is_ours = bool(repeated) or is_among(text, given)
        glosses = [] if is_ours else await self._glosser.glosses(turn, text)
        request = replace(request, glosses=glosses, before="" if in_group else next(iter(replies), ""))
        if is_ours:  # our own words pass whatever a second look would say, for a model does not answer alike twice
            assessment = await self._worker.check(replace(request, is_vouched=True))
        else:
            assessment, _ = await self._assess(turn, request, in_group=in_group)
        verdict = assessment.verdict
        if not is_legible(verdict):
            return Illegible()

        async def write(tx: Tx) -> Outcome:
            learner = await learners.get(tx, turn.learner_id)
            first_attempt = not (earlier or is_ours or _is_retyped(verdict, recent, given))
            event = Event(
                learner.id, message_id, turn.now, assessment, learner.band, learner.level_feedback, first_attempt
            )
            event = await events.add(tx, event)
            if first_attempt:
                await record_first_attempt(
                    tx, learner, event, assessment, [*_fresh_corrections(turn, recent), *replies, *given]
                )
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

    async def _assess(self, turn: Turn, request: CheckRequest, *, in_group: bool = False) -> tuple[Reading, bool]:
        """Also says whether the endpoint had its say."""
        ask = in_turn(self._endpoint, turn)
        opinion = await endpoint_opinion(ask, request.text)
        natural = None if request.unsure else opinion.natural
        request = replace(request, outside=opinion.findings, outside_natural=natural)
        # A group checks two messages at a time, and only one of them may wait for the local model.
        return await self._mender.check(request, ask, queues=not in_group), opinion.was_given


async def _request(tx: Tx, turn: Turn, text: str, occasion: Occasion) -> CheckRequest:
    """At the learner's profile, less the edits that they have disputed."""
    return CheckRequest(
        text,
        occasion.group_strictness or (await learners.get(tx, turn.learner_id)).strictness,
        await waivers.of(tx, turn.learner_id),
        ignored=(Category.SPELLING, Category.PUNCTUATION) if occasion.is_spoken else (),
        unsure=occasion.unsure,
    )


def _is_retyped(verdict: Verdict, recent: Sequence[Event], given: Sequence[str]) -> bool:
    """The last correction, or English that the bot gave, typed with small changes."""
    ours = filter(None, [recent[0].verdict.correction if recent else None, *given])
    return not verdict.blocked and any(is_echo(verdict.text, text) for text in ours)


def _fresh_corrections(turn: Turn, recent: Sequence[Event]) -> list[str]:
    """Those that the learner may be reading from."""
    fresh = (event.verdict for event in recent[:_PROMPTS] if turn.now - event.created_at < _PROMPT_LASTS)
    return [text for verdict in fresh for text in (verdict.correction, verdict.natural_version) if text]
