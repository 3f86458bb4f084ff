"""What the exercises share: buttons that name a step, and the check that the models can run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from telegram import InlineKeyboardButton, Update

from coach.exercises.opening import Step
from coach.media.station import Station
from domain.exercises import Drill, ExerciseKind, Mock
from handlers.kit.buttons import StaleButton, button, numbers
from handlers.kit.sending import send
from handlers.media.notices import Ability, obstacle_text

END = "exercise_end"
_KINDS = list(ExerciseKind)


def step_of(kind: ExerciseKind, state: Drill | Mock) -> Step:
    return Step(kind, state.id, state.step)


def step_button(label: str, action: str, step: Step, extra: int = 0) -> InlineKeyboardButton:
    return button(label, action, _KINDS.index(step.kind), step.exercise_id, step.number, extra)


def pressed_step(value: str) -> tuple[Step, int]:
    """Parse a button's value into its step and its extra number."""
    kind, exercise_id, number, extra = numbers(value, 4)
    if kind >= len(_KINDS):
        raise StaleButton
    return Step(_KINDS[kind], exercise_id, number), extra


async def can_run(update: Update, needed: Sequence[tuple[Ability, Station[Any]]]) -> bool:
    """Check that the needed models can run, and tell the learner why if one cannot."""
    for ability, station in needed:
        if station.obstacle:
            await send(update, obstacle_text(replace(ability, instead=""), station.obstacle))
            return False
    return True
