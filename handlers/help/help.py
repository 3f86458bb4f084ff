"""/help, /privacy, and what to say to a command that does not exist."""

from difflib import get_close_matches
from itertools import groupby

from telegram import Update

from coach.engines.metered import Use
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.kit.menu import menu_lines
from handlers.kit.routes import all_routes
from handlers.kit.sending import send

_SENT_OUT = {
    Use.CHECK: "你写的英文和造的句子（用于纠错）",
    Use.CHAT: "我记得的关于你的事、最近的对话、你的提问、作文和要翻译的句子（用于回复和点评）",
    Use.CARDS: "你查的词和句子（用于补全卡片）",
}


async def on_help(update: Update, context: Context, _argument: str) -> None:
    is_admin = await context.coach.access.is_admin(context.turn.learner_id)
    sections = groupby(all_routes().menu, lambda item: item.section)
    text = lines(
        bold("怎么练"),
        "用英语发消息。写对了我接着聊，写错了只给纠正。",
        "收到纠正后：重发一遍、编辑原消息或点「继续聊」都可以。",
        "想知道道理，点「为什么」；是我改错了，点「我没写错」。",
        *(lines(f"\n{bold(section.value)}", *menu_lines(items)) for section, items in sections),
        "",
        bold("也可以直接说"),
        "太难了 · 难一点 · 复习 · 单词复习 · 今天总结 · 听写 · 跟读 · 打分 + 句子",
        "commute 是什么意思 · 报销用英语怎么说",
        "虚拟语气怎么用 · affect 和 effect 有什么区别",
        "整句不会说就直接发中文；不会的词可以先写中文：I need to 报销 my taxi fare.",
        "看不懂我的回复点「中文」，不会接点「怎么回」。",
        f"在任何聊天里输入 @{context.bot.username} 加句子或单词，可以改句、查词。"
        if context.bot.supports_inline_queries
        else None,
        "卡片多的时候：/review fast；只复习一个牌组或标签：/review 名称",
        "语音、英文截图、单词文件都可以直接发。把我拉进学习群，在群里发 /help。",
        lines(f"\n{bold('管理员')}", "/invite 邀请别人、看谁在用", "/admin 运行情况") if is_admin else None,
    )
    await send(update, text)


async def on_privacy(update: Update, context: Context, _argument: str) -> None:
    sent_out = [what for use, what in _SENT_OUT.items() if use in context.coach.endpoint_uses]
    text = lines(
        bold("保存什么"),
        "你的 Telegram 数字 ID、设置、练习的英文及其纠正和分数，我的回复，"
        "你的卡片、复习记录、错题和口语报告，以及你在学习群里的答题记录。",
        "聊天时你说起的几件事（名字、工作、宠物、计划）我会记住，可以在 /settings 里查看和删除。",
        "管理员的名单里有你的 ID 和显示名，看不到你写的内容。",
        "语音只留转写的文字和语速，声音、图片和文件本身都不保存。",
        "其他消息处理完就删掉内容；作文全文和等你点按钮的文字最多留 7 天。日志里没有你写的内容。",
        "",
        bold("发给谁"),
        f"这些内容会发给管理员配置的模型接口：{'、'.join(sent_out)}。不附带你的 ID 和名字。"
        if sent_out
        else "除了 Telegram 本身，你的文字不会发给任何外部服务：纠错和回复都在运行我的这台机器上完成。",
        "",
        "数据由运行这个机器人的人保管。/export 可以全部带走，/forget 可以全部删除（之前的备份除外）。",
        "删除后只留一个由 ID 算出的代号，用来记住你能不能用、当天的用量，并防止恢复备份时带回你的数据。",
    )
    await send(update, text)


async def on_unknown_command(update: Update, name: str) -> None:
    near = get_close_matches(name, [item.name for item in all_routes().menu], n=1, cutoff=0.7)
    advice = f"是想用 /{near[0]} 吗？" if near else "全部命令见 /help。"
    await send(update, f"没有「{escape(shorten(name, 32))}」这个命令。{advice}")
