"""/mock: a speaking test in three parts, with no correction until its end."""

from dataclasses import replace

from telegram import Update

from coach.exercises.mock_debrief import Debrief
from coach.exercises.mock_sets import LONG_TURN, MockQuestion, mock_sets
from coach.exercises.mocks import TooLittle, has_begun_answer, open_question
from coach.exercises.opening import Step
from coach.media.station import Obstructed
from coach.media.transcribing import Transcript, Unheard
from domain.exercises import ExerciseKind, Mock
from handlers.exercises.mock_debrief import send_debrief
from handlers.exercises.steps import END, can_run, pressed_step, step_button, step_of
from handlers.kit.buttons import Row, StaleButton, button, keyboard
from handlers.kit.context import Context
from handlers.kit.files import download
from handlers.kit.markup import bold, escape, lines, spoiler
from handlers.kit.sending import send, show, toast, typing
from handlers.media.listen import say_aloud
from handlers.media.notices import HEARING, announcer, obstacle_text
from handlers.media.voice_notes import UNHEARD, Sound, transcript_html

SKIP, MISHEARD, AFRESH = "mock_skip", "mock_misheard", "mock_afresh"
_KIND = ExerciseKind.MOCK
_OPENINGS = {1: "Part 1 · 每题答两三句。", 3: "Part 3 · 说出观点、理由和例子，每题半分钟到一分钟。"}
_TELL_ME_MORE = "Can you tell me a little more about that?"


async def on_mock(update: Update, context: Context, argument: str) -> None:
    sets = mock_sets()
    name = next((name for name, one in sets.items() if argument.lower() in (name, one.title)), "")
    if argument and not name:
        titles = "、".join(one.title for one in sets.values())
        await send(update, f"没有这套题。直接发 /mock，或在后面加一个话题：{titles}。")
    elif await can_run(update, [(HEARING, context.coach.media.transcriber.station)]):
        await _begin(update, context, await context.coach.mocks.start(context.turn, name))


async def on_afresh(update: Update, context: Context, value: str) -> None:
    await _current(update, context, pressed_step(value)[0])
    await _begin(update, context, await context.coach.mocks.start(context.turn, afresh=True))


async def on_text(update: Update, _context: Context, step: Step, _text: str) -> None:
    await send(update, "正在口语模考：请按住麦克风，用英语语音回答。", keyboard(_buttons(step)))


async def on_voice(update: Update, context: Context, step: Step, sound: Sound) -> None:
    mocks, turn = context.coach.mocks, context.turn
    mock = await mocks.recall_answer(turn)
    if mock is None:
        try:
            said = await _transcribe(update, context, sound)
        except Obstructed as obstructed:
            await send(update, obstacle_text(replace(HEARING, instead="这道题还等着你。"), obstructed.obstacle))
            return
        if isinstance(said, Unheard):
            await send(update, UNHEARD[said], keyboard(_buttons(step)))
            return
        mock = await mocks.answer(turn, step, said)
    if mock is None:
        await send(update, "听完这条时模考已经结束了，所以没有算。")
        return
    answers = [answer for answer in mock.answers if answer.question == step.number]
    withdraw = [step_button("听错了，重答", MISHEARD, step)] if open_question(mock) else []
    await send(update, transcript_html(answers[-1].text), keyboard(withdraw))
    if len(answers) == 1 or mock_sets()[mock.set_name].questions[step.number].part == LONG_TURN:
        await _go_on(update, context, mock)


async def repeat_slowly(update: Update, context: Context, step: Step) -> None:
    await _go_on(update, context, await _current(update, context, step), slowly=True)


async def skip(update: Update, context: Context, step: Step) -> None:
    mock = await context.coach.mocks.skip(context.turn, step)
    await toast(update, None if mock else "这道题已经过去了")
    if mock:
        await _go_on(update, context, mock)


async def on_skip(update: Update, context: Context, value: str) -> None:
    await skip(update, context, pressed_step(value)[0])


