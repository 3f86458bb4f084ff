"""The checker's processor time and memory, beside an earlier release's in the same run.

    python -m bench.checker_speed DATA_DIR RELEASE_DIR

RELEASE_DIR is a checkout of the earlier release. Neither uses a language model to rewrite.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from training import learners
from training.learners import Part, is_faulty

MESSAGES = 150
LONG_CHARACTERS = 2048
QUESTION = "That sounds fun! What did you do last weekend?"
# Runs in either tree. A release that cannot read the turn before is timed without it.
TIMER = """
import dataclasses, json, resource, sys, time
from bot.engines import load_checker
from bot.settings import Settings
from domain.findings import Strictness

checker = load_checker(Settings())
Request = sys.modules[type(checker).__module__].CheckRequest
reads_before = "before" in {field.name for field in dataclasses.fields(Request)}
checker.check("He go to wrok, and buy two book.", Strictness.NATURAL)
found = {}
for name, (texts, before, together) in json.load(sys.stdin).items():
    requests = [Request(text, Strictness.NATURAL, **({"before": before} if reads_before else {})) for text in texts]
    started = time.process_time()
    for batch in [requests] if together else [[request] for request in requests]:
        checker.check_all(batch)
    found[f"{name}, ms"] = 1000 * (time.process_time() - started) / len(texts)
print(json.dumps(found | {"Peak memory, MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}))
"""


def cases(data: Path) -> dict[str, tuple[list[str], str, bool]]:
    """No text comes twice, since the models remember what they have read."""
    sets = learners.scored_sets(data, Part.FIGURES)
    correct = [row["text"] for row in sets["correct-sentences"]]
    faulty = [row["text"] for row in sets["interviews"] if is_faulty(row)]
    prose = " ".join(row["text"] for row in sets["zh-chat"])
    return {
        "Warming up": (correct[3 * MESSAGES :][:50], "", False),
        "A correct message alone": (correct[:MESSAGES], "", False),
        "The same, after a question about the past": (correct[MESSAGES : 2 * MESSAGES], QUESTION, False),
        "A correct message in a batch": (correct[2 * MESSAGES : 3 * MESSAGES], "", True),
        "A learner's faulty sentence alone": (faulty[: MESSAGES // 3], "", False),
        f"{LONG_CHARACTERS} characters of mixed messages": ([prose[:LONG_CHARACTERS]], "", False),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("release", type=Path)
    arguments = parser.parse_args()
    work = json.dumps(cases(arguments.data))
    then, now = (
        json.loads(subprocess.check_output([sys.executable, "-c", TIMER], input=work, cwd=tree, text=True))
        for tree in (arguments.release, Path.cwd())
    )
    print("| Measure | The release | Now | Ratio |")
    for name in list(now)[1:]:
        print(f"| {name} | {then[name]:.1f} | {now[name]:.1f} | {now[name] / then[name]:.2f} |")


if __name__ == "__main__":
    main()
