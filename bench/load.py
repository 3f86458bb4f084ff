"""The whole bot under load, as a child process that polls a stand-in Telegram on loopback. Linux only.

    python -m bench.load burst DATA_DIR [--learners 600]    answers a second, beside an echo bot's
    python -m bench.load soak DATA_DIR [--messages 20000]   memory over a long run
    python -m bench.load class DATA_DIR [--learners 20]     waits while the local chat model is busy
    python -m bench.load small-host DATA_DIR [--cold]       peak memory; --cold starts from an empty cache

Messages come from correct-sentences.jsonl in DATA_DIR, and every tenth is a faulty one from zh-chat.jsonl. The tagger
was trained on neither: text that it knows by heart would spare the verifier its work.
PEILIAN_DATABASE_URL (an empty database), PEILIAN_ECDICT and PEILIAN_CHAT_MODEL are passed on.
"""

import argparse
import asyncio
import itertools
import json
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from bench.load_stand_ins import TOKEN, Answer, StandIns

ROOT = Path(__file__).parents[1]
PEILIAN = ("-c", "import sys, bot.cli; sys.exit(bot.cli.main())")
ECHO, UNTHROTTLED = (("-m", "bench.load_bots", name) for name in ("echo", "unthrottled"))
PASSED_ON = ("PEILIAN_DATABASE_URL", "PEILIAN_ECDICT", "PEILIAN_CHAT_MODEL", "PEILIAN_CACHE_DIR")
OPENERS = ("", "Well. ", "Hi! ", "OK. ", "Yes. ", "Right. ", "Hello. ", "Listen. ", "Sure. ", "Thanks. ", "Oh. ")
WARM_UP_LEARNER = 10**6


@dataclass(frozen=True)
class Running:
    telegram: StandIns
    pid: int

    def cpu_s(self) -> float:
        fields = [(process / "stat").read_text().rpartition(")")[2].split() for process in self._processes()]
        return sum(int(own[11]) + int(own[12]) for own in fields) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, field: str = "VmRSS") -> float:
        lines = [line for process in self._processes() for line in (process / "status").read_text().splitlines()]
        return sum(int(line.split()[1]) for line in lines if line.startswith(f"{field}:")) / 1024

    def _processes(self) -> list[Path]:
        """The bot's folder in /proc, and its children's."""
        children = " ".join(path.read_text() for path in Path(f"/proc/{self.pid}/task").glob("*/children"))
        return [Path("/proc", pid) for pid in (str(self.pid), *children.split())]


@asynccontextmanager
async def started(
    program: tuple[str, ...], root: Path = ROOT, *, endpoint: bool = True, **settings: str
) -> AsyncIterator[Running]:
    """Ready, and with everything that loads on first use loaded."""
    telegram = StandIns()
    with tempfile.TemporaryDirectory(prefix="peilian-bench-") as folder:
        settings |= {"BOT_TOKEN": TOKEN, "BOT_API_URL": telegram.url, "DATA_DIR": folder, "LOG_LEVEL": "error"}
        settings |= {"OPEN_TO_ALL": "true", "ADMIN_USERS": "1"}
        settings |= {"MESSAGES_PER_MINUTE": "0", "DAILY_LLM_CALLS_TOTAL": "1000000"}
        if endpoint:
            settings |= {"LLM_BASE_URL": telegram.url, "LLM_MODEL": "instant", "LLM_USES": "chat"}
        ours = ("PEILIAN_", "DATABASE_URL", "PORT")
        environment = {
            name: value for name, value in os.environ.items() if name in PASSED_ON or not name.startswith(ours)
        }
        environment |= {f"PEILIAN_{name}": value for name, value in settings.items()} | {"PYTHONPATH": str(root)}
        child = await asyncio.create_subprocess_exec(sys.executable, *program, env=environment, cwd=folder)
        bench, ended = asyncio.current_task(), asyncio.create_task(child.wait())
        ended.add_done_callback(lambda _: ended.cancelled() or bench.cancel("the bot has ended"))
        try:
            answer = await telegram.say(WARM_UP_LEARNER, "He go to wrok.")
            if "wrok" not in answer.text and not answer.text.startswith("Correction"):  # a notice that it is loading
                await telegram.say(WARM_UP_LEARNER, "He go to wrok.")
            await telegram.say(WARM_UP_LEARNER + 1, "I like my job.")
            yield Running(telegram, child.pid)
        finally:
            ended.cancel()
            if child.returncode is None:
                child.terminate()
            await child.wait()


def sentences(data: Path) -> tuple[list[str], list[str]]:
    """The correct ones and the faulty ones."""
    correct, chat = (
        [json.loads(line) for line in (data / f"{name}.jsonl").read_text("utf-8").split("\n") if line.strip()]
        for name in ("correct-sentences", "zh-chat")
    )
    for rows in (correct, chat):
        random.Random(0).shuffle(rows)
    return [row["text"] for row in correct], [row["text"] for row in chat if row["text"] not in row["refs"]]


def messages(data: Path) -> Iterator[str]:
    correct, faulty = (itertools.cycle(map("".join, itertools.product(OPENERS, kind))) for kind in sentences(data))
    return (next(faulty if number % 10 == 9 else correct) for number in itertools.count())


