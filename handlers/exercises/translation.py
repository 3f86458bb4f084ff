"""/translate: put a Chinese sentence into English."""

from telegram import Update

from coach.exercises.drills import LARGEST_SIZE, Moved
from coach.exercises.opening import Step
from coach.exercises.translations import Mark, Translated
from coach.lexicon.locate import locate
from coach.patterns import describe
from coach.practice.courtesy import bare
from coach.practice.routing import MOST_TYPED_WORDS
from coach.questions.hints import sentence_hints
from coach.text.language import english_words
from coach.text.wording import has_chinese
from coach.turn import offers
from domain.exercises import Drill, ExerciseKind, Sentence
from domain.findings import Verdict
from handlers.exercises.steps import END, pressed_step, step_button, step_of
from handlers.kit.buttons import StaleButton, button, keyboard, number
from handlers.kit.context import Context, occasion_of
from handlers.kit.markup import bold, escape, lines
from handlers.kit.sending import send, set_buttons, toast, typing
from handlers.practice.correction_block import correction_block
from handlers.review.review import size_in
from handlers.translation import into_chinese

HINT, GIVE_UP, JUDGE, DISPUTE = "translation_hint", "translation_give_up", "translation_judge", "translation_dispute"
_KIND = ExerciseKind.TRANSLATION
_USAGE = f"句数要在 1 到 {LARGEST_SIZE} 之间，例如 /translate 10。"
_JUDGEMENTS = {
    **dict.fromkeys(("对", "对了", "算对", "一样", "是", "yes"), Mark.RIGHT),
    **dict.fromkeys(("不对", "错", "错了", "算错", "不一样", "no"), Mark.DIFFERENT),
}


async def on_translate(update: Update, context: Context, argument: str) -> None:
    """Start a translation exercise. Given a text in place of a number, translate that text instead."""
    count = argument.removesuffix("句").strip()
    size = size_in(count, LARGEST_SIZE)
    if size or not argument:
        await _ask(update, await context.coach.translations.start(context.turn, size))
    elif has_chinese(count) or english_words(count):
        await into_chinese.on_translate(update, context, argument)
    else:
        await send(update, _USAGE)


async def on_text(update: Update, context: Context, step: Step, text: str) -> None:
    drill = await context.coach.drills.at(context.turn, step)  # None in a replay, once the round has moved on
    if bare(text) in _JUDGEMENTS and (drill is None or drill.unjudged):
        await _settle(update, context, step, _JUDGEMENTS[bare(text)])
    elif drill and drill.unjudged:
        await _ask(update, drill)
    elif has_chinese(text) or not 0 < len(english_words(text)) <= MOST_TYPED_WORDS:
        buttons = [step_button("提示", HINT, step), step_button("不会", GIVE_UP, step), step_button("结束", END, step)]
        await send(update, "正在练翻译：请用一句英文作答，不要夹中文。有词想不起来，就点“提示”。", keyboard(buttons))
    else:
        async with typing(update):
            done = await context.coach.translations.answer(context.turn, step, text, occasion_of(update, context))
        await _present(update, context, step, done)


async def give_up(update: Update, context: Context, step: Step) -> None:
    await _settle(update, context, step, Mark.GIVEN_UP)


async def give_hint(update: Update, context: Context, step: Step) -> None:
    drill = await context.coach.drills.at(context.turn, step)
    if drill is None:
        raise StaleButton
    await toast(update)
    sentence = drill.sentence
    hint = lines(
        f"💡 {escape(sentence_hints(sentence.english)[-1])}",
        f"可以用上 {bold(sentence.due_word)}" if sentence.due_word else None,
        escape(describe(sentence.pattern).tip) if sentence.pattern else None,
    )
    await send(update, hint)


async def on_hint(update: Update, context: Context, value: str) -> None:
    await give_hint(update, context, pressed_step(value)[0])


async def on_give_up(update: Update, context: Context, value: str) -> None:
    await give_up(update, context, pressed_step(value)[0])


async def on_judge(update: Update, context: Context, value: str) -> None:
    step, is_right = pressed_step(value)
    await _settle(update, context, step, Mark.RIGHT if is_right else Mark.DIFFERENT)


