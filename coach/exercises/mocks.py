"""The mock speaking test. Answers are only kept as they come, and are checked when it ends."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain, islice
from random import Random

from coach.assessment.asking import in_turn
from coach.assessment.mender import Mender
from coach.assessment.signals import Reading
from coach.checker.checker import CheckRequest
from coach.engines.metered import MeteredEndpoint
from coach.exercises.mock_debrief import Debrief, debrief_of, long_turn_seconds, words_said
from coach.exercises.mock_sets import LONG_TURN, MockQuestion, mock_sets
from coach.exercises.opening import Step, find, keep_open
from coach.media.transcribing import Transcript
from coach.scheduling.study_day import study_day
from coach.speaking import history
from coach.text.language import sentences
from coach.turn import Turn
from domain.exercises import ExerciseKind, Mock, MockAnswer
from domain.findings import Category, Strictness
from domain.speaking import MOCK_TOPIC
from domain.voice import VoiceNote
from store import exercises, learners, voice, waivers
from store.database import Tx

FEWEST_WORDS = 40
_KIND = ExerciseKind.MOCK
_SHORT_LONG_TURN_S = 45  # under this, the examiner asks once for more
_CHECKING_S = 45.0  # after this, no more sentences are given to a language model to rewrite
_TRANSCRIBERS = (Category.SPELLING, Category.PUNCTUATION)


@dataclass(frozen=True)
class TooLittle:
    """The test has ended with nothing to judge, and is not stored."""


def open_question(mock: Mock) -> MockQuestion | None:
    """None once all have been asked."""
    return next(iter(mock_sets()[mock.set_name].questions[mock.step :]), None)


def has_begun_answer(mock: Mock) -> bool:
    return any(answer.question == mock.step for answer in mock.answers)


class Mocks:
    """A method gives None for a test or a question that has passed."""

    def __init__(self, mender: Mender, endpoint: MeteredEndpoint) -> None:
        self._mender, self._endpoint = mender, endpoint

    async def start(self, turn: Turn, set_name: str = "", *, afresh: bool = False) -> Mock:
        """An open test goes on, unless another is asked for. By default the set is one that has been done least."""

        async def write(tx: Tx) -> Mock:
            earlier, rng = await find(tx, turn, _KIND, Mock), Random(f"{turn.key}:{turn.now}")
            if earlier and not afresh and set_name in ("", earlier.set_name):
                mock = earlier
            else:
                done = Counter(one.topic for one in await history.all_sessions(tx, turn.learner_id))
                others = [name for name in mock_sets() if not earlier or name != earlier.set_name]
                least = min(others, key=lambda name: (done[MOCK_TOPIC + name], rng.random()))
                mock = Mock(rng.getrandbits(40), set_name or least)
            await keep_open(tx, turn, _KIND, mock)
            return mock

        return await turn.once("start mock", Mock, write)

    async def recall_answer(self, turn: Turn) -> Mock | None:
        """Ask before transcribing, so that a replay does not transcribe again."""
        recalled: Mock | None = await turn.recall("mock", Mock | None)
        return recalled

    async def answer(self, turn: Turn, step: Step, said: Transcript) -> Mock | None:
        """A second note that was sent before the next question came belongs to the same answer."""

        # Nobody is asked to confirm a transcript in mid-test, so an unsure one is not graded at all.
        unsure = (*said.unsure, *(sentence for part in said.unsure_windows for sentence in sentences(part)))
        answer = MockAnswer(step.number, said.text, unsure, said.fluency)

        def change(mock: Mock) -> Mock | None:
            answers = sorted((*mock.answers, answer), key=lambda one: one.question)
            added, question = replace(mock, answers=tuple(answers)), open_question(mock)
            if question is None:
                return None
            if step.number != mock.step:
                return added
            is_short = question.part == LONG_TURN and long_turn_seconds(added) < _SHORT_LONG_TURN_S
            return added if is_short and not has_begun_answer(mock) else replace(added, step=mock.step + 1)

        return await _change(turn, step, change)

    async def skip(self, turn: Turn, step: Step) -> Mock | None:
        def change(mock: Mock) -> Mock | None:
            return replace(mock, step=mock.step + 1) if mock.step == step.number and open_question(mock) else None

        return await _change(turn, step, change)

    async def take_back(self, turn: Turn, step: Step) -> Mock | None:
        """听错了: that question's answer is dropped. It is asked again, unless a later one has been answered."""

        def change(mock: Mock) -> Mock | None:
            kept = tuple(answer for answer in mock.answers if answer.question != step.number)
            if kept == mock.answers:
                return None
            is_latest = all(answer.question < step.number for answer in kept)
            return replace(mock, answers=kept, step=step.number if is_latest else mock.step)

        return await _change(turn, step, change)

    async def current(self, turn: Turn, step: Step) -> Mock | None:
        async with turn.read() as tx:
            return await _of(tx, turn, step)

    async def abandon(self, turn: Turn, step: Step) -> bool:
        async def write(tx: Tx) -> bool:
            if found := await _of(tx, turn, step):
                await exercises.remove(tx, turn.learner_id, _KIND)
            return found is not None

        return await turn.once("abandon mock", bool, write)

    async def finish(self, turn: Turn, mock: Mock) -> Debrief | TooLittle | None:
        if recalled := await turn.recall("finish mock", Debrief | TooLittle | None):
            return recalled  # type: ignore[no-any-return]
        debrief = None
        if words_said(mock) >= FEWEST_WORDS:
            readings = await self._read(turn, mock)
            debrief = debrief_of(mock, readings, study_day(turn.now, (await turn.learner()).timezone))

        async def write(tx: Tx) -> Debrief | TooLittle | None:
            if await _of(tx, turn, Step(_KIND, mock.id, mock.step)) is None:
                return None
            await exercises.remove(tx, turn.learner_id, _KIND)
            if debrief is None:
                return TooLittle()
            learner, stored = await learners.get(tx, turn.learner_id), await history.all_sessions(tx, turn.learner_id)
            if debrief.fluency:
                await voice.add(tx, learner.id, VoiceNote(turn.now, debrief.fluency))
            sessions = await history.save(tx, learner, stored, [*stored, debrief.session], turn.now)
            return replace(debrief, session=sessions[-1])

        return await turn.once("finish mock", Debrief | TooLittle | None, write)

    async def _read(self, turn: Turn, mock: Mock) -> list[list[Reading]]:
        """Each answer's sentences. Its question goes with them, since that shows the tense."""
        async with turn.read() as tx:
            waived = await waivers.of(tx, turn.learner_id)
        questions, spoken = mock_sets()[mock.set_name].questions, CheckRequest("", Strictness.NATURAL, waived)
        requests = [
            [
                replace(
                    spoken, text=text, ignored=_TRANSCRIBERS, unsure=one.unsure, before=questions[one.question].text
                )
                for text in sentences(one.text)
            ]
            for one in mock.answers
        ]
        readings = iter(await self._mender.check_all([*chain(*requests)], in_turn(self._endpoint, turn), _CHECKING_S))
        return [list(islice(readings, len(of_answer))) for of_answer in requests]


async def _of(tx: Tx, turn: Turn, step: Step) -> Mock | None:
    mock = await find(tx, turn, _KIND, Mock)
    return mock if mock and mock.id == step.exercise_id else None


async def _change(turn: Turn, step: Step, change: Callable[[Mock], Mock | None]) -> Mock | None:
    async def write(tx: Tx) -> Mock | None:
        mock = await _of(tx, turn, step)
        if changed := mock and change(mock):
            await keep_open(tx, turn, _KIND, changed)
        return changed

    return await turn.once("mock", Mock | None, write)
