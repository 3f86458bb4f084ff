"""The CEFR estimate beside lexical diversity alone, on model-written texts that it was not calibrated on.

    python -m bench.estimate [--tagger] [--turns FILE]

--tagger also scores the essays with the full checker, to show what it would add and cost.
--turns reads real chat turns, one {"text"} a line, and shows how runs of them are rated.
"""

import argparse
import json
import math
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import correlation, fmean, linear_regression, median, quantiles

from bot.engines import load_checker
from bot.settings import Settings
from coach.assessment.cefr import Sample, estimate
from coach.assessment.cefr.writing import samples_of_messages
from coach.checker.assembly import rule_checker
from coach.checker.checker import Checker
from coach.lexicon.bank import load_bank
from coach.lexicon.word_levels import WordLevels
from coach.text.language import english_words
from domain.levels import Cefr
from training.levels.texts import Text, read_texts

RUN_OF_TURNS = 30
WINDOW = 200


def guiraud(text: Text) -> float:
    """Different words over the root of all words."""
    words = english_words(" ".join(text.parts).lower())
    return len(set(words)) / math.sqrt(len(words))


def report(name: str, texts: Sequence[Text], scores: Sequence[float], note: str = "") -> None:
    ranks = [text.level.rank for text in texts]
    misses = [abs(Cefr.of_rank(score).rank - rank) for score, rank in zip(scores, ranks, strict=True)]
    means = (fmean(s for s, rank in zip(scores, ranks, strict=True) if rank == level.rank) for level in Cefr)
    print(
        f"  {name:20} r {correlation(ranks, scores):.2f}  within one {fmean(miss <= 1 for miss in misses):4.0%}"
        f"  exact {fmean(miss == 0 for miss in misses):4.0%}  A1…C2 {' '.join(f'{mean:.1f}' for mean in means)}  {note}"
    )


def compare(genre: str, checkers: dict[str, Checker], levels: WordLevels) -> list[Sample]:
    texts = read_texts(genre)
    fitted, held = [text for text in texts if not text.is_held_back], [text for text in texts if text.is_held_back]
    print(f"{len(held)} held-back {genre}s")
    slope, intercept = linear_regression([guiraud(text) for text in fitted], [text.level.rank for text in fitted])
    report("diversity alone", held, [min(max(intercept + slope * guiraud(text), 1), 6) for text in held])
    for name, checker in checkers.items():
        samples_of_messages(fitted[0].parts, checker, levels)  # tables load on first use
        began = time.process_time()
        sampled = [samples_of_messages(text.parts, checker, levels) for text in held]
        results = [estimate(samples, chat=genre == "chat") for samples in sampled]
        cost = f"{(time.process_time() - began) / len(held):.2f} CPU s a text"
        report(name, held, [result.score if result else 1.0 for result in results], cost)
    return [sample for samples in sampled for sample in samples]


def time_estimate(samples: Sequence[Sample]) -> None:
    times = []
    for _ in range(20):
        began = time.perf_counter()
        estimate(samples[:WINDOW])
        times.append(time.perf_counter() - began)
    print(f"estimate() of {len(samples[:WINDOW])} messages: {median(times) * 1000:.1f} ms")


def rate_turns(file: Path, checker: Checker, levels: WordLevels) -> None:
    turns = [json.loads(line)["text"] for line in file.read_text("utf-8").split("\n") if line.strip()]
    runs = [turns[start : start + RUN_OF_TURNS] for start in range(0, len(turns) - RUN_OF_TURNS + 1, RUN_OF_TURNS)]
    scores = [result.score for run in runs if (result := estimate(samples_of_messages(run, checker, levels)))]
    print(f"{len(scores)} runs of {RUN_OF_TURNS} real turns: quartiles", *(f"{q:.1f}" for q in quantiles(scores)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tagger", action="store_true")
    parser.add_argument("--turns", type=Path)
    arguments = parser.parse_args()
    full, levels = load_checker(Settings()), WordLevels(load_bank().levels())
    with_tagger = {"estimate, tagger": full}
    compare("essay", {"estimate, rules": rule_checker(full.nlp)} | (with_tagger if arguments.tagger else {}), levels)
    time_estimate(compare("chat", with_tagger, levels))
    if arguments.turns:
        rate_turns(arguments.turns, full, levels)


if __name__ == "__main__":
    main()
