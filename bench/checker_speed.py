"""The checker's time and memory, beside Harper's time in the same run.

    python -m bench.checker_speed DATA_DIR

Both run as whole processes on one file of all the messages in DATA_DIR/*.jsonl, start-up included.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bot.engines import load_checker
from bot.settings import Settings
from domain.findings import Strictness

OURS = "import sys, bot.cli; sys.exit(bot.cli.main(['check', '--json', '--strictness', 'natural', sys.argv[1]]))"
HARPER = """import sys, harper
linter = harper.Linter()
for line in open(sys.argv[1], encoding="utf-8"):
    print(len(linter.lint(line.strip(), language="plaintext")))"""
LENGTHS = (256, 512, 1024, 2048, 4096)


def run(script: str, file: Path) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    started = time.perf_counter()
    child = subprocess.Popen([sys.executable, "-c", script, file], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def whole_file(texts: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        one, everything = Path(folder, "one.txt"), Path(folder, "all.txt")
        one.write_text("He go to work.\n", encoding="utf-8")
        everything.write_text("\n".join(texts) + "\n", encoding="utf-8")
        for name, script in (("Harper", HARPER), ("peilian check", OURS)):
            (start_up, _), (seconds, megabytes) = run(script, one), run(script, everything)
            each, net = 1000 * seconds / len(texts), 1000 * (seconds - start_up) / len(texts)
            print(f"{name}: {each:.1f} ms a message ({net:.1f} less its {start_up:.1f} s start), {megabytes:.0f} MB")


def one_at_a_time(texts: list[str]) -> None:
    checker = load_checker(Settings())

    def milliseconds(text: str) -> float:
        started = time.perf_counter()
        checker.check(text, Strictness.NATURAL)
        return 1000 * (time.perf_counter() - started)

    milliseconds("He go to work.")
    times = [milliseconds(text) for text in texts]
    print(f"one message: median {statistics.median(times):.0f} ms, p95 {statistics.quantiles(times, n=20)[-1]:.0f} ms")
    prose = " ".join(texts)
    for length in LENGTHS:
        mean = statistics.mean(
            milliseconds(prose[start : start + length]) for start in range(0, 4 * LENGTHS[-1], length)
        )
        print(f"{length} characters: {mean:.0f} ms, {mean / length:.2f} ms a character")


def main() -> None:
    sets = {
        path.stem: [json.loads(line)["text"] for line in path.read_text("utf-8").split("\n") if line.strip()]
        for path in sorted(Path(sys.argv[1]).glob("*.jsonl"))
    }
    whole_file([text for texts in sets.values() for text in texts])
    one_at_a_time([text for name, texts in sets.items() if "chat" in name for text in texts])


if __name__ == "__main__":
    main()