async def on_dispute(update: Update, context: Context, value: str) -> None:
    if (verdict := await offers.take(context.turn, number(value), Verdict)) is None:
        raise StaleButton
    await context.coach.translations.dispute(context.turn, verdict)
    await toast(update, "已撤回：不记入错题本，以后也不会再这样改你的句子")
    await set_buttons(update, None)


async def send_result(update: Update, moved: Moved) -> None:
    scores = moved.drill.scores
    if not scores:
        await send(update, "翻译练习结束了，没有作答，也没有记录。")
        return
    text = f"{bold('翻译练习结束')}：{len(scores)} 句里译对 {scores.count(100)} 句。"
    await send(update, text, keyboard([button("再来一轮", "translate")]))


async def _settle(update: Update, context: Context, step: Step, mark: Mark) -> None:
    done = await context.coach.translations.settle(context.turn, step, mark)
    await toast(update, None if done else "这一句已经过去了")
    if done is None:
        return
    await set_buttons(update, None)
    if mark is Mark.GIVEN_UP:
        await send(update, lines("没关系，看一遍：", _model_answer(done.sentence)))
    await _go_on(update, done.drill)


async def _present(update: Update, context: Context, step: Step, done: Translated | None) -> None:
    if done is None:
        return
    verdict, model = done.verdict, _model_answer(done.sentence, done.verdict)
    match done.mark:
        case Mark.ILLEGIBLE:
            await send(update, "这条我没看懂，不太像英语。检查一下拼写再发一次？")
            return
        case Mark.UNSURE:
            is_doubted = verdict is not None and not verdict.is_right
            found = "这句读起来可能有问题，但我拿不准。" if is_doubted else "没有发现语法问题，但说法和参考译文不同。"
            await _ask_to_judge(update, step, lines(found, model))
            return
        case Mark.FAULTY if verdict:
            dispute = button("我没写错", DISPUTE, await offers.keep(context.turn, verdict))
            await send(update, lines(correction_block(verdict), "", model), keyboard([dispute]))
        case Mark.DIFFERENT:
            await send(update, lines(f"❌ 意思有出入：{escape(done.reason)}", model))
        case _:
            await send(update, lines("✅ 译对了", model))
    await _go_on(update, done.drill)


async def _go_on(update: Update, drill: Drill) -> None:
    moved = Moved(drill)
    await (send_result(update, moved) if moved.is_over else _ask(update, drill))


async def _ask(update: Update, drill: Drill) -> None:
    step, sentence = step_of(_KIND, drill), drill.sentence
    if drill.unjudged:
        shown = lines(escape(sentence.chinese), f"你的译文：{escape(drill.unjudged)}", _model_answer(sentence))
        await _ask_to_judge(update, step, shown)
        return
    text = lines(
        bold(f"翻译 {drill.step + 1}/{len(drill.sentences)}"),
        escape(sentence.chinese),
        "\n译成英文发给我。意思对、没有错就行，不必和参考译文一样。" if drill.step == 0 else None,
    )
    actions = (("提示", HINT), ("不会", GIVE_UP), ("结束", END))
    await send(update, text, keyboard([step_button(label, action, step) for label, action in actions]))


async def _ask_to_judge(update: Update, step: Step, shown: str) -> None:
    choices = [step_button("算对", JUDGE, step, 1), step_button("算错", JUDGE, step, 0)]
    await send(update, lines(shown, "", "我判断不了你的译法对不对。对照一下，你来定："), keyboard(choices))


def _model_answer(sentence: Sentence, verdict: Verdict | None = None) -> str:
    """With what the sentence was chosen to practise, unless the answer shows that."""
    is_used = verdict is not None and sentence.due_word and locate(sentence.due_word, verdict.text)
    return lines(
        f"参考译文：{bold(sentence.english)}",
        f"留意该复习的词：{escape(sentence.due_word)}" if sentence.due_word and not is_used else None,
        f"这句练的是你的易错点：{escape(describe(sentence.pattern).title)}" if sentence.pattern else None,
    )
