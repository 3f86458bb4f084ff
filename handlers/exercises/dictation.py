"""/listen: hear a sentence, and write it down."""

from statistics import fmean

from telegram import Update

from coach.exercises.drills import LARGEST_SIZE, Moved
from coach.exercises.opening import Step
from coach.questions.hints import sentence_hints
from coach.questions.marking.dictation import MOST_TYPED_WORDS, Dictated, Slip
from coach.text.language import english_words
from coach.text.wording import has_chinese
from domain.exercises import Drill, ExerciseKind
from handlers.cards.look_up import save_buttons
from handlers.exercises.steps import END, can_run, pressed_step, step_button, step_of
from handlers.kit.buttons import Row, StaleButton, button, in_rows, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines
from handlers.kit.sending import send, toast
from handlers.media.listen import listen_button, say_aloud
from handlers.media.notices import SPEAKING
from handlers.review.review import size_in

SLOWER, HINT, GIVE_UP = "dictation_slower", "dictation_hint", "dictation_give_up"
_KIND = ExerciseKind.DICTATION
_NEAR_PERCENT = 50
_USAGE = f"句数要在 1 到 {LARGEST_SIZE} 之间，例如 /listen 10。"


async def on_listen(update: Update, context: Context, argument: str) -> None:
    size = size_in(argument.removesuffix("句"), LARGEST_SIZE)
    if argument and not size:
        await send(update, _USAGE)
    elif await can_run(update, [(SPEAKING, context.coach.media.mouth)]):
        await _ask(update, context, await context.coach.drills.start(context.turn, _KIND, size))


async def on_text(update: Update, context: Context, step: Step, text: str) -> None:
    if has_chinese(text) or not 0 < len(english_words(text)) <= MOST_TYPED_WORDS:
        buttons = [step_button("不会", GIVE_UP, step), step_button("结束", END, step)]
        await send(update, "正在听写：把听到的那句英文打出来，听到几个词就写几个。", keyboard(buttons))
    elif await context.coach.drills.repeats_last(context.turn, step, text):
        await send(update, "这是上一句，这一遍不算。请写刚发的那条语音。")
    else:
        await write_down(update, context, step, text)


async def write_down(update: Update, context: Context, step: Step, answer: str) -> None:
    moved = await context.coach.drills.write_down(context.turn, step, answer)
    await toast(update, None if moved else "这一句已经过去了")
    if moved is None or moved.dictated is None:
        return
    again = await listen_button(context, moved.dictated.sentence, "🔊 对着再听")
    saves = await _save_rows(context, moved.dictated, moved.chinese)
    await send(update, _mark_text(moved.dictated, moved.chinese, gave_up=not answer), keyboard(*saves, again))
    await (send_result(update, moved) if moved.is_over else _ask(update, context, moved.drill))


async def repeat_slowly(update: Update, context: Context, step: Step) -> None:
    await _ask(update, context, await _open(update, context, step), slowly=True)


async def give_hint(update: Update, context: Context, step: Step) -> None:
    sentence = (await _open(update, context, step)).sentence
    await send(update, lines(f"💡 {escape(sentence_hints(sentence.english)[-1])}", escape(sentence.chinese) or None))


async def on_slower(update: Update, context: Context, value: str) -> None:
    await repeat_slowly(update, context, pressed_step(value)[0])


async def on_hint(update: Update, context: Context, value: str) -> None:
    await give_hint(update, context, pressed_step(value)[0])


async def on_give_up(update: Update, context: Context, value: str) -> None:
    await write_down(update, context, pressed_step(value)[0], "")


async def send_result(update: Update, moved: Moved) -> None:
    scores = moved.drill.scores
    if not scores:
        await send(update, "听写结束了，没有作答，也没有记录。")
        return
    text = f"{bold('听写结束')}：{len(scores)} 句里 {scores.count(100)} 句全对，平均正确率 {fmean(scores):.0f}%。"
    await send(update, text, keyboard([button("再来一轮", "listen_again"), button("练跟读", "shadow")]))


async def _open(update: Update, context: Context, step: Step) -> Drill:
    drill = await context.coach.drills.at(context.turn, step)
    if drill is None:
        raise StaleButton
    await toast(update)
    return drill


async def _ask(update: Update, context: Context, drill: Drill, *, slowly: bool = False) -> None:
    step, english = step_of(_KIND, drill), drill.sentence.english
    caption = lines(
        f"{bold(f'听写 {drill.step + 1}/{len(drill.sentences)}')} · {len(english.split())} 个词",
        "把听到的句子打出来，大小写和标点随意。" if drill.step == 0 and not slowly else None,
    )
    actions = (("🐢 慢一点", SLOWER), ("提示", HINT), ("不会", GIVE_UP), ("结束", END))
    buttons = [step_button(label, action, step) for label, action in actions]
    await say_aloud(update, context, english, slowly=slowly, caption=caption, markup=keyboard(buttons))


def _mark_text(dictated: Dictated, chinese: str, *, gave_up: bool) -> str:
    if gave_up:
        return lines("没关系，对着看一遍：", bold(dictated.sentence), escape(chinese) or None)
    said = [word for word in dictated.words if word.slip is not Slip.ADDED]
    sign = "🟡" if dictated.score >= _NEAR_PERCENT else "❌"
    right = f"{sign} 写对 {sum(not word.slip for word in said)}/{len(said)} 个词"
    marked, done = [], 0
    for word in dictated.slips:
        added = f" <s>{escape(word.typed)}</s>" if word.start else f"<s>{escape(word.typed)}</s> "
        marked += [escape(dictated.sentence[done : word.start])]
        marked += [added if word.slip is Slip.ADDED else f"<u>{bold(dictated.said(word))}</u>"]
        done = word.end
    return lines(
        right if dictated.slips else "✅ 全对",
        "".join([*marked, escape(dictated.sentence[done:])]),
        escape(chinese) or None,
        *(f"• {escape(note)}" for note in dictated.notes()),
    )


async def _save_rows(context: Context, dictated: Dictated, chinese: str) -> list[Row]:
    items = await context.coach.drills.missed_items(dictated, chinese)
    return in_rows(await save_buttons(context, items), 2) if items else []
