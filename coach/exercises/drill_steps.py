"""The steps that every kind of drill takes. A step is one write, so a replay changes nothing."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from coach.exercises.opening import Step, find, keep_open
from coach.scheduling.study_day import study_day
from coach.turn import Turn
from domain.exercises import Drill, ExerciseResult
from store import exercises, learners
from store.database import Tx

T = TypeVar("T")


async def drill_at(tx: Tx, turn: Turn, step: Step) -> Drill | None:
    drill = await find(tx, turn, step.kind, Drill)
    return drill if drill and (drill.id, drill.step) == (step.exercise_id, step.number) else None


async def take_step(turn: Turn, step: Step, kind: type[T], act: Callable[[Tx, Drill], Awaitable[T]]) -> T | None:
    """None for a step that has passed."""

    async def write(tx: Tx) -> T | None:
        drill = await drill_at(tx, turn, step)
        return await act(tx, drill) if drill else None

    return await turn.once("drill", kind | None, write)


async def advance(tx: Tx, turn: Turn, step: Step, drill: Drill, score: int | None) -> Drill:
    moved = Drill(drill.id, drill.sentences, drill.step + 1, drill.scores if score is None else (*drill.scores, score))
    if moved.step < len(moved.sentences):
        await keep_open(tx, turn, step.kind, moved)
    else:
        await exercises.remove(tx, turn.learner_id, step.kind)
    return moved


async def log_result(tx: Tx, turn: Turn, step: Step, drill: Drill, score: int) -> None:
    day = study_day(turn.now, (await learners.get(tx, turn.learner_id)).timezone)
    result = ExerciseResult(step.kind, turn.now, day, drill.sentence.english, score)
    await exercises.add_results(tx, turn.learner_id, [result])
