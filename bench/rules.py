"""Each rule's right and wrong hits on real learners' text, and how many of the right ones the tagger makes too.

    python -m bench.rules DATA_DIR

A hit is right when it takes a faulty sentence nearer to a reference, and wrong when it blocks a correct one. The tagger
is asked only about text that it was not trained on. The parts that give the figures are not read.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from bot.engines import model_cache
from bot.settings import Settings
from coach.checker.merge import apply
from coach.checker.tagger import load_tagger
from coach.engines.parser import load_parser
from coach.english.passage import parse
from coach.patterns.rules import RuleSource, all_rules
from domain.findings import Finding, Severity
from training import learners
from training.learners import Part, Row, comes_nearer, is_faulty

COLUMNS = ("right", "wrong", "other", "right on unseen text", "the tagger's too")


def outcome(row: Row, finding: Finding) -> str:
    if not is_faulty(row):
        return "wrong"
    return "right" if comes_nearer(row, row["text"], apply(row["text"], [finding])) else "other"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data

    unseen = [row for rows in learners.scored_sets(data, Part.THRESHOLDS).values() for row in rows]
    rows = [*unseen, *learners.chat(data, Part.TRAINING), *learners.interviews(data, Part.TRAINING)]
    cache = model_cache(Settings())
    passages = parse(load_parser(cache), [row["text"] for row in rows])
    tagged = load_tagger(cache).find(passages[: len(unseen)])
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for rule in (rule for rule in all_rules() if rule.severity > Severity.MINOR):
        count = counts[f"{rule.find.__module__.rpartition('.')[2]}.{rule.find.__name__}"]
        for index, (row, found) in enumerate(zip(rows, RuleSource([rule]).find(passages), strict=True)):
            for finding in found:
                count[kind := outcome(row, finding)] += 1
                if kind == "right" and index < len(unseen):
                    theirs = {apply(row["text"], [other]) for other in tagged[index]}
                    count.update(COLUMNS[3 : 5 if apply(row["text"], [finding]) in theirs else 4])
    print("| Rule |", " | ".join(COLUMNS), "|")
    for name, count in sorted(counts.items(), key=lambda entry: entry[1]["right"] - 2 * entry[1]["wrong"]):
        print(f"| {name} |", " | ".join(str(count[column]) for column in COLUMNS), "|")


if __name__ == "__main__":
    main()
