"""`peilian invite`."""

import sys

from telegram.helpers import create_deep_linked_url

from bot.opening import open_database, system_clock
from bot.settings import Settings
from bot.telegram_front import explaining_telegram_errors, telegram_front
from coach.operations import inviting
from domain.errors import SetupError


async def invite(settings: Settings) -> None:
    """Print a link that admits one learner. The bot may be running."""
    if not settings.bot_token:
        raise SetupError("还没有 Telegram 令牌：请向 @BotFather 发 /newbot，把令牌填到 PEILIAN_BOT_TOKEN。")
    with explaining_telegram_errors():
        async with telegram_front(settings).builder.build().bot as bot:
            username = bot.username
    async with open_database(settings) as database, database.write() as tx:
        code = await inviting.invite(tx, 1, system_clock())
    print(f"这个链接能让一位学员进来，{inviting.VALID_FOR.days} 天内有效：", file=sys.stderr)
    print(create_deep_linked_url(username, code))
