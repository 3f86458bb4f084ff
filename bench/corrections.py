"""The checker on labelled messages, with no language model to rewrite.

    python -m bench.corrections DATA_DIR SCORER [--release DIR] [--systems natural exam rules harper]

DATA_DIR holds correction/ and learners/, as training/README.md describes. Only the part of each set that nothing was
tuned or trained on is scored. SCORER is a Python file with `score(gold, output)`, which gives false_block, caught,
fixed and f05. With --release, a checkout of an earlier release is scored too. Harper needs `pip install -e '.[bench]'`.
"""

import argparse
import json
import runpy
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bot.engines import load_checker
from bot.settings import Settings
from coach.checker.assembly import rule_checker
from coach.checker.checker import Checker, CheckRequest
from domain.findings import Strictness
from training import learners
from training.corpus import rows
from training.learners import Part

OUR_SETS = {f"{name}-chat": Path(__file__).with_name(f"{name}_chat.jsonl") for name in ("fresh", "lesson")}
CHECK = "import sys, bot.cli; sys.exit(bot.cli.main(['check', '--json', '--strictness', 'natural']))"


def by_release(tree: Path, texts: list[str]) -> list[str | None]:
    lines = subprocess.run(
        [sys.executable, "-c", CHECK], input="\n".join(texts), cwd=tree, text=True, stdout=subprocess.PIPE
    ).stdout
    return [json.loads(line)["correction"] for line in lines.split("\n") if line]


def by_harper(texts: list[str]) -> list[str | None]:
    """Its first suggestion for each lint, applied from the end."""
    import harper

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
    parser.add_argument("--systems", nargs="*", choices=[*Strictness, "rules", "harper"], default=["natural"])
    parser.add_argument("--sets", nargs="+", help="only those of these names")
    parser.add_argument("--release", type=Path)
    arguments = parser.parse_args()

    score = runpy.run_path(str(arguments.scorer))["score"]
    sets = learners.scored_sets(arguments.data, Part.FIGURES) | {name: rows(path) for name, path in OUR_SETS.items()}
    checker = load_checker(Settings())
    known = {profile.value: by_ours(checker, profile) for profile in Strictness}
    known |= {"rules": by_ours(rule_checker(checker.nlp), Strictness.NATURAL), "harper": by_harper}
    systems = {name: known[name] for name in arguments.systems}
    systems |= {"the release": partial(by_release, arguments.release)} if arguments.release else {}
    print("| Set (correct, faulty) | Checker | False blocks | Caught | Fixed | F0.5 | Blocked again |")
    for name in arguments.sets or sets:
        for system, correct in systems.items():
            corrections = correct([row["text"] for row in sets[name]])
            output = [{"verdict": "pass" if text is None else "corrected", "correction": text} for text in corrections]
            sent_back = correct([text for text in corrections if text is not None]) if system in known else None
            again = "" if sent_back is None else sum(text is not None for text in sent_back)
            found = score(sets[name], output)
            figures = " | ".join(str(found[key]) for key in ("false_block", "caught", "fixed", "f05"))
            print(f"| {name} ({found['correct']}, {found['faulty']}) | {system} | {figures} | {again} |", flush=True)


if __name__ == "__main__":
    main()
