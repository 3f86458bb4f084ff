"""Imports a file sent in the chat, after showing a preview."""

from telegram import InlineKeyboardMarkup, Update
from telegram.error import BadRequest

from coach.transfer.format import Unreadable
from coach.transfer.importer import HeldFile
from coach.transfer.pipeline.summary import Summary
from coach.transfer.pipeline.wording import SKIPPED_SHOWN, preview_lines, result_lines
from coach.transfer.registry import WITH_SIDES
from coach.turn import offers
from handlers.data.repair import offer_row
from handlers.kit.buttons import StaleButton, button, keyboard, number
from handlers.kit.context import Context, message_of
from handlers.kit.files import download, send_file
from handlers.kit.markup import bold, escape, lines
from handlers.kit.sending import send, show, toast, typing

ACCEPT, DECLINE, SWAP = "import_yes", "import_no", "import_swap"
_SWAPPED = "swapped"  # after the offer's id in a button

_TOO_BIG = lines(
    "这个文件超过了 20 MB，Telegram 不让机器人下载。",
    "Anki：导出时不勾选「包含媒体文件」，通常就只剩几 MB；卡片和进度不受影响。",
    "文件夹：去掉图片和音频再压缩。也可以分成几份，或请管理员用 peilian import 导入。",
)
_SWAP_NOTE = "两面都是英文的卡片已对调。一面是中文的卡片不用对调：复习时英译中、中译英都会考。"
_HOW = lines(
    bold("把文件发给我就能导入"),
    "我会先给你看预览，你点「导入」才会保存。同一个文件导两次不会重复。",
    "",
    "· Anki：导出 .apkg，勾选学习进度，不勾选媒体文件",
    "· 单词表：CSV、Excel、JSON，或一行一个词的文本",
    "· Kindle：连上电脑，找 system/vocabulary/vocab.db",
    "· 有道词典：把单词本导出成 XML",
    "· Obsidian Spaced Repetition：发那篇 .md 笔记，复习进度会保留",
    "· Obsidian 单词库和其他学习系统的文件夹：压缩成 zip",
    "· /export 导出的任何文件",
)


async def on_import(update: Update, context: Context, _argument: str) -> None:
    await send(update, _HOW, keyboard(await offer_row(context)))


async def on_file(update: Update, context: Context) -> None:
    document = message_of(update).document
    if document is None:
        return
    name = document.file_name or "文件"
    async with typing(update):
        content = await download(document) if document.file_size != 0 else b""
        if content is None:
            await send(update, _TOO_BIG)
            return
        try:
            summary = await context.coach.importer.preview(context.turn, name, content)
        except Unreadable as error:
            await send(update, escape(str(error)))
            return
    if not summary.changes_anything:
        await send(update, escape(lines(*result_lines(summary))), keyboard(await offer_row(context)))
        return
    offer_id = await offers.keep(context.turn, HeldFile.of(document.file_id, name, content))
    await send(update, escape(lines(*preview_lines(summary))), _choices(summary, offer_id, is_swapped=False))


async def on_swap(update: Update, context: Context, value: str) -> None:
    """Shows the preview again, with the sides as the button says."""
    importer, (offer_id, is_swapped) = context.coach.importer, _choice(value)
    held = await offers.look(context.turn, offer_id, HeldFile)
    if held is None:
        raise StaleButton
    await toast(update)
    try:
        async with typing(update):
            summary = await importer.preview(context.turn, held.name, await _fetch(update, held), is_swapped=is_swapped)
    except Unreadable as error:
        await show(update, escape(f"没有导入。{error}"))
        return
    text = lines(*preview_lines(summary), *["", _SWAP_NOTE] * is_swapped)
    await show(update, escape(text), _choices(summary, offer_id, is_swapped=is_swapped))


async def on_accept(update: Update, context: Context, value: str) -> None:
    importer, (offer_id, is_swapped) = context.coach.importer, _choice(value)
    summary = await importer.accepted(context.turn)
    if summary is None:
        held = await offers.look(context.turn, offer_id, HeldFile)
        if held is None:
            raise StaleButton
        await toast(update, "正在导入…")
        try:
            async with typing(update):
                content = await _fetch(update, held)
                summary = await importer.accept(context.turn, offer_id, held, content, is_swapped=is_swapped)
        except Unreadable as error:
            await show(update, escape(f"没有导入。{error}"))
            return
    await _report(update, context, summary)


async def on_decline(update: Update, context: Context, value: str) -> None:
    if await offers.take(context.turn, number(value), HeldFile) is None:
        raise StaleButton
    await toast(update)
    await show(update, "好的，没有导入。")


def _choices(summary: Summary, offer_id: int, *, is_swapped: bool) -> InlineKeyboardMarkup | None:
    accept = button("导入", ACCEPT, offer_id, *[_SWAPPED] * is_swapped)
    swap = button("换回来", SWAP, offer_id) if is_swapped else button("对调正反面", SWAP, offer_id, _SWAPPED)
    has_sides = not WITH_SIDES.isdisjoint(summary.formats)
    return keyboard([accept, button("取消", DECLINE, offer_id)], [swap] * has_sides)


def _choice(value: str) -> tuple[int, bool]:
    offer_id, _, sides = value.partition(":")
    return number(offer_id), sides == _SWAPPED


async def _fetch(update: Update, held: HeldFile) -> bytes:
    try:
        return bytes(await (await update.get_bot().get_file(held.file_id)).download_as_bytearray())
    except BadRequest as error:
        raise Unreadable("这个文件已经取不到了：请重新发一次。") from error


async def _report(update: Update, context: Context, summary: Summary) -> None:
    next_steps = [button("开始复习", "review"), button("看看卡片", "words")] if summary.cards else []
    next_steps += [button("错题本", "mistakes")] if summary.mistakes else []
    next_steps += [button("口语趋势", "trend")] if summary.sessions else []
    await show(update, escape(lines(*result_lines(summary))), keyboard(next_steps, await offer_row(context)))
    if len(summary.skipped) > SKIPPED_SHOWN:
        listed = "".join(f"{one.where}：{one.why}\n" for one in summary.skipped)
        await send_file(update, listed.encode("utf-8-sig"), "skipped.txt", "跳过的都在这里。改好后再发一次就行。")
