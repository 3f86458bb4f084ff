"""Downloads and sends pictures and files."""

from telegram import Audio, Document, InlineKeyboardMarkup, PhotoSize, Update, VideoNote, Voice
from telegram.constants import ParseMode
from telegram.error import BadRequest

from handlers.kit.context import message_of

LARGEST_DOWNLOAD = 20 * 1024 * 1024  # Telegram gives a bot no more


async def download(attachment: Audio | Document | PhotoSize | VideoNote | Voice) -> bytes | None:
    """Download an attachment. None if it is too big."""
    if (attachment.file_size or 0) > LARGEST_DOWNLOAD:
        return None
    try:
        return bytes(await (await attachment.get_file()).download_as_bytearray())
    except BadRequest as error:
        if "too big" in error.message.lower():
            return None
        raise


async def send_picture(
    update: Update, png: bytes, name: str, caption: str | None = None, markup: InlineKeyboardMarkup | None = None
) -> None:
    chat = message_of(update).chat
    await chat.send_photo(png, caption, parse_mode=ParseMode.HTML, reply_markup=markup, filename=name)


async def send_file(update: Update, content: bytes, name: str, caption: str | None = None) -> None:
    await message_of(update).chat.send_document(content, caption, parse_mode=ParseMode.HTML, filename=name)
