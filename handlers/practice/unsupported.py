"""Answers messages that hold nothing to practise on."""

from telegram import Update

from handlers.kit.context import Context, message_of
from handlers.kit.sending import send


async def on_not_text(update: Update, _context: Context) -> None:
    message = message_of(update)
    if message.sticker or message.animation or message.dice:
        await on_no_words(update)
    else:
        await send(update, "这类消息我看不了。文字、语音、截图和单词文件都可以。")


async def on_no_words(update: Update) -> None:
    await send(update, "这条里没有可以练的英文。用英语说一句吧，不知道聊什么就发 /topic。")


async def on_typing_wanted(update: Update) -> None:
    await send(update, "这一项请打字发给我。不需要了就发「取消」。")
