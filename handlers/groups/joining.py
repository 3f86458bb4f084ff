"""/join and /leave in a group, and a member's choice of what the admins may see."""

from datetime import timedelta

from telegram import InlineKeyboardMarkup

from coach.groups import members
from coach.groups.members import COOL_DOWN
from coach.groups.outbox import Rank
from domain.groups import Mode
from handlers.groups.visit import Refused, Visit, sees_everything
from handlers.kit.buttons import button, keyboard, numbers
from handlers.kit.markup import lines

SHARE = "g_share"
_ANYONE = 0
_ANONYMOUS = "匿名管理员和频道没有个人记录。请用自己的身份再发一次。"
_QUESTION = "愿意让群管理员看到你学了几天、群小测答对几题吗？不含任何句子和卡片。不选就是不给看，选了什么群里也看不到。"
_SHARED_ANSWER_LASTS = timedelta(minutes=1)


async def on_join(visit: Visit, _argument: str) -> None:
    if visit.person is None:
        raise Refused(_ANONYMOUS)
    await visit.take_part()
    await members.join(visit.turn, visit.group)
    chat = visit.chat
    if chat.can_send(Rank.CHAT, by=visit.coach.clock()):
        await visit.reply(lines(f"已加入。{await _what_follows(visit)}", "", _QUESTION), _buttons(visit.person.id))
    elif chat.is_first_in(_SHARED_ANSWER_LASTS, f"joined {chat.thread_id}"):  # a whole class joins at once
        text = lines(f"发了 /join 的同学都已加入，我就不一一回复了。{await _what_follows(visit)}", "", _QUESTION)
        await chat.say(text, _buttons(_ANYONE))


async def on_leave(visit: Visit, _argument: str) -> None:
    if visit.person is None:
        raise Refused(_ANONYMOUS)
    await members.leave(visit.turn, visit.group)
    await visit.reply("已退出：我不再看你在群里说的英语，管理员也看不到你的学习情况了。想练的时候回复我就行。")


async def on_share(visit: Visit, value: str) -> None:
    """Record whether a member shares progress with admins. Only a toast answers, so nobody sees who declined."""
    owner, agrees = numbers(value, 2)
    if owner != _ANYONE:
        visit.require_owner(owner)
    if not await members.share_progress(visit.turn, visit.group, agrees=bool(agrees)):
        raise Refused("请先在群里发 /join")
    await visit.toast("好的，管理员能看到你的学习天数和群小测成绩" if agrees else "好的，管理员看不到你的学习情况")


async def _what_follows(visit: Visit) -> str:
    if visit.group.mode is Mode.QUIET:
        return "本群现在是安静模式；管理员开启 coach 模式后，我才会看你平时说的英语。退出发 /leave。"
    if not await sees_everything(visit.chat):
        return "不过我开着 Telegram 的隐私模式，暂时看不到群聊，想练就回复我的消息。退出发 /leave。"
    return f"你在群里说的英语我会看，有错才出声，{COOL_DOWN.seconds // 60} 分钟里最多一次。退出发 /leave。"


def _buttons(owner: int) -> InlineKeyboardMarkup | None:
    return keyboard([button("同意", SHARE, owner, 1), button("不给看", SHARE, owner, 0)])
