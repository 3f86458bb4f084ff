"""The wait for a local reply, beside an earlier release's. Both run whole, as in bench/load.py. Linux only.

    python -m bench.reply_speed alone OLD_TREE OLD_CACHE [--turns 12]     one learner; the two bots take turns
    python -m bench.reply_speed class OLD_TREE OLD_CACHE [--learners 20]  all write at once

OLD_TREE is a checkout of that release, and OLD_CACHE a cache folder with its models.
"""

import argparse
import asyncio
import statistics
import tomllib
from contextlib import AsyncExitStack
from pathlib import Path

from bench.load import PEILIAN, Running, is_correction, started
from bench.load_stand_ins import Answer

CONVERSATIONS = tomllib.loads(Path(__file__).with_name("reply_conversations.toml").read_text("utf-8"))["conversation"]
CHATS = [conversation["messages"] for conversation in CONVERSATIONS if "topic" not in conversation]
TURNS_A_CHAT = 4
IDLE_SHARE = 0.15


async def until_idle(bot: Running) -> None:
    """As while a learner reads and types. It also keeps one bot's reading ahead out of the other's time."""
    while True:
        before = bot.cpu_s()
        await asyncio.sleep(0.4)
        if bot.cpu_s() - before < 0.4 * IDLE_SHARE:
            return


def is_reply(answer: Answer) -> bool:
    return not is_correction(answer) and not any("\u4e00" <= letter <= "\u9fff" for letter in answer.text)


async def alone(bots: dict[str, Running], turns: int) -> None:
    timed: dict[str, list[tuple[Answer, float]]] = {name: [] for name in bots}
    messages = [(learner, text) for learner, chat in enumerate(CHATS, 1) for text in chat[:TURNS_A_CHAT]]
    for learner, text in messages[:turns]:
        for name, bot in bots.items():
            cpu_before = bot.cpu_s()
            answer = await bot.telegram.say(learner, text)
            timed[name] += [(answer, bot.cpu_s() - cpu_before)] if is_reply(answer) else []
            await until_idle(bot)
            print(f"  {name}: {answer.first_words_s:.1f} s, {answer.waited_s:.1f} s: {answer.text}", flush=True)
    for name, rows in timed.items():
        columns = zip(*((one.first_words_s, one.waited_s, cpu_s) for one, cpu_s in rows), strict=True)
        first, whole, cpu = map(statistics.median, columns)
        print(f"{name}: median of {len(rows)}: first sentence {first:.2f} s, whole {whole:.2f} s, CPU {cpu:.2f} s")


async def class_(bots: dict[str, Running], learners: int) -> None:
    texts = [text for turn in zip(*CHATS, strict=True) for text in turn][:learners]
    for name, bot in bots.items():
        answers = await asyncio.gather(*(bot.telegram.say(learner, text) for learner, text in enumerate(texts, 1)))
        waits = [answer.waited_s for answer in answers if is_reply(answer)]
        corrected = sum(map(is_correction, answers))
        print(
            f"{name}: {len(waits)} replies, {corrected} corrected, {len(answers) - len(waits) - corrected} turned away"
        )
        print(f"  wait for a reply: median {statistics.median(waits):.1f} s, longest {max(waits):.1f} s", flush=True)
        await until_idle(bot)


async def run(given: argparse.Namespace) -> None:
    old = ("-c", f"import sys; sys.path.insert(0, {str(given.old_tree.resolve())!r}); {PEILIAN[1]}")
    async with AsyncExitStack() as stack:
        bots = {
            "old": await stack.enter_async_context(
                started(old, endpoint=False, CACHE_DIR=str(given.old_cache.resolve()))
            ),
            "new": await stack.enter_async_context(started(PEILIAN, endpoint=False)),
        }
        for bot in bots.values():
            await until_idle(bot)
        await (alone(bots, given.turns) if given.bench == "alone" else class_(bots, given.learners))
        for name, bot in bots.items():
            print(f"{name}: peak memory {bot.megabytes('VmHWM'):.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bench", choices=["alone", "class"])
    parser.add_argument("old_tree", type=Path)
    parser.add_argument("old_cache", type=Path)
    parser.add_argument("--turns", type=int, default=12)
    parser.add_argument("--learners", type=int, default=20)
    asyncio.run(run(parser.parse_args()))


if __name__ == "__main__":
    main()
