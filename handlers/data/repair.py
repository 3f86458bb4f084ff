"""Offers to repair the cards that an earlier release garbled."""

from telegram import Update

from coach.transfer import repair
from coach.transfer.pipeline.wording import as_stored
from coach.transfer.repair import Repairs
from handlers.kit.buttons import Row, button, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import escape, lines, shorten
from handlers.kit.sending import send, show

OFFER, CONFIRM, LEAVE = "repair", "repair_yes", "repair_no"

_NOTHING = "没有需要修复的卡片。"


async def offer_row(context: Context) -> Row:
    """Make the button that offers a repair. Empty for a learner with no garbled card."""
    return [button("🔧 修复读错的卡片", OFFER)] if await repair.is_needed(context.turn) else []


async def on_offer(update: Update, context: Context, _value: str) -> None:
    repairs = await repair.preview(context.turn)
    if not repairs.count:
        await send(update, _NOTHING)
        return
    samples = (f"原来：{shorten(before, 50)}\n{as_stored(item)}" for before, item in repairs.samples)
    text = lines(f"有 {repairs.count:,} 张卡片是以前导入时读错的。", *samples, *_effects(repairs, "会"))
    await send(update, escape(text), keyboard([button("修复", CONFIRM), button("先不用", LEAVE)]))


async def on_confirm(update: Update, context: Context, _value: str) -> None:
    repairs = await repair.repair(context.turn)
    text = lines("修好了。", *_effects(repairs, "已")) if repairs.count else _NOTHING
    await show(update, text, keyboard([button("看看卡片", "words")]))


async def on_leave(update: Update, _context: Context, _value: str) -> None:
    await show(update, "好的，卡片没有改动。以后可以在 /words 里修复。")


def _effects(repairs: Repairs, tense: str) -> list[str]:
    effects = {
        f"张{tense}只留下英文本身，复习记录和进度不变。": repairs.mended,
        f"张和别的卡片是同一个词，{tense}合成一张，两边的记录都保留。": repairs.merged,
        f"张只是文件里的注释，不是单词，{tense}删除；再发一次那篇笔记，就能连进度一起导入。": repairs.removed,
    }
    return [f"{count:,} {effect}" for effect, count in effects.items() if count]
