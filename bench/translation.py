"""What the bot makes of Chinese, with no endpoint: python -m bench.translation MESSAGES OUT.jsonl

Each message is routed and answered as in the chat: by a translation, or by the gate's correction. The answers are for a
reader to judge. A run that is stopped goes on with the messages that OUT.jsonl lacks.
"""

import argparse
import asyncio
import json
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TextIO

from bot.engines import load_engines
from bot.settings import Settings
from bot.wiring import build_coach, open_database, open_endpoint, system_clock
from coach.practice import routing
from coach.practice.gate import Corrected
from coach.services import Coach
from coach.turn import Turn
from handlers.help.questions import help_for

LEARNER = 1


async def answer(coach: Coach, turn: Turn, message: str, number: int) -> tuple[str, str]:
    """Where the message went, and the English that the learner is shown."""
    match routing.route(message, routing.Situation()):
        case routing.Chinese(text) if help_for(text):
            return "help", ""
        case routing.Chinese(text):
            return "translation", await coach.translator.to_english(turn, text) or ""
        case routing.Practice(text):
            outcome = await coach.gate.check(turn, text, number)
            return "gate", (outcome.verdict.correction or "") if isinstance(outcome, Corrected) else ""
        case other:
            return type(other).__name__, ""


async def run(messages: dict[int, str], settings: Settings, out: TextIO) -> None:
    async with open_database(settings) as database, open_endpoint(settings) as endpoint:
        coach = build_coach(settings, database, load_engines(settings), endpoint, system_clock)
        await coach.reception.welcome(coach.turn(LEARNER, "bench"))
        for number, message in messages.items():
            started = time.monotonic()
            route, english = await answer(coach, coach.turn(LEARNER, f"bench:{number}"), message, number)
            row = {"message": message, "route": route, "english": english, "s": round(time.monotonic() - started, 1)}
            print(json.dumps(row, ensure_ascii=False), file=out, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("messages", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    listed = [line for line in arguments.messages.read_text("utf-8").splitlines() if not line.startswith("#")]
    with arguments.out.open("a+", encoding="utf-8") as out, TemporaryDirectory() as folder:
        out.seek(0)
        done = {json.loads(line)["message"] for line in out}
        if left := {number: line for number, line in enumerate(listed, start=1) if line not in done}:
            asyncio.run(run(left, Settings(data_dir=Path(folder), database_url=None, llm_base_url=None), out))
    rows = [json.loads(line) for line in arguments.out.read_text("utf-8").splitlines()]
    for route in sorted({row["route"] for row in rows}):
        waits = [row["s"] for row in rows if row["route"] == route]
        print(f"{route}: {len(waits)} messages, median wait {median(waits):.1f} s, longest {max(waits):.1f} s")


if __name__ == "__main__":
    main()
