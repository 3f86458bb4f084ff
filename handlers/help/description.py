"""Publishes the description that Telegram shows before a chat begins, and on the bot's profile."""

from telegram import Bot

_DESCRIPTION = (
    "我是英语陪练。\n\n"
    "• 用英语和我聊：写对了接着聊，写错了给你纠正，再用中文讲为什么\n"
    "• 不会说就发中文，我教你英文怎么说\n"
    "• 生词和错题自动排好复习，也能发语音练口语\n\n"
    "点「开始」，或者直接发一句英语。"
)
_SHORT_DESCRIPTION = "英语陪练：陪你聊英语，随时纠错，用中文讲解，帮你把生词和错题复习到会。"


async def publish_description(bot: Bot) -> None:
    """Set the bot's descriptions, keeping any that the owner has set with @BotFather."""
    if not (await bot.get_my_description()).description:
        await bot.set_my_description(_DESCRIPTION)
    if not (await bot.get_my_short_description()).short_description:
        await bot.set_my_short_description(_SHORT_DESCRIPTION)
