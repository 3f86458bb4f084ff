"""/leaderboard in the group, and /class in an admin's private chat."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from telegram import Update

from coach.groups import standings
from coach.groups.standings import MONTH_DAYS, WEEK_DAYS, ClassReport, Pupil
from domain.groups import Group, Tally
from handlers.groups.links import CLASS, private_link
from handlers.groups.sending import GroupChat
from handlers.groups.visit import Visit, admins_of
from handlers.kit.buttons import keyboard
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.kit.sending import send

_PLACES, _NAMES_IN_A_PLACE = 10, 8
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def podium(tallies: Sequence[Tally], last_place: int) -> Iterator[str]:
    for place, tied in groupby(standings.placed(tallies, last_place), key=lambda entry: entry[0]):
        sharing = [tally for _, tally in tied]
        names = "、".join(tally.name for tally in sharing[:_NAMES_IN_A_PLACE])
        more = f" 等 {len(sharing)} 人" if len(sharing) > _NAMES_IN_A_PLACE else ""
        yield f"{_MEDALS.get(place, f'{place}.')} {escape(names)}{more}：答对 {sharing[0].right} 题"


async def on_leaderboard(visit: Visit, _argument: str) -> None:
    monday, tallies = await standings.leaderboard(visit.turn, visit.group)
    places = list(podium(tallies, _PLACES))
    if not places:
        await visit.reply("本周的排行榜还空着。发 /quiz 来一轮吧。")
        return
    heading = f"{bold('本周排行榜')}（{monday.month} 月 {monday.day} 日起，{len(tallies)} 人参加）"
    await visit.reply(lines(heading, *places, "", "只算本群的小测和每日一题，每周一重新开始。"))


async def on_class_in_group(visit: Visit, _argument: str) -> None:
    link = private_link(visit.chat.bot, f"{CLASS}_{visit.group.id}")
    await visit.reply("全班的学习情况只在私聊里给群管理员看。", keyboard([link]))


async def on_class(update: Update, context: Context, argument: str) -> None:
    turn = context.turn
    group_id = int(argument) if argument.isascii() and argument.isdigit() and len(argument) < 19 else None
    taught = [
        group
        for group in await standings.groups_to_ask(turn, group_id)
        if turn.learner_id in await admins_of(GroupChat(update.get_bot(), context.coach, group, None))
    ]
    if not taught:
        await send(update, "/class 只给群管理员看。如果你是管理员，请在那个群里发 /class，再点我回复的按钮。")
    for group in taught:
        await send(update, _class_text(group, await standings.class_report(turn, group)))


def _class_text(group: Group, report: ClassReport) -> str:
    if not report.pupils:
        return lines(bold(group.title), "还没有同学同意公开学习情况。请大家在群里发 /join，再点「同意」。")
    return lines(
        f"{bold(group.title)}：{len(report.pupils)} 位同学同意公开",
        *map(_pupil_lines, report.pupils),
        f"\n{bold(f'这些同学近 {WEEK_DAYS} 天错得最多的题')}" if report.hardest else None,
        *(f"{escape(shorten(question.recap, 200))} · {misses} 人" for question, misses in report.hardest),
    )


def _pupil_lines(pupil: Pupil) -> str:
    return lines(
        f"\n{bold(pupil.name)}",
        f"近 {WEEK_DAYS} 天学了 {pupil.days_in_week} 天，近 {MONTH_DAYS} 天学了 {pupil.days_in_month} 天",
        f"近 {WEEK_DAYS} 天群小测：{f'答对 {pupil.right}/{pupil.answered}' if pupil.answered else '没有作答'}",
    )