async def on_misheard(update: Update, context: Context, value: str) -> None:
    step, _ = pressed_step(value)
    mock = await context.coach.mocks.take_back(context.turn, step)
    if mock is None:
        raise StaleButton
    await toast(update)
    await show(update, "已撤回，这个回答不算。")
    if mock.step == step.number:
        await _go_on(update, context, mock)


async def abandon(update: Update, context: Context, step: Step) -> None:
    if not await context.coach.mocks.abandon(context.turn, step):
        raise StaleButton
    await toast(update)
    await send(update, "模考已放弃，没有留下记录。", keyboard([button("重新考一次", "mock")]))


async def _current(update: Update, context: Context, step: Step) -> Mock:
    mock = await context.coach.mocks.current(context.turn, step)
    if mock is None:
        raise StaleButton
    await toast(update)
    return mock


async def _begin(update: Update, context: Context, mock: Mock) -> None:
    chosen = mock_sets()[mock.set_name]
    text = lines(
        bold(f"雅思口语模考 · {chosen.title}"),
        "接着上次没考完的继续。"
        if mock.step
        else f"三个部分，共 {len(chosen.questions)} 题，大约 10 分钟。每题用一条语音回答；中途不纠错，考完一起讲评。",
    )
    await send(update, text, keyboard([step_button("换一套", AFRESH, step_of(_KIND, mock))]))
    await _go_on(update, context, mock)


async def _go_on(update: Update, context: Context, mock: Mock, *, slowly: bool = False) -> None:
    question = open_question(mock)
    if question is None:
        await _finish(update, context, mock)
        return
    has_voice, markup = not context.coach.media.mouth.obstacle, keyboard(_buttons(step_of(_KIND, mock)))
    if has_begun_answer(mock):
        said, text = _TELL_ME_MORE, lines(bold(_TELL_ME_MORE), "Part 2 要讲满一分钟。再补充一些，或点「跳过」。")
    else:
        said, text = question.text, _question_text(mock, question, is_hidden=has_voice)
    if has_voice:
        await say_aloud(update, context, said, slowly=slowly, caption=text, markup=markup)
    else:
        await send(update, text, markup)


def _question_text(mock: Mock, question: MockQuestion, *, is_hidden: bool) -> str:
    questions = mock_sets()[mock.set_name].questions
    place = f"{mock.step + 1}/{len(questions)}"
    if question.part == LONG_TURN:
        card = lines(bold(question.text), "You should say:", *(f"• {escape(point)}" for point in question.points))
        return lines(f"{place} Part 2 · 先准备 1 分钟，再用一条语音讲 1–2 分钟。", "", card)
    opens_part = mock.step == 0 or questions[mock.step - 1].part != question.part
    heading = _OPENINGS[question.part] if opens_part else f"Part {question.part}"
    advice = "没听清就点开下面的文字。" if is_hidden and mock.step == 0 else ""
    return lines(f"{place} {heading}{advice}", spoiler(question.text) if is_hidden else bold(question.text))


async def _transcribe(update: Update, context: Context, sound: Sound) -> Transcript | Unheard:
    transcriber = context.coach.media.transcriber
    context.delivery.step_aside()
    async with typing(update), transcriber.station.place(context.turn.learner_id):
        content, announce = await download(sound), announcer(update, context, HEARING)
        said = Unheard.TOO_LONG if content is None else await transcriber.transcribe(content, announce)
        await context.delivery.step_back()
    return said


async def _finish(update: Update, context: Context, mock: Mock) -> None:
    await send(update, "That is the end of the test. 正在整理讲评，请稍等。")
    context.delivery.step_aside()
    async with typing(update):
        outcome = await context.coach.mocks.finish(context.turn, mock)
    if isinstance(outcome, Debrief):
        await send_debrief(update, context, outcome)
    elif isinstance(outcome, TooLittle):
        text = "听清的内容太少，没法评分，这次不记录。每题试着答两三句；也可以先用跟读热热身。"
        await send(update, text, keyboard([button("重新考一次", "mock"), button("练跟读", "shadow")]))


def _buttons(step: Step) -> Row:
    return [step_button("跳过", SKIP, step), step_button("放弃模考", END, step)]
