"""/group: the group's settings, which anyone may read and only an admin change."""

from datetime import time
from typing import Any

from telegram import InlineKeyboardMarkup

from coach.groups import lifecycle
from coach.groups.quiz import DAILY_OPEN_HOURS
from coach.reminders.clock_time import parse_time
from coach.reminders.zones import find_zone, zone_name
from domain.findings import Strictness
from domain.groups import Group, Mode
from domain.levels import Band
from handlers.conversation.level import BAND_NAMES
from handlers.groups.visit import Visit, sees_everything
from handlers.kit.buttons import StaleButton, choice, in_rows, keyboard
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.practice.strictness import PROFILE_NAMES

SET = "g_set"
_MODE_NAMES = {Mode.QUIET: "安静", Mode.COACH: "陪练"}
_MODE_MEANINGS = {
    Mode.QUIET: "只回应命令和对我说的话",
    Mode.COACH: "还会看发过 /join 的同学说的英语，有错才出声",
}
_SECONDS, _SHORTEST_S, _LONGEST_S = (20, 30, 60), 10, 600
_DAILY_TIMES = (time(8), time(20))
_BLIND = (
    "⚠️ 我开着 Telegram 的隐私模式，看不到群里的聊天，coach 模式不会生效。"
    "请把我设为管理员；或请运行我的人在 @BotFather 里用 /setprivacy 关掉它，再把我移出并重新加入。"
)
_USAGE = lines(
    "/group coach 或 /group quiet",
    "/group B1-B2（难度）",
    "/group natural（严格度：lenient、natural、exam）",
    f"/group time 45（每题秒数，{_SHORTEST_S} 到 {_LONGEST_S}）",
    "/group daily 20:30 或 /group daily off",
    "/group timezone 东京",
)


async def on_group(visit: Visit, argument: str) -> None:
    if not argument:
        await _show(visit, visit.group)
        return
    await visit.require_admin()
    if settings := _settings_in(argument, visit.chat.thread_id):
        await _apply(visit, settings)
    else:
        await visit.reply(lines(f"没看懂「{escape(shorten(argument, 30))}」，设置没有改。可以这样写：", _USAGE))


async def on_set(visit: Visit, value: str) -> None:
    settings = _settings_in(value, visit.chat.thread_id)
    if settings is None:
        raise StaleButton
    await visit.require_admin()
    await visit.toast("已设置")
    await _apply(visit, settings)


async def _apply(visit: Visit, settings: dict[str, Any]) -> None:
    await _show(visit, await lifecycle.change(visit.coach.database, visit.group.id, visit.turn.now, **settings))


def _settings_in(argument: str, thread_id: int | None) -> dict[str, Any] | None:
    word, _, rest = " ".join(argument.lower().split()).partition(" ")
    match word:
        case "daily" | "每日一题" if rest in ("off", "关", "关闭"):
            return {"daily_time": None}
        case "daily" | "每日一题" if (at := parse_time(rest)) is not None:
            return {"daily_time": at, "daily_thread_id": thread_id}
        case "timezone" | "时区" if zone := find_zone(rest):
            return {"timezone": zone}
        case "time" | "限时" if rest.isdecimal() and len(rest) < 5 and _SHORTEST_S <= int(rest) <= _LONGEST_S:
            return {"poll_seconds": int(rest)}
        case "mode" | "level" | "strictness" | "模式" | "难度" | "严格度":
            return _named(rest)
    return None if rest else _named(word)


def _named(word: str) -> dict[str, Any] | None:
    kinds: dict[str, dict[Any, str]] = {"mode": _MODE_NAMES, "band": BAND_NAMES, "strictness": PROFILE_NAMES}
    found = ({kind: key} for kind, names in kinds.items() for key, name in names.items() if word in (key.lower(), name))
    return next(found, None)


async def _show(visit: Visit, group: Group) -> None:
    is_blind = group.mode is Mode.COACH and not await sees_everything(visit.chat)
    daily = f"{group.daily_time:%H:%M}，开放 {DAILY_OPEN_HOURS} 小时" if group.daily_time else "关"
    text = lines(
        bold("群设置") + "（只有管理员能改）",
        f"模式：{bold(f'{_MODE_NAMES[group.mode]} {group.mode}')}，{_MODE_MEANINGS[group.mode]}",
        f"难度：{BAND_NAMES[group.band]} {group.band}",
        f"纠错严格度：{PROFILE_NAMES[group.strictness]} {group.strictness}",
        f"小测每题：{group.poll_seconds} 秒",
        f"每日一题：{daily}（改时间：/group daily 20:30）",
        f"时区：{escape(zone_name(group.timezone))}（改时区：/group timezone 东京）",
        f"群 ID：<code>{group.chat_id}</code>",
        f"\n{_BLIND}" if is_blind else None,
    )
    await visit.show(text, _buttons(group))


def _buttons(group: Group) -> InlineKeyboardMarkup | None:
    dailies = [
        choice(f"每日 {at:%H:%M}", SET, f"daily {at:%H:%M}", chosen=group.daily_time == at) for at in _DAILY_TIMES
    ]
    return keyboard(
        [choice(f"{_MODE_NAMES[mode]} {mode}", SET, mode, chosen=group.mode is mode) for mode in Mode],
        *in_rows((choice(f"{BAND_NAMES[band]} {band}", SET, band, chosen=group.band is band) for band in Band), 2),
        [choice(f"{PROFILE_NAMES[one]}纠错", SET, one, chosen=group.strictness is one) for one in Strictness],
        [choice(f"每题 {span} 秒", SET, f"time {span}", chosen=group.poll_seconds == span) for span in _SECONDS],
        [*dailies, choice("不出题", SET, "daily off", chosen=group.daily_time is None)],
    )
