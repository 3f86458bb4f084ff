"""The bots that the load bench runs as child processes: python -m bench.load_bots echo|unthrottled."""

import asyncio
import os
import sys


def echo() -> None:
    """The baseline: python-telegram-bot alone, with nothing stored or checked."""
    from telegram.ext import ApplicationBuilder, MessageHandler

    async def answer(update, _context) -> None:
        await update.message.reply_text(update.message.text)

    builder = ApplicationBuilder().token(os.environ["PEILIAN_BOT_TOKEN"]).concurrent_updates(4)
    application = builder.base_url(f"{os.environ['PEILIAN_BOT_API_URL']}/bot").job_queue(None).build()
    application.add_handler(MessageHandler(None, answer))
    application.run_polling()


def unthrottled() -> None:
    """`peilian` without Telegram's 30 sends a second, to show what room is left."""
    os.environ.update(OMP_WAIT_POLICY="passive", OPENBLAS_NUM_THREADS="1")  # as the command does
    from bot.commands.serve import serve
    from bot.logs import configure_logging
    from bot.settings import load_settings
    from bot.throttle import Throttle

    settings = load_settings()
    configure_logging(settings.log_level, settings.secrets())
    asyncio.run(serve(settings, Throttle(per_second=0)))


if __name__ == "__main__":
    {"echo": echo, "unthrottled": unthrottled}[sys.argv[1]]()