def waits(answers: list[Answer]) -> str:
    ranked = sorted(answer.waited_s for answer in answers)
    if not ranked:
        return "none"
    p95 = ranked[(len(ranked) - 1) * 95 // 100]
    return f"{len(ranked)}, wait median {statistics.median(ranked):.2f} s, p95 {p95:.2f} s, longest {ranked[-1]:.2f} s"


def is_correction(answer: Answer) -> bool:
    return "Correction" in answer.text[:20]


async def burst(data: Path, learners: int, beside: Path | None) -> None:
    programs = {"echo bot": (ECHO, ROOT), "peilian": (PEILIAN, ROOT), "peilian, no send limit": (UNTHROTTLED, ROOT)}
    if beside:
        programs["the other checkout, no send limit"] = UNTHROTTLED, beside
    for number, (name, program) in enumerate(programs.items()):
        async with started(*program) as bot:
            texts = dict(zip(range(number * learners + 1, (number + 1) * learners + 1), messages(data), strict=False))
            began, cpu_before = time.monotonic(), bot.cpu_s()
            answers = await asyncio.gather(*itertools.starmap(bot.telegram.say, texts.items()))
            rate, cpu_ms = learners / (time.monotonic() - began), 1000 * (bot.cpu_s() - cpu_before) / learners
            print(f"{name}: {rate:.1f} answered a second, {cpu_ms:.1f} ms of CPU each, {bot.megabytes('VmHWM'):.0f} MB")
            print(f"  answers: {waits(answers)}; {sum(map(is_correction, answers))} corrections", flush=True)


async def soak(data: Path, learners: int, total: int) -> None:
    async with started(UNTHROTTLED) as bot:
        texts, answered = itertools.islice(messages(data), total), itertools.count(1)
        last = time.monotonic(), bot.cpu_s()

        async def keep_talking(learner: int) -> None:
            nonlocal last
            for text in texts:
                await bot.telegram.say(learner, text)
                if (count := next(answered)) % (step := total // 10) == 0:
                    before, last = last, (time.monotonic(), bot.cpu_s())
                    rate, cpu_ms = step / (last[0] - before[0]), 1000 * (last[1] - before[1]) / step
                    print(f"{count}: {bot.megabytes():.0f} MB, {rate:.1f} a second, {cpu_ms:.1f} ms of CPU", flush=True)

        await asyncio.gather(*map(keep_talking, range(1, learners + 1)))


async def class_(data: Path, learners: int, turns: int = 4) -> None:
    """All begin at once. Each then sends a faulty sentence, a command and a correct one, again and again."""
    correct, faulty = map(iter, sentences(data))
    chance, answers = random.Random(0), {"corrections": [], "commands": [], "replies": [], "told that it is busy": []}
    async with started(PEILIAN, endpoint=False) as bot:

        async def take_part(learner: int) -> None:
            for turn in range(learner, learner + turns):
                text = (next(correct), next(faulty), "/level")[turn % 3]
                answer = await bot.telegram.say(learner, text)
                chat = "replies" if answer.text.isascii() else "told that it is busy"
                answers["commands" if text == "/level" else "corrections" if is_correction(answer) else chat] += [
                    answer
                ]
                await asyncio.sleep(chance.uniform(0, 6))

        await asyncio.gather(*map(take_part, range(1, learners + 1)))
        for kind, found in answers.items():
            print(f"{kind}: {waits(found)}")
        silence_s = max(answer.longest_silence_s for found in answers.values() for answer in found)
        print(f"longest silence: {silence_s:.2f} s; peak memory {bot.megabytes('VmHWM'):.0f} MB")


async def small_host(data: Path, learners: int, *, cold: bool) -> None:
    with tempfile.TemporaryDirectory(prefix="peilian-bench-") as cache:
        async with started(PEILIAN, SMALL_HOST="true", **{"CACHE_DIR": cache} if cold else {}) as bot:
            print(f"started: {bot.megabytes('VmHWM'):.0f} MB")
            texts = messages(data)
            await asyncio.gather(*(bot.telegram.say(learner, next(texts)) for learner in range(1, learners + 1)))
            print(f"{learners} learners at once: {bot.megabytes('VmHWM'):.0f} MB")
            for text in ("resilient 是什么意思", "报销用英语怎么说", "/add reluctant", "/review", "/stop", "/stats"):
                await bot.telegram.say(1, text)
                await asyncio.sleep(0.5)
            async with asyncio.timeout(120):
                while not bot.telegram.calls["sendPhoto"]:  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
            print(f"with two look-ups, a review and a chart: peak {bot.megabytes('VmHWM'):.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bench", choices=["burst", "soak", "class", "small-host"])
    parser.add_argument("data", type=Path)
    parser.add_argument("--learners", type=int)
    parser.add_argument("--messages", type=int, default=20_000)
    parser.add_argument("--beside", type=os.path.abspath, help="for a burst: another checkout, to run as a baseline")
    parser.add_argument("--cold", action="store_true")
    given = parser.parse_args()
    match given.bench:
        case "burst":
            asyncio.run(burst(given.data, given.learners or 600, given.beside))
        case "soak":
            asyncio.run(soak(given.data, given.learners or 600, given.messages))
        case "class":
            asyncio.run(class_(given.data, given.learners or 20))
        case "small-host":
            asyncio.run(small_host(given.data, given.learners or 100, cold=given.cold))


if __name__ == "__main__":
    main()
