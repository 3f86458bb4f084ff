"""Real learners' sentences that an expert graded for grammar. Nothing was tuned or trained on them.

    python -m bench.graded gug_annotations.tsv

The file is from EducationalTestingService/gug-data. Its licence is non-commercial, so fit nothing on it. The dev and
test rows are scored. The top grade forgives a typing slip, so the checker is also run with spelling off.
"""

import argparse
import csv
from pathlib import Path

from bench.corrections import by_harper, by_ours
from bot.engines import load_checker
from bot.settings import Settings
from coach.checker.checker import CheckRequest
from domain.findings import Category, Strictness

PERFECT = "4"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("annotations", type=Path)
    with parser.parse_args().annotations.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["Dataset"] in ("dev", "test")]
    checker = load_checker(Settings())

    def without_spelling(texts: list[str]) -> list[str | None]:
        requests = [CheckRequest(text, Strictness.NATURAL, ignored=[Category.SPELLING]) for text in texts]
        return [verdict.correction for verdict in checker.check_all(requests)]

    systems = {"Harper": by_harper, "natural": by_ours(checker, Strictness.NATURAL), "no spelling": without_spelling}
    for system, correct in systems.items():
        for grade, is_perfect in (("perfect", True), ("faulty", False)):
            texts = [row["Sentence"] for row in rows if (row["Expert Judgement"] == PERFECT) == is_perfect]
            blocked = sum(fixed is not None for fixed in correct(texts))
            print(f"{system}, {grade}: {blocked} of {len(texts)} blocked ({blocked / len(texts):.1%})", flush=True)


if __name__ == "__main__":
    main()
