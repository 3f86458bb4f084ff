"""How long one learner's /help waits while another sends the costliest things that the caps allow. Linux only.

    python -m bench.isolation [--messages 5] [--small-host] [--only commas …] [--code DIR]

The bot runs as in `bench.load`, with the whole local checker and an instant endpoint for the chat. For each kind of
text a new learner sends `--messages` at once (the cap is 30 a minute): of 400 characters, mostly checked unasked;
of 3,400; and of 3,980, which are joined as a paste. Another asks for /help five times a second, until the bot has
gone quiet. The first row, with no such learner, is the baseline.
`--code` measures another checkout.
"""

import argparse
import asyncio
import itertools
import time
from pathlib import Path

from bench.load import PEILIAN, ROOT, Running, started, waits
from bench.load_stand_ins import Answer

LENGTHS = (400, 3400, 3980)
GOAL_S = 2.0
KINDS = {  # what opens the message, what fills it, and what ends it
    "commas": ("", ",", ""),  # a joined paste is then one run
    "commas in words": ("I like it", ",", "x"),
    "brackets": ("I like it ", "(", " a lot"),
    "quotes": ("I like it ", '"', " a lot"),
    "stars": ("I like it ", "*", " a lot"),
    "spaces": ("I like", " ", "it"),
    "lines": ("I like", "\n", "it"),
    "emoji": ("I like it ", "😀", " a lot"),
    "one word": ("", "a", ""),
    "short tokens": ("I like ", "a, ", "it"),
    "faults": ("", "he go ", "home"),
    "typos": ("", "wrok teh freind becuase ", ""),
    "prose": ("", "Yesterday I go to the market and buy many fruit. ", ""),
    "Chinese": ("", "今天天气很好，", "用英语怎么说"),
    "mixed": ("I want to ", "报销 my ", "ticket"),
    "add, spaces": ("/add a", " ", "中 b"),
    "add, a list": ("/add ", "apple, run, ", "pear"),
    "score": ("/score ", "he go ", "home"),
}
_senders, _askers = itertools.count(1000), itertools.count(100_000)


async def ask_until_quiet(bot: Running, sending: list[asyncio.Task], longest_s: float) -> list[Answer]:
    """Quiet is the first answer out, and then a second in which the bot hardly works."""
    answers, deadline = [], time.monotonic() + longest_s
    while time.monotonic() < deadline:
        cpu_before = bot.cpu_s()
        for _ in range(5):
            answers.append(await bot.telegram.say(next(_askers), "/help"))
            await asyncio.sleep(0.2)
        if bot.cpu_s() - cpu_before < 0.2 and (not sending or any(task.done() for task in sending)):
            break
    return answers


async def measure(kinds: list[str], count: int, longest_s: float, code: Path, *, small_host: bool) -> None:
    async with started(PEILIAN, root=code, SMALL_HOST=str(small_host)) as bot:
        print(f"alone: {waits(await ask_until_quiet(bot, [], longest_s))}", flush=True)
        worst_s = 0.0
        for kind, length in itertools.product(kinds, LENGTHS):
            (start, piece, end), sender, cpu_before = KINDS[kind], next(_senders), bot.cpu_s()
            texts = [start + piece * ((length - len(start + end)) // len(piece) - n) + end for n in range(count)]
            sending = [asyncio.create_task(bot.telegram.say(sender, text)) for text in texts]
            answers = await ask_until_quiet(bot, sending, longest_s)
            told = next((task.result().text[:24] for task in sending if task.done()), None)
            for task in sending:
                task.cancel()
            worst_s = max(worst_s, *(answer.waited_s for answer in answers))
            cpu_s = bot.cpu_s() - cpu_before
            print(f"{kind}, {length}: {waits(answers)}; {cpu_s:.1f} s of CPU; told {told!r}", flush=True)
        print(f"longest wait: {worst_s:.2f} s, {'within' if worst_s <= GOAL_S else 'over'} {GOAL_S:g} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--messages", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=60, help="the longest to watch one kind")
    parser.add_argument("--only", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("--small-host", action="store_true")
    parser.add_argument("--code", type=Path, default=ROOT)
    given = parser.parse_args()
    asyncio.run(measure(given.only, given.messages, given.seconds, given.code.resolve(), small_host=given.small_host))


if __name__ == "__main__":
    main()
