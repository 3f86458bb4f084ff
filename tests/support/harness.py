"""The whole bot, polling the stand-in through the real library, with a clock and a chat model that tests control."""

import asyncio
import threading
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from sqlalchemy import select

from bot.clockwork import remind
from bot.commands.serve import run_bot
from bot.engines import Engines
from bot.polling import poll
from bot.runtime import running
from bot.settings import Settings
from bot.telegram_front import publish_commands, telegram_front
from bot.throttle import Throttle
from bot.wiring import open_database
from coach.assessment.assessor import LocalAssessor
from coach.engines.model_loader import ModelLoader
from coach.lexicon.locate import card_key
from coach.reminders.preferences import start_by_default
from coach.scheduling.study_day import study_day
from coach.transfer.formats.own_json.writer import export_learner
from domain.cards import Card, Progress
from domain.learner import Learner
from store import cards, learners, rounds
from store.tables import metadata
from tests.support.bot_api import TOKEN
from tests.support.endpoint import KEY
from tests.support.local_model import ScriptedModel
from tests.support.phone import Phone, eventually


class Clock:
    def __init__(self):
        self.now = datetime(2027, 3, 1, 2, 0, tzinfo=UTC)  # 10:00 in Shanghai

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


class ScriptedReplier:
    def __init__(self):
        self.requests = []
        self.script = []
        self.may_answer = threading.Event()
        self.may_answer.set()

    def prepare(self, request):
        pass

    async def reply(self, request, show):
        self.requests.append(request)
        while not self.may_answer.is_set():  # noqa: ASYNC110  (tests set it from any thread)
            await asyncio.sleep(0.005)
        text = (
            self.script.pop(0)
            if self.script
            else "Simpler now."
            if request.simplify
            else f"Reply to: {request.message}"
        )
        return f"{text} {request.next_line}".strip()


class Harness:
    database_url = None  # set for each test under `pytest --postgres=always`

    def __init__(self, api, folder, checker, lexicon):
        self.api, self.clock, self.replier = api, Clock(), ScriptedReplier()
        self.models_loaded = threading.Event()
        self.models_loaded.set()
        self.model = ScriptedModel()  # answers the jobs other than the chat, which `replier` answers
        self.local_model = ModelLoader(lambda: self.model, lambda: self.replier is not None)
        self.make_replier = lambda *_: self.replier
        self._engines = LocalAssessor(checker, lexicon.levels), lexicon
        self._settings = {"bot_token": TOKEN, "bot_api_url": api.url, "data_dir": folder, "messages_per_minute": 0}
        self._settings["database_url"] = self.database_url
        self._running = AsyncExitStack()

    async def start(self, endpoint=None, **settings):
        """Or restart, on the same data."""
        await self.stop()
        if endpoint:
            settings = {"llm_base_url": endpoint.url, "llm_api_key": KEY, "llm_model": "m"} | settings
        self._settings |= settings
        chosen = self.settings()
        self.database = await self._running.enter_async_context(open_database(chosen))
        front = telegram_front(chosen, Throttle(per_second=0, per_group_minute=0))
        self.runtime = await self._running.enter_async_context(
            running(chosen, self.database, front, self._load, self.clock)
        )
        await publish_commands(self.runtime.application.bot)
        polling = asyncio.create_task(poll(self.runtime.application.bot, self.runtime.queue))
        self._running.push_async_callback(_cancel, polling)
        if self.models_loaded.is_set():
            await self.runtime.coach
        return self.phone()

    @asynccontextmanager
    async def serving(self, **settings):
        """A copy of the bot as `peilian` runs it, with its lock, port and clock. `stop.set()` is SIGTERM."""
        stop, throttle = asyncio.Event(), Throttle(per_second=0)
        task = asyncio.create_task(run_bot(self.settings(**settings), self._load, self.clock, stop, throttle))
        try:
            yield SimpleNamespace(stop=stop, task=task)
        finally:
            stop.set()
            await asyncio.wait([task])

    def settings(self, **changes):
        """Open to all, unless the test says who is let in."""
        chosen = self._settings | changes
        return Settings(**{"open_to_all": "allowed_users" not in chosen} | chosen)

    async def stop(self):
        await self._running.aclose()

    def phone(self, *who):
        return Phone(self.api, self.settle, *who, now=lambda: self.clock().timestamp())

    async def settle(self):
        await eventually(lambda: not self.api.unconfirmed)
        await self.runtime.application.update_queue.join()

    async def export(self, learner_id=42):
        async with self.database.read() as tx:
            return await export_learner(tx, await learners.get(tx, learner_id))

    async def events(self):
        return (await self.export())["events"]

    async def cards(self):
        return {card["english"]: card for card in (await self.export())["cards"]}

    async def ratings(self):
        return [review["rating"] for review in (await self.export())["reviews"]]

    async def give_cards(self, items, *, due_in_days=0, learner_id=42, deck="", **progress):
        async with self.database.write() as tx:
            await learners.add_if_new(tx, Learner(learner_id, self.clock(), "Asia/Shanghai"))
            learner = await learners.get(tx, learner_id)
            await start_by_default(tx, learner, self.clock())
            today = study_day(self.clock(), learner.timezone)
            for item in items:
                card = Card(0, item, Progress(today + timedelta(due_in_days), **progress), today, deck)
                await cards.add(tx, learner_id, card_key(item.english), card)

    async def open_question(self):
        async with self.database.read() as tx:
            round_ = await rounds.find_open(tx, 42)
        return round_ and round_.current

    async def tick(self):
        await remind(self.database, self.clock, self.runtime)

    async def everything_stored(self):
        async with self.database.read() as tx:
            return {
                table.name: rows
                for table in metadata.sorted_tables
                if (rows := (await tx.execute(select(table))).all())
            }

    def _load(self):
        self.models_loaded.wait(60)
        return Engines(*self._engines, self.local_model, self.make_replier)


async def _cancel(task):
    task.cancel()
    await asyncio.wait([task])
