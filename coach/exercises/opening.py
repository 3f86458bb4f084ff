"""Which exercise is open. One of them, or a round of review, takes the learner's messages at a time."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from coach.review.round_end import IDLE_LIMIT, end_round, open_round
from coach.turn import Turn
from domain.exercises import Drill, ExerciseKind, Mock
from store import exercises, learners
from store.database import Tx
from store.exercises import State

KEPT_FOR = timedelta(days=1)  # after IDLE_LIMIT it takes no messages, but its command and buttons take it up again


@dataclass(frozen=True)
class Step:
    """The sentence or question that a button or a voice note belongs to."""

    kind: ExerciseKind
    exercise_id: int
    number: int


async def find(tx: Tx, turn: Turn, kind: ExerciseKind, shape: type[State]) -> State | None:
    return await exercises.find(tx, turn.learner_id, kind, shape, turn.now - KEPT_FOR)


async def keep_open(tx: Tx, turn: Turn, kind: ExerciseKind, state: Drill | Mock) -> None:
    learner = await learners.get(tx, turn.learner_id)
    if round_ := await open_round(tx, learner, turn.now):
        await end_round(tx, learner, round_, turn.now)
    await exercises.save(tx, learner.id, kind, state, turn.now)


async def step_in_front(turn: Turn, sent_at: datetime) -> Step | None:
    """What a message answers. One sent in time still counts if the bot was down meanwhile.

    A step is stored, since handling the message moves the exercise on. Outside an exercise nothing is written.
    """
    recalled: Step | None = await turn.recall("exercise step", Step)
    if recalled:
        return recalled
    async with turn.read() as tx:
        kind = await exercises.in_front(tx, turn.learner_id, min(sent_at, turn.now) - IDLE_LIMIT)
        if kind is None or (await learners.get(tx, turn.learner_id)).awaited_command:
            return None
        state = await (find(tx, turn, kind, Mock) if kind is ExerciseKind.MOCK else find(tx, turn, kind, Drill))
    if state is None:
        return None

    async def keep(_tx: Tx) -> Step:
        return Step(kind, state.id, state.step)

    return await turn.once("exercise step", Step, keep, synced=False)
