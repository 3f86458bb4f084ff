"""The checker beside Harper, on labelled messages.

    pip install -e '.[bench]'
    python -m bench.corrections DATA_DIR SCORER

DATA_DIR holds zh-chat.jsonl, learner-chat.jsonl and correct-sentences.jsonl, with one {"text", "refs"} a line.
SCORER is a Python file with `score(gold, output)`, which gives false_block, caught, fixed and f05.
Only the half of each file that nothing was tuned or trained on is scored, unless --half says otherwise.
"""

import argparse
import json
import runpy
from collections.abc import Callable
from pathlib import Path
from typing import Any

import harper

from bot.engines import load_checker
from bot.settings import Settings
from coach.checker.assembly import rule_checker
from coach.checker.checker import Checker, CheckRequest
from domain.findings import Strictness

Row = dict[str, Any]
SETS = ("zh-chat", "learner-chat", "correct-sentences")
OUR_SETS = {name: Path(__file__).with_name(f"{name}_chat.jsonl") for name in ("fresh", "lesson")}
DIALOGUE_LINES = 20  # real turns are split in runs, so that most of a dialogue falls on one side


def read(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line.strip()]


def half_of(name: str, rows: list[Row], half: str) -> list[Row]:
    run = DIALOGUE_LINES if name == "learner-chat" else 1
    return [row for index, row in enumerate(rows) if half in ("both", ("tuned", "untuned")[index // run % 2])]


def by_harper(texts: list[str]) -> list[str | None]:
    """Its first suggestion for each lint, applied from the end."""
    linter, corrections = harper.Linter(), []
    for text in texts:
        lints = sorted(linter.lint(text, language="plaintext"), key=lambda lint: -lint.span.start)
        for lint in lints:
            text = linter.apply_suggestion(text, lint, lint.suggestions[0]) if lint.suggestions else text
        corrections.append(text if lints else None)
    return corrections


def by_ours(checker: Checker, strictness: Strictness) -> Callable[[list[str]], list[str | None]]:
    return lambda texts: [v.correction for v in checker.check_all([CheckRequest(text, strictness) for text in texts])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--half", choices=["untuned", "tuned", "both"], default="untuned")
    arguments = parser.parse_args()

    score = runpy.run_path(str(arguments.scorer))["score"]
    sets = {name: half_of(name, read(arguments.data / f"{name}.jsonl"), arguments.half) for name in SETS}
    sets |= {f"{name}-chat": read(path) for name, path in OUR_SETS.items()}
    checker = load_checker(Settings())
    systems = {
        "Harper": by_harper,
        "rules alone": by_ours(rule_checker(checker.nlp), Strictness.NATURAL),
        **{profile.value: by_ours(checker, profile) for profile in Strictness},
    }
    print("| Set (correct, faulty) | Checker | False blocks | Caught | Fixed | F0.5 | Blocked again |")
    for name, gold in sets.items():
        for system, correct in systems.items():
            corrections = correct([row["text"] for row in gold])
            output = [{"verdict": "pass" if text is None else "corrected", "correction": text} for text in corrections]
            again = sum(text is not None for text in correct([text for text in corrections if text is not None]))
            found = score(gold, output)
            figures = " | ".join(str(found[key]) for key in ("false_block", "caught", "fixed", "f05"))
            print(f"| {name} ({found['correct']}, {found['faulty']}) | {system} | {figures} | {again} |", flush=True)


if __name__ == "__main__":
    main()
