"""Starts and stops the bot: joins the store, the inbox and the handlers to Telegram or to the terminal."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from telegram.ext import Application, ApplicationBuilder, ContextTypes

from bot.engines import CHAT_MODEL_NAME, Engines, missing_models
from bot.inbox.door import Door
from bot.inbox.inline_queries import InlineQueries
from bot.inbox.processor import InboxProcessor
from bot.inbox.queue import DurableQueue
from bot.settings import Settings
from bot.wiring import build_coach, open_endpoint
from coach.engines.daemon import in_daemon_thread
from coach.operations.access import Access
from coach.services import Coach
from coach.turn import Clock
from handlers.kit.context import Context
from handlers.registry import register
from store.database import Database

Builder = ApplicationBuilder[Any, Any, Any, Any, Any, Any]


@dataclass(frozen=True)
class FrontEnd:
    builder: Builder
    paste_pause_s: float
    has_door: bool  # whoever sits at the terminal needs no invitation


@dataclass(frozen=True)
class Runtime:
    application: Application[Any, Context, Any, Any, Any, Any]
    coach: asyncio.Future[Coach]  # done once the models are loaded
    door: Door | None
    queue: DurableQueue
    processor: InboxProcessor

    async def take_over(self) -> None:
        """Starts answering, beginning with the updates left in the inbox."""
        self.processor.suspects = await self.queue.replay(self.application.bot)


@asynccontextmanager
async def running(
    settings: Settings,
    database: Database,
    front: FrontEnd,
    load: Callable[[], Engines],
    clock: Clock,
    *,
    standing_by: bool = False,
) -> AsyncIterator[Runtime]:
    """Runs the bot. It stores updates at once, and answers when the models are ready.

    If `standing_by`, it answers nothing before `take_over`.
    """
    coach: asyncio.Future[Coach] = asyncio.get_running_loop().create_future()
    access = Access(database, settings.access_rules)
    door = Door(access, settings.messages_per_minute, clock) if front.has_door else None
    inline = InlineQueries(door, coach)
    queue = DurableQueue(database, door, clock, front.paste_pause_s, inline)
    processor = InboxProcessor(database, coach)
    processor.is_downloading = any(name != CHAT_MODEL_NAME for name in missing_models(settings))
    builder = front.builder.context_types(ContextTypes(context=Context)).job_queue(None)
    application = builder.update_queue(queue).concurrent_updates(processor).build()
    processor.dispatch = application.process_update
    register(application)

    async with open_endpoint(settings) as endpoint, application:

        async def warm_up() -> None:
            try:
                coach.set_result(build_coach(settings, database, await in_daemon_thread(load), endpoint, clock))
            except Exception as error:
                coach.set_exception(error)
            else:
                await coach.result().conversation.warm_up()
                await coach.result().gate.warm_up()
                await coach.result().translator.warm_up()

        warming = asyncio.create_task(warm_up())
        runtime = Runtime(application, coach, door, queue, processor)
        await application.start()
        try:
            if not standing_by:
                await runtime.take_over()
            yield runtime
        finally:
            warming.cancel()
            await inline.close()
            await processor.wind_down()
            coach.cancel()
            await application.stop()
