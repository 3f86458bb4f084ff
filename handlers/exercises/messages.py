"""Hands a message, or a wish to stop, to the exercise that is open. Each gives False if none is."""

from datetime import datetime

from telegram import Update

from coach.exercises.opening import Step, step_in_front
from coach.practice.routing import RoundAnswer, RoundRequest
from domain.exercises import ExerciseKind
from handlers.exercises import dictation, mock, shadowing, translation
from handlers.exercises.steps import pressed_step
from handlers.kit.buttons import StaleButton
from handlers.kit.context import Context, message_of
from handlers.kit.sending import send, toast
from handlers.media.voice_notes import sound_in

_MODULES = {
    ExerciseKind.DICTATION: dictation,
    ExerciseKind.SHADOWING: shadowing,
    ExerciseKind.MOCK: mock,
    ExerciseKind.TRANSLATION: translation,
}


async def takes_text(update: Update, context: Context, said: RoundAnswer | RoundRequest, sent_at: datetime) -> bool:
    step = await step_in_front(context.turn, sent_at)
    if step is None:
        return False
    match said, step.kind:
        case RoundAnswer(text), kind:
            await _MODULES[kind].on_text(update, context, step, text)
        case RoundRequest("give up"), ExerciseKind.DICTATION:
            await dictation.write_down(update, context, step, "")
        case RoundRequest("give up"), ExerciseKind.SHADOWING:
            await shadowing.move_on(update, context, step)
        case RoundRequest("give up"), ExerciseKind.MOCK:
            await mock.skip(update, context, step)
        case RoundRequest("hint"), ExerciseKind.DICTATION:
            await dictation.give_hint(update, context, step)
        case RoundRequest("give up"), ExerciseKind.TRANSLATION:
            await translation.give_up(update, context, step)
        case _, ExerciseKind.TRANSLATION:
            await translation.give_hint(update, context, step)
        case _, kind:
            await _MODULES[kind].repeat_slowly(update, context, step)
    return True


async def takes_voice(update: Update, context: Context) -> bool:
    """Hand a voice note to the open exercise, and return whether it took it. A forwarded note is never an answer."""
    message = message_of(update)
    sound = None if message.forward_origin else sound_in(message)
    step = await step_in_front(context.turn, message.date) if sound else None
    if sound is None or step is None or step.kind is ExerciseKind.TRANSLATION:  # its transcript is the answer
        return False
    if step.kind is ExerciseKind.DICTATION:
        await send(update, "正在听写，请打字作答。想练说，可以发 /shadow。")
    else:
        await _MODULES[step.kind].on_voice(update, context, step, sound)
    return True


async def takes_stop(update: Update, context: Context) -> bool:
    step = await step_in_front(context.turn, context.turn.now)
    if step:
        await _stop(update, context, step)
    return step is not None


async def on_end(update: Update, context: Context, value: str) -> None:
    await _stop(update, context, pressed_step(value)[0])


async def _stop(update: Update, context: Context, step: Step) -> None:
    if step.kind is ExerciseKind.MOCK:
        await mock.abandon(update, context, step)
        return
    moved = await context.coach.drills.stop(context.turn, step)
    if moved is None:
        raise StaleButton
    await toast(update)
    await _MODULES[step.kind].send_result(update, moved)
