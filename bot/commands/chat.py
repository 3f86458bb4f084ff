"""`peilian chat`."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from telegram.ext import ApplicationBuilder

from bot.commands.setup import announce_downloads
from bot.engines import load_engines
from bot.runtime import FrontEnd, running
from bot.settings import Settings
from bot.terminal.files import TerminalFiles
from bot.terminal.request import BOT, TerminalRequest
from bot.terminal.screen import Screen
from bot.terminal.typist import EDIT, FILE, Typist
from bot.wiring import open_database, system_clock
from coach.engines.daemon import in_daemon_thread
from coach.operations.housekeeping import tidy
from coach.text.decoding import decode_text

_WAIT_WHILE_DOWNLOADING_S = 3.0


async def chat(settings: Settings, learner_id: int) -> None:
    screen, files = Screen(sys.stdout), TerminalFiles(settings.data_dir / "received")
    request = TerminalRequest(screen, files)
    builder = ApplicationBuilder().token(f"{BOT['id']}:terminal").request(request).get_updates_request(request)
    typist = Typist(screen, files, learner_id)
    async with open_database(settings) as database:
        announce_downloads(settings)
        engines = await in_daemon_thread(partial(load_engines, settings))
        await tidy(database, system_clock())
        front = FrontEnd(builder, paste_pause_s=0, has_door=False)
        async with running(settings, database, front, lambda: engines, system_clock) as runtime:
            await runtime.coach
            queue = runtime.queue
            await queue.join()
            if sys.stdin.isatty():
                screen.say(f"陪练已就绪（学员 ID：{learner_id}）。用英语说点什么吧，/help 看用法。")
                screen.say(f"输入数字按按钮，「{EDIT}新内容」修改上一条，「{FILE}路径」发文件，Ctrl-D 退出。\n")
            async for line in _lines():
                if fields := typist.update_for(line):
                    screen.new_turn()
                    await queue.receive(runtime.application.bot, [fields])
                    is_stalled = sys.stdin.isatty() and engines.local_model.is_downloading
                    with suppress(TimeoutError):  # a reply that waits for the download must not hold the prompt
                        await asyncio.wait_for(queue.join(), _WAIT_WHILE_DOWNLOADING_S if is_stalled else None)


async def _lines() -> AsyncIterator[str]:
    # Unbuffered, because a thread that waits inside sys.stdin would hold its lock as the process ends.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stream:  # noqa: ASYNC230
        while True:
            if stream.isatty():
                print("> ", end="", flush=True)
            if not (raw := await in_daemon_thread(stream.readline)):
                return
            yield decode_text(raw)
