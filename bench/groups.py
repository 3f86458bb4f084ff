"""Does a class writing at once hold up a private chat, and does the group stay in its budget?

    python -m bench.groups

The whole bot polls the tests' stand-in Bot API, with the real checker, rate limiter and clock. A learner writes a
faulty sentence in private: first with the group silent, then just after 50 members have each written one.
"""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

from bot.commands.serve import run_bot
from bot.engines import Engines, load_assessor, model_cache
from bot.settings import Settings
from bot.wiring import open_database, system_clock
from coach.groups import lifecycle, members
from coach.lexicon.opening import open_lexicon
from coach.reception import Reception
from coach.turn import Turn
from domain.groups import Group, Mode
from store.database import Database
from tests.support.bot_api import TOKEN, BotApi
from tests.support.group_chat import US, GroupChat
from tests.support.phone import Phone, eventually

MEMBERS, PRIVATE_MESSAGES, PAUSE_S, WATCHED_S = 50, 20, 0.25, 100
FAULTY = "He go to school by bus number {}."
FLOODS = {"50 in coach mode": FAULTY, "50 writing to the bot": f"{US} {FAULTY}"}


async def coached_class(database: Database, chat: GroupChat) -> None:
    group = await lifecycle.enter(database, Group(chat.id, "Class", "UTC", Mode.COACH), system_clock())
    for number in range(MEMBERS):
        turn = Turn(database, 100 + number, "", system_clock())
        await Reception("UTC").welcome(turn)
        await members.take_part(turn, group, f"S{number}")
        await members.join(turn, group)


async def private_waits_ms(phone: Phone) -> list[float]:
    waits = []
    for number in range(PRIVATE_MESSAGES):
        answered, started = len(phone.shown), time.perf_counter()
        phone.post(FAULTY.format(number))
        await eventually(lambda answered=answered: len(phone.shown) > answered)
        waits.append(1000 * (time.perf_counter() - started))
        await asyncio.sleep(PAUSE_S)
    return waits


def report(name: str, waits: list[float], chat: GroupChat | None = None) -> None:
    line = f"{name:<22} private: first {waits[0]:5.0f} ms, median {statistics.median(waits):4.0f} ms"
    if chat:
        busiest = max(sum(0 <= later - at < 60 for later in chat.sent_at) for at in chat.sent_at)
        line += f"; group: {len(chat.sent_at)} messages, {busiest} in the busiest minute"
    print(line)


async def main(api: BotApi, folder: Path) -> None:
    settings = Settings(
        bot_token=TOKEN,
        bot_api_url=api.url,
        data_dir=folder,
        open_to_all=True,
        messages_per_minute=0,
        llm_base_url=None,
        llm_model=None,
    )
    cache = model_cache(settings)
    engines = Engines(load_assessor(settings), open_lexicon(cache, "off"))
    chats = [GroupChat(SimpleNamespace(api=api, clock=system_clock), -1001 - index) for index in range(len(FLOODS))]
    async with open_database(settings) as database:
        for chat in chats:
            await coached_class(database, chat)
    phone, stop = Phone(api, None), asyncio.Event()
    serving = asyncio.create_task(run_bot(settings, lambda: engines, system_clock, stop))
    await private_waits_ms(phone)  # the first check loads word lists
    report("silent group", await private_waits_ms(phone))
    measured = []
    for (name, text), chat in zip(FLOODS.items(), chats, strict=True):
        for number in range(MEMBERS):
            chat.member(100 + number, f"S{number}").post(text.format(number))
        measured.append((name, await private_waits_ms(phone), chat))
    await asyncio.sleep(WATCHED_S)
    for row in measured:
        report(*row)
    print(f"refused by the stand-in: {len(api.refused)}")
    stop.set()
    await serving


if __name__ == "__main__":
    with BotApi() as stand_in, tempfile.TemporaryDirectory() as scratch:
        stand_in.privacy_mode = False
        asyncio.run(main(stand_in, Path(scratch)))
