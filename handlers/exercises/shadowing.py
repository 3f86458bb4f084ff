"""/shadow: hear a sentence, say it back, and learn how clear it was."""

from statistics import fmean

from telegram import Update

from coach.clarity.rating import CLEAR_WORD, LONGEST_READING_S, Clarity, Unrated, said_words
from coach.exercises.drills import LARGEST_SIZE, Moved, Shadowed
from coach.exercises.opening import Step
from coach.media.scoring import score_reading
from coach.media.station import Obstructed
from coach.text.shortening import shorten
from coach.text.wording import has_chinese
from domain.exercises import Drill, ExerciseKind
from handlers.exercises.steps import END, can_run, pressed_step, step_button, step_of
from handlers.kit.buttons import Row, StaleButton, button, keyboard
from handlers.kit.context import Context
from handlers.kit.files import download
from handlers.kit.markup import bold, escape, lines
from handlers.kit.sending import send, toast, typing
from handlers.media.listen import say_aloud
from handlers.media.notices import RATING, SPEAKING, announcer, obstacle_text
from handlers.media.voice_notes import Sound
from handlers.review.review import size_in

SLOWER, WORD, NEXT = "shadow_slower", "shadow_word", "shadow_next"
_KIND = ExerciseKind.SHADOWING
_MOST_OWN_WORDS, _MOST_OWN_LETTERS = 30, 200
_USAGE = f"直接发 /shadow 就行。也可以带句数（1–{LARGEST_SIZE}），或一句想练的英文（{_MOST_OWN_WORDS} 个词以内）。"
_LIMITS = "分数只看每个音清不清楚，听不出重音和语调；标出的词只是提示，不进错题本。"
_VERDICTS = ((95, "很清楚 👏"), (88, "清楚"), (75, "能听懂，有些音不太准"), (0, "不太清楚，放慢一点再试试"))
_UNRATED = {
    Unrated.NO_SPEECH: "没有听到说话声，这次不打分。找个安静的地方，离麦克风近一点再说一次？",
    Unrated.OTHER_WORDS: "听起来不是这一句（也可能是太吵，或没说完），这次不打分。",
    Unrated.TOO_LONG: f"这条太长了。跟读只说这一句就好（{LONGEST_READING_S} 秒以内）。",
    Unrated.BROKEN: "这段声音打不开，请按住麦克风重新录一条。",
}


async def on_shadow(update: Update, context: Context, argument: str) -> None:
    size, media = size_in(argument.removesuffix("句"), LARGEST_SIZE), context.coach.media
    own = "" if size else " ".join(argument.split())
    if own and not _can_be_read(own):
        await send(update, _USAGE)
    elif await can_run(update, [(SPEAKING, media.mouth), (RATING, media.judge)]):
        await _ask(update, context, await context.coach.drills.start(context.turn, _KIND, size, own))


async def on_text(update: Update, _context: Context, step: Step, _text: str) -> None:
    await send(update, "正在跟读：请按住麦克风，用语音说这一句。", keyboard(_onward(step, "跳过")))


async def on_voice(update: Update, context: Context, step: Step, sound: Sound) -> None:
    drills, turn = context.coach.drills, context.turn
    if shadowed := await drills.recall_try(turn):
        await _send_score(update, step, shadowed)
        return
    drill = await drills.at(turn, step)
    if drill is None:
        return
    try:
        whole, *alone = await _rate(update, context, sound, [drill.sentence.english, *filter(None, [drill.word])])
    except Obstructed as obstructed:
        await send(update, obstacle_text(RATING, obstructed.obstacle))
        return
    if isinstance(whole, Clarity):
        shadowed = await drills.say_back(turn, step, whole)
        await (_send_score(update, step, shadowed) if shadowed else send(update, "这一句已经过去了，所以没有算。"))
    elif alone and isinstance(alone[0], Clarity):
        verdict = "这次听清了 ✅" if alone[0].score >= CLEAR_WORD else "还是不太清楚，可以再听再试"
        text = lines(f"{bold(drill.word)}：{verdict}", "再把整句说一遍：", escape(drill.sentence.english))
        await send(update, text, keyboard(_word_buttons(step, drill, [drill.word]), _onward(step)))
    else:
        wanted = f"请说 {bold(drill.word)}，或者整句：" if drill.word else "要说的是："
        await send(
            update, lines(_UNRATED[whole], wanted, bold(drill.sentence.english)), keyboard(_onward(step, "跳过"))
        )


async def repeat_slowly(update: Update, context: Context, step: Step) -> None:
    drill = await context.coach.drills.at(context.turn, step)
    if drill is None:
        raise StaleButton
    await toast(update)
    await _ask(update, context, drill, slowly=True)


