"""Reads a screenshot's text, and offers its hard words to choose from."""

from functools import partial

from telegram import Update

from coach.media.pictures import Fetch, Reading, Unread, has_english, read_pictures, with_whole_examples
from coach.media.station import Obstructed
from coach.practice.triggers import Command
from handlers.cards.preview import offer_words
from handlers.kit.context import Context, Preface, message_of
from handlers.kit.files import download
from handlers.kit.sending import send, typing
from handlers.media.notices import SEEING, announcer, obstacle_text

_UNREAD = {
    Unread.HUGE: "太大了，我看不了。请截成几张，或者按「图片」而不是「文件」发送。",
    Unread.BROKEN: "打不开，可能是文件坏了或格式不支持。请重新截图，按「图片」发送。",
}


async def on_picture(update: Update, context: Context) -> None:
    message = message_of(update)
    picture = max(message.photo, key=lambda size: size.width * size.height) if message.photo else message.document
    if picture is None:
        return
    is_forwarded = message.forward_origin is not None  # then the caption is not the learner's
    wish = await context.coach.reception.route(
        context.turn, message.caption or "", message.date, forwarded=is_forwarded, spoken=False
    )
    to_add = wish if isinstance(wish, Command) and wish.name == "add" else None
    answer = partial(_answer, update, context, to_add)
    context.delivery.step_aside()
    if message.media_group_id:
        album = (message.chat_id, message.media_group_id)
        await context.coach.media.albums.join(album, message.id, partial(download, picture), answer)
    else:
        await answer([partial(download, picture)])


async def _answer(update: Update, context: Context, to_add: Command | None, fetches: list[Fetch]) -> None:
    coach, turn = context.coach, context.turn
    try:
        async with typing(update):
            reading = await read_pictures(
                turn, coach.media.eye, coach.lexicon, fetches, announcer(update, context, SEEING)
            )
            hard = await coach.picker.hard_words(reading.text, (await turn.learner()).level)
            items = await with_whole_examples(hard, coach.lexicon)
    except Obstructed as obstructed:
        await send(update, obstacle_text(SEEING, obstructed.obstacle))
        return
    if all(reading.unread):
        await send(update, _faults(reading))
        return
    if any(reading.unread):
        context.delivery.preface = Preface(_faults(reading))
    if items:
        tags = (await coach.adder.parse(to_add.argument)).tags if to_add else ()
        await offer_words(update, context, "图里的生词：", items, tags)
    elif has_english(reading.text, coach.lexicon):
        await send(update, "图里的英文没有超出你水平的词。想记哪一个，就发 /add 加那个词。")
    else:
        await send(update, "这张图里没有找到英文。发一张英文文章的清晰截图，我来帮你挑生词。")


def _faults(reading: Reading) -> str:
    is_alone = len(reading.unread) == 1
    numbered = ((number, fault) for number, fault in enumerate(reading.unread, start=1) if fault)
    return "\n".join(("这张图" if is_alone else f"第 {number} 张图") + _UNREAD[fault] for number, fault in numbered)
