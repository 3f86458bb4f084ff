"""Messages that hold nothing to practise on."""

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update

from handlers.context import Context, message_of
from handlers.sending import send


async def on_not_text(update: Update, _context: Context) -> None:
    message = message_of(update)
    if message.sticker or message.animation or message.dice:
        await on_no_words(update)
    elif message.voice or message.audio or message.video_note:
        await send(update, "我还听不了语音，请打字发给我。")
    else:
        await send(update, "我还看不了图片和文件，请直接打字发给我。")


async def on_no_words(update: Update) -> None:
    await send(update, "这条里没有可以练的英文。用英语说一句吧，不知道聊什么就发 /topic。")


async def on_group_command(update: Update, context: Context) -> None:
    link = InlineKeyboardButton("私聊我", url=f"https://t.me/{context.bot.username}?start=group")
    await message_of(update).reply_text("练习在私聊里进行。", reply_markup=InlineKeyboardMarkup.from_button(link))
