"""/export [format]: sends the learner their data as a file."""

import asyncio
from dataclasses import dataclass

from telegram import Update

from coach.transfer.pipeline.saving import as_one_file
from handlers.kit.buttons import button, in_rows, keyboard
from handlers.kit.context import Context
from handlers.kit.files import send_file
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.kit.sending import send, typing

_LARGEST_UPLOAD = 50 * 1000 * 1000  # Telegram takes no more from a bot
_LARGEST_TO_SEND_BACK = 20 * 1000 * 1000


@dataclass(frozen=True)
class _Choice:
    label: str
    holds: str
    advice: str


_CHOICES = {
    "json": _Choice("全部数据", "一个 JSON，能完整恢复", "你的全部数据。把它发回给我就能恢复。"),
    "csv": _Choice("表格", "卡片，Excel 能打开", "可以用 Excel 或 WPS 打开。"),
    "anki": _Choice("Anki", "卡片和复习进度", "在 Anki 里点「导入」，并勾选导入学习进度。"),
    "obsidian": _Choice("Obsidian", "一张卡片一篇笔记", "解压到你的 Obsidian 库里，从 dashboard.md 看起。"),
    "review-log": _Choice("review-log", "给 vocabulary-anti-forgetting", "解压后是 review_log.md 和配套的词表。"),
    "coach": _Choice("coach", "练习消息，给 english-learning-coach", "解压到它的 data 文件夹。"),
    "vocab-box": _Choice("vocab-box", "卡片和错题，给 english-exam-coach", "解压到它的进度文件夹。"),
    "speaking": _Choice("口语记录", "给 Oral-English-Practice", "解压到它的数据文件夹。"),
}
_OTHER_NAMES = {"apkg": "anki", "excel": "csv", "xlsx": "csv", "全部": "json", "all": "json", "口语": "speaking"}
_OTHER_NAMES |= {choice.label.lower(): name for name, choice in _CHOICES.items()}


async def on_export(update: Update, context: Context, argument: str) -> None:
    typed = argument.strip().lower().lstrip(".").replace("_", "-")
    name = _OTHER_NAMES.get(typed, typed)
    if name not in _CHOICES:
        await _offer(update, f"没有「{escape(shorten(argument, 20))}」这种格式。" if argument else None)
        return
    async with typing(update):
        export = await context.coach.importer.export(context.turn, name)
        if export.is_empty:
            await send(update, "你还没有这种格式能保存的记录。", keyboard([button("导出全部数据", "export", "json")]))
            return
        suffix, content = await asyncio.to_thread(as_one_file, export)
        if len(content) > _LARGEST_TO_SEND_BACK and not export.target.is_folder:
            suffix, content = ".zip", await asyncio.to_thread(export.zipped)
        if len(content) > _LARGEST_UPLOAD:
            await send(update, "你的数据超过了 Telegram 的 50 MB 上限：请让管理员用 peilian export 导出给你。")
            return
        await send_file(update, content, f"peilian-{name}-{export.setting.today}{suffix}", _CHOICES[name].advice)


async def _offer(update: Update, complaint: str | None) -> None:
    text = lines(complaint, bold("导出成哪种格式？"), *(f"{one.label}：{one.holds}" for one in _CHOICES.values()))
    buttons = (button(choice.label, "export", name) for name, choice in _CHOICES.items())
    await send(update, text, keyboard(*in_rows(buttons, 2)))
