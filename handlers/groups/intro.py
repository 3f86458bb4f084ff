"""Introduces the bot in a group: the greeting, menus, /help, /privacy, and the answer to a personal command."""

from datetime import timedelta

from telegram import Bot, BotCommand, BotCommandScopeAllChatAdministrators, BotCommandScopeAllGroupChats

from coach.engines.metered import Use
from domain.groups import Mode
from handlers.groups.links import private_link
from handlers.groups.sending import GroupChat
from handlers.groups.visit import Visit, sees_everything
from handlers.kit.buttons import keyboard
from handlers.kit.markup import bold, lines

MEMBER_MENU = {
    "quiz": "全群来一轮小测",
    "leaderboard": "本周排行榜",
    "wordlist": "本群词表，可一键存成自己的卡片",
    "lesson": "问语法，或分不清的词",
    "join": "加入陪练",
    "leave": "退出陪练",
    "stop": "结束这轮小测",
    "help": "在群里怎么用",
}
ADMIN_MENU = {
    "group": "群设置：模式、难度、每日一题",
    "add": "给本群词表加单词或单词文件",
    "class": "私聊查看全班的学习情况",
}
_GROUP_SETTINGS = ("level", "strictness", "settings", "timezone", "remind")
_LONGEST_LINKED = 32
_GREETED_WITHIN = timedelta(seconds=30)


async def publish_menus(bot: Bot) -> None:
    for menu, scope in (
        (MEMBER_MENU, BotCommandScopeAllGroupChats()),
        (MEMBER_MENU | ADMIN_MENU, BotCommandScopeAllChatAdministrators()),
    ):
        await bot.set_my_commands([BotCommand(name, summary) for name, summary in menu.items()], scope)


async def greet(chat: GroupChat) -> None:
    """Greet the group, unless it has just been greeted: adding the bot by a link also sends /start."""
    text = lines(
        "大家好，我是英语陪练，没人叫我就不说话。",
        f"想练英语就{await how_to_address(chat)}：写对了我接着聊，写错了只给纠正。",
        "/quiz 全群来一轮小测，/help 看全部用法；管理员用 /group 设置。",
    )
    if chat.is_first_in(_GREETED_WITHIN, "greeting"):
        await chat.say(text)


async def how_to_address(chat: GroupChat) -> str:
    if await sees_everything(chat):
        return f"回复我的消息，或者 @{chat.bot.username}"
    return "回复我的消息（我开着 Telegram 的隐私模式，只 @ 我是收不到的）"


async def on_start(visit: Visit, _argument: str) -> None:
    await greet(visit.chat)


async def on_help(visit: Visit, _argument: str) -> None:
    is_coaching = visit.group.mode is Mode.COACH
    text = lines(
        f"想练英语就{await how_to_address(visit.chat)}：写对了我接着聊，写错了只给纠正。",
        "也可以问我：commute 是什么意思、我迟到了用英语怎么说、affect 和 effect 的区别。",
        "发过 /join 的同学，平时说的英语我也会看，有错才出声。" if is_coaching else None,
        "",
        *(f"/{name} {summary}" for name, summary in MEMBER_MENU.items() if name != "help"),
        "/privacy 我会保存什么",
        "",
        bold("管理员"),
        *(f"/{name} {summary}" for name, summary in ADMIN_MENU.items()),
        "",
        "复习、卡片和个人统计都在私聊里。",
    )
    await visit.reply(text, keyboard([private_link(visit.chat.bot, "start")]))


async def on_privacy(visit: Visit, _argument: str) -> None:
    uses_endpoint = visit.coach.endpoint_uses & {Use.CHECK, Use.CHAT}
    text = lines(
        "没发过 /join 的同学之间的聊天，我不检查，也不保存。",
        "对我说的英语、coach 模式下加入者的英语，还有小测的作答，都记在各人自己的记录里。排行榜会用到你的显示名。",
        "私聊里的句子、卡片和分数不会出现在群里。小测只参考大家常错的语法点，不用任何人的原句。",
        "管理员只看得到同意公开的同学学了几天、群小测答对几题。",
        "被检查的英语会发给运行者配置的模型接口，不附带 ID 和名字。" if uses_endpoint else None,
        "私聊我发 /forget 可以删除自己的全部记录，包括群里的。",
    )
    await visit.reply(text)


async def on_personal(visit: Visit, name: str) -> None:
    text = lines(
        "个人的学习内容不在群里显示，请私聊我。群里能用的命令见 /help。",
        "本群的设置由管理员用 /group 调整。" if name in _GROUP_SETTINGS else None,
        "想全群一起测，发 /quiz。" if name == "review" else None,
    )
    is_linkable = name.isascii() and name.isalnum() and len(name) <= _LONGEST_LINKED
    await visit.reply(text, keyboard([private_link(visit.chat.bot, name if is_linkable else "start")]))