async def move_on(update: Update, context: Context, step: Step) -> None:
    moved = await context.coach.drills.move_on(context.turn, step)
    await toast(update, None if moved else "这一句已经过去了")
    if moved:
        await (send_result(update, moved) if moved.is_over else _ask(update, context, moved.drill))


async def on_slower(update: Update, context: Context, value: str) -> None:
    await repeat_slowly(update, context, pressed_step(value)[0])


async def on_next(update: Update, context: Context, value: str) -> None:
    await move_on(update, context, pressed_step(value)[0])


async def on_word(update: Update, context: Context, value: str) -> None:
    step, index = pressed_step(value)
    drill = await context.coach.drills.at(context.turn, step)
    word = next(iter(_written(drill)[index:]), None) if drill else None
    if word is None or not await context.coach.drills.single_out(context.turn, step, word):
        raise StaleButton
    await toast(update)
    entry = await context.coach.look_up.english(word)
    ipa = entry.item.pronunciation if entry and entry.item.english.lower() == word.lower() else ""
    caption = lines(f"{bold(word)} {escape(ipa)}".strip(), "跟着说这个词，或者再说一遍整句。")
    await say_aloud(update, context, f"{word}.", slowly=True, caption=caption, markup=keyboard(_onward(step)))


async def send_result(update: Update, moved: Moved) -> None:
    scores = moved.drill.scores
    if not scores:
        await send(update, "跟读结束了，没有录音，也没有记录。")
        return
    text = f"{bold('跟读结束')}：读了 {len(scores)} 句，平均清晰度 {fmean(scores):.0f}（每句取最好的一次）。"
    await send(update, text, keyboard([button("再来一轮", "shadow"), button("口语模考", "mock")]))


async def _ask(update: Update, context: Context, drill: Drill, *, slowly: bool = False) -> None:
    step, sentence = step_of(_KIND, drill), drill.sentence
    caption = lines(
        f"跟读 {drill.step + 1}/{len(drill.sentences)}",
        bold(sentence.english),
        escape(shorten(sentence.chinese, _MOST_OWN_LETTERS)) or None,
        "\n听完按住麦克风，跟着说一遍。" if drill.step == 0 and not slowly else None,
    )
    markup = keyboard([step_button("🐢 慢一点", SLOWER, step), *_onward(step, "跳过")])
    await say_aloud(update, context, sentence.english, slowly=slowly, caption=caption, markup=markup)


async def _rate(update: Update, context: Context, sound: Sound, sentences: list[str]) -> list[Clarity | Unrated]:
    judge = context.coach.media.judge
    context.delivery.step_aside()
    async with typing(update), judge.place(context.turn.learner_id):
        ratings = await score_reading(judge, await download(sound), sentences, announcer(update, context, RATING))
        await context.delivery.step_back()
    return ratings


async def _send_score(update: Update, step: Step, shadowed: Shadowed) -> None:
    score, before, unclear = shadowed.clarity.score, shadowed.earlier_best, shadowed.least_clear
    verdict = next(words for least, words in _VERDICTS if score >= least)
    if unclear and score >= CLEAR_WORD:
        verdict = "大部分清楚"
    is_first = before is None and not shadowed.drill.scores
    text = lines(
        f"{bold(f'清晰度 {score}')} · {verdict}" + ("" if before is None else f"（之前最好 {before}）"),
        f"不太清楚的词：{'、'.join(map(bold, unclear))}" if unclear else None,
        "点一下单独听，再试一次。" if unclear else None,
        f"\n{_LIMITS}" if is_first else None,
    )
    is_last = shadowed.drill.step + 1 == len(shadowed.drill.sentences)
    onward = [step_button("完成", NEXT, step)] if is_last else _onward(step)
    await send(update, text, keyboard(_word_buttons(step, shadowed.drill, unclear), onward))


def _word_buttons(step: Step, drill: Drill, words: list[str]) -> Row:
    return [step_button(f"🔊 {word}", WORD, step, _written(drill).index(word)) for word in words]


def _onward(step: Step, label: str = "下一句") -> Row:
    return [step_button(label, NEXT, step), step_button("结束", END, step)]


def _written(drill: Drill) -> list[str]:
    return [word for word, _ in said_words(drill.sentence.english)]


def _can_be_read(sentence: str) -> bool:
    is_english = any(letter.isalpha() for letter in sentence) and not has_chinese(sentence)
    return is_english and len(sentence) <= _MOST_OWN_LETTERS and 0 < len(said_words(sentence)) <= _MOST_OWN_WORDS
