"""/strictness: shows and sets how strictly the learner is corrected."""

from telegram import Update

from domain.findings import Strictness
from domain.learner import Learner
from handlers.kit.buttons import Row, choice, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import bold, lines
from handlers.kit.sending import show

PROFILE_NAMES = {Strictness.LENIENT: "宽松", Strictness.NATURAL: "自然", Strictness.EXAM: "考试"}
_MEANINGS = {
    Strictness.LENIENT: "只改影响理解、很不地道的",
    Strictness.NATURAL: "再加上明显的语法、用词、拼写错误；gonna、dont 这类聊天写法不改",
    Strictness.EXAM: "连标点、语体这些小处也改",
}


async def on_strictness(update: Update, context: Context, argument: str) -> None:
    wanted = next((profile for profile, name in PROFILE_NAMES.items() if argument.lower() in (profile, name)), None)
    learner = await (context.turn.change_learner(strictness=wanted) if wanted else context.turn.learner())
    text = lines(
        "没有这一档。请点下面的按钮，或发 /strictness natural。\n" if argument and not wanted else None,
        f"纠错严格度：{bold(f'{PROFILE_NAMES[learner.strictness]} {learner.strictness}')}",
        "",
        *(f"{name} {profile}：{_MEANINGS[profile]}" for profile, name in PROFILE_NAMES.items()),
    )
    await show(update, text, keyboard(profile_row(learner, "strictness")))


def profile_row(learner: Learner, action: str) -> Row:
    return [
        choice(f"{name}纠错", action, profile, chosen=learner.strictness is profile)
        for profile, name in PROFILE_NAMES.items()
    ]
