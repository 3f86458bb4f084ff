"""Fit the model that tells a question about English from other messages, and test it and the search for lessons.

    python -m training.questions DATA

It prints figures for a fifth of the messages that it holds out, then fits on all and writes the weights.
"""

import argparse
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TypeVar

import numpy as np

from coach.lessons.cues import WEIGHTS, cues, reads_like_a_question
from coach.lessons.nearest import LessonIndex, Nearest, sample_questions
from training import corpus, learners
from training.corpus import ROOT, lines
from training.learners import Part

_FOLDER = ROOT / "training" / "messages"
_EACH_CORPUS = 6_000
_LEAST_COUNT, _LEAST_WEIGHT = 3, 0.1
_PENALTY, _STEPS, _RATE = 1.0, 400, 0.5
_HELD_OUT = 5

T = TypeVar("T")
Example = tuple[set[str], bool]


def messages(data: Path) -> dict[str, tuple[list[str], bool]]:
    """Each kind of message, and whether it asks about English."""
    rng = Random(0)
    real = {
        "small talk": [turn.text for turn in corpus.dialogue_turns(data / "clean" / "small-talk.jsonl.xz")],
        "crowd": [turn.text for turn in corpus.dialogue_turns(data / "clean" / "crowd-dialogues.jsonl.xz")],
        "Tatoeba's questions": [line for line in lines(data / "clean" / "sentences.txt.xz") if line.endswith("?")],
        "interviews": [row["text"] for row in learners.interviews(data, Part.TRAINING)],
        "Chinese": [line.split("\t")[1] for line in lines(data / "tatoeba" / "eng-cmn.tsv")],
    }
    return {
        "with a lesson": ([question for _, question in sample_questions()], True),
        "other questions": (lines(_FOLDER / "questions.txt"), True),
        "look-alikes": (lines(_FOLDER / "talk.txt"), False),
        "learners' chat": ([row["text"] for row in learners.marked(Part.TRAINING, "mandarin", "text")], False),
        **{name: (rng.sample(texts, _EACH_CORPUS), False) for name, texts in real.items()},
    }


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """A logistic regression."""
    counts = Counter(cue for found, _ in examples for cue in found)
    number = {cue: at for at, cue in enumerate(sorted(cue for cue, count in counts.items() if count >= _LEAST_COUNT))}
    cells = [(row, number[cue]) for row, (found, _) in enumerate(examples) for cue in sorted(found) if cue in number]
    rows, columns = np.array(cells).T
    labels = np.array([asks for _, asks in examples])
    weights, squares = np.zeros(len(number)), np.full(len(number), 1.0)
    for rate in np.linspace(_RATE, 0, _STEPS):  # at a steady rate, the common cues' weights swing and never settle
        errors = 1 / (1 + np.exp(-np.bincount(rows, weights[columns], len(labels)))) - labels
        gradient = np.bincount(columns, errors[rows]) + _PENALTY * weights
        squares = 0.95 * squares + gradient**2
        weights -= rate * gradient / np.sqrt(squares + 1)
    return {cue: round(weights[at], 2) for cue, at in number.items() if abs(weights[at]) >= _LEAST_WEIGHT}


def report(kinds: Mapping[str, tuple[list[str], bool]]) -> None:
    weights = fit([(cues(text), asks) for texts, asks in kinds.values() for text in _trained_on(texts)])
    for name, (texts, _) in kinds.items():
        taken = [reads_like_a_question(text, weights) for text in texts[::_HELD_OUT]]
        print(f"{name}: {np.mean(taken):.1%} of {len(taken)} read as a question about English")
    samples = sample_questions()
    index = LessonIndex(_trained_on(samples))
    found = Counter(_outcome(key, index.nearest(question)) for key, question in samples[::_HELD_OUT])
    print(", ".join(f"{outcome} {count / found.total():.0%}" for outcome, count in found.most_common()))


def _trained_on(items: Sequence[T]) -> list[T]:
    return [item for place, item in enumerate(items) if place % _HELD_OUT]


def _outcome(key: str, nearest: Nearest) -> str:
    if nearest.sure:
        return "its lesson shown" if nearest.sure.key == key else "another shown"
    return "its lesson offered" if any(lesson.key == key for lesson in nearest.others) else "not found"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    kinds = messages(parser.parse_args().data)
    report(kinds)
    weights = fit([(cues(text), asks) for texts, asks in kinds.values() for text in texts])
    rows = "".join(f"{weight} | {cue}\n" for cue, weight in weights.items())
    (ROOT / "coach" / "lessons" / WEIGHTS).write_text(f"# Written by training/questions.py.\n{rows}", "utf-8")


if __name__ == "__main__":
    main()
