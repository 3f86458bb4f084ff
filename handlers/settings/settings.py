"""/settings: every preference in one place."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from telegram import Update

from coach.media.reading_aloud import voice_replies
from coach.reminders.preferences import reminder_of
from coach.reminders.zones import zone_name
from domain.cards import SchedulerName
from domain.exams import EXAMS
from handlers.conversation.facts import FACTS
from handlers.conversation.level import BAND_NAMES
from handlers.kit.buttons import StaleButton, button, choice, in_rows, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines
from handlers.kit.sending import show, toast
from handlers.media.listen import VOICE_REPLY_NAMES, VOICE_SETTINGS
from handlers.practice.strictness import PROFILE_NAMES
from handlers.speaking import speak

PREFER = "prefer"


@dataclass(frozen=True)
class _Preference:
    title: str
    explanation: str
    names: Mapping[Any, str]


# Those with no command of their own, by the learner's field.
_PREFERENCES = {
    "scheduler": _Preference(
        "复习算法",
        lines(
            "FSRS：按你的记忆情况安排，复习量最少（推荐）",
            "SM-2：Anki 的经典算法",
            "艾宾浩斯：固定间隔 1、2、4、7、15、30、60 天，/daily 里看过就算复习",
            "莱特纳：五个盒子，答对升一盒，答错回第一盒",
            "随时可以换，进度和已排好的日期都不变。",
        ),
        dict(zip(SchedulerName, ("FSRS", "SM-2", "艾宾浩斯", "莱特纳"), strict=True)),
    ),
    "desired_retention": _Preference(
        "目标记住率",
        lines(
            "FSRS 会在你还有这么大把握记得时，安排下一次复习。",
            "90% 适合大多数人；95% 的间隔不到它的一半，适合考前；80% 复习少得多，忘得也多。",
            "已排好的日期不变，每张卡片从下一次复习起按新目标排。",
        ),
        {share: f"{share:.0%}" for share in (0.8, 0.85, 0.9, 0.93, 0.95)},
    ),
    "target_exam": _Preference(
        "目标考试",
        "/new 和 /topic 会优先挑适合这门考试的内容。要背整本词书，发 /book。",
        {None: "不设"} | {exam.key: exam.name for exam in EXAMS.values()},
    ),
    "new_per_day": _Preference(
        "每日新卡",
        "一次添加很多卡片时，它们会排队，每天放出这么多张。逾期的卡片积多了就先暂停，补完再继续。",
        {count: f"{count} 张" for count in (5, 10, 20, 30, 50, 100)},
    ),
}


async def on_settings(update: Update, context: Context, _argument: str) -> None:
    learner, remind_at = await context.turn.learner(), (await reminder_of(context.turn)).local_time
    commands = {
        "level": (
            "难度",
            f"{BAND_NAMES[learner.band]} {learner.band}（{'固定' if learner.band_is_fixed else '自动'}）",
        ),
        "strictness": ("严格度", PROFILE_NAMES[learner.strictness]),
        "remind": ("提醒", f"每天 {remind_at:%H:%M}" if remind_at else "已关闭"),
        "timezone": ("时区", zone_name(learner.timezone)),
        VOICE_SETTINGS: ("朗读回复", VOICE_REPLY_NAMES[await voice_replies(context.turn)]),
    }
    own = [(one.title, one.names.get(getattr(learner, field), "")) for field, one in _PREFERENCES.items()]
    buttons = [
        *(button(title, command) for command, (title, _) in commands.items()),
        *(button(one.title, PREFER, field) for field, one in _PREFERENCES.items()),
        button("口语练习", speak.SETTINGS),
        button("我记得的事", FACTS),
    ]
    text = lines(bold("设置"), *(f"{title}：{escape(value)}" for title, value in (*commands.values(), *own)))
    await show(update, text, keyboard(*in_rows(buttons, 3)))


async def on_prefer(update: Update, context: Context, value: str) -> None:
    field, _, chosen = value.partition(":")
    preference = _PREFERENCES.get(field)
    options = {str(option): option for option in preference.names} if preference else {}
    if preference is None or (chosen and chosen not in options):
        raise StaleButton
    await toast(update, "已保存" if chosen else None)
    if chosen:
        await context.turn.change_learner(**{field: options[chosen]})
        await on_settings(update, context, "")
        return
    current = getattr(await context.turn.learner(), field)
    choices = (
        choice(name, PREFER, f"{field}:{option}", chosen=option == current) for option, name in preference.names.items()
    )
    await show(
        update,
        lines(bold(preference.title), preference.explanation),
        keyboard(*in_rows(choices, 4), [button("返回", "settings")]),
    )
