"""Real learners' text, and which part of it trains, sets thresholds or gives the figures."""

import re
from collections import Counter
from enum import Enum
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from coach.text.plain import plain
from training.corpus import ROOT, lines, rows
from training.model_labels import corrections

Row = dict[str, Any]  # "text" and "refs"; for some also "edits" (said, fix, type), "before" and "doc"

TENSE_EDITS = ("v_tns", "Tense_choice", "Tense")
_MARK = re.compile(r"\{([^{}>]*)>([^{}]*)\}")
_DIALOGUE_LINES = 20  # neighbouring turns come from one learner, so they stay on one side of a split
_SHORT_WORDS = range(5, 19)
_OF_WRITING = ("Spelling", "Punctuation", "Capitalisation")
_LEAST_MARKED = 0.3  # an essay with a smaller share of corrected sentences was hardly read


class Part(Enum):
    TRAINING = "training"
    THRESHOLDS = "thresholds"
    FIGURES = "figures"


def interviews(data: Path, part: Part) -> list[Row]:
    """Of every seven candidates, one sets thresholds and one gives the figures."""
    found = rows(data / "learners" / "interviews.jsonl")
    docs = sorted({row["doc"] for row in found})
    parts = {doc: {0: Part.THRESHOLDS, 3: Part.FIGURES}.get(n % 7, Part.TRAINING) for n, doc in enumerate(docs)}
    return [row for row in found if parts[row["doc"]] is part]


def judged_alone(row: Row) -> bool:
    """False for a sentence whose only faults are its tense or a for the, which only the conversation shows."""
    needs_more = [kind in TENSE_EDITS or swaps_article(said, fix) for said, fix, kind in row["edits"]]
    return not (needs_more and all(needs_more))


def swaps_article(said: str, fix: str) -> bool:
    return {said.lower(), fix.lower()} in ({"a", "the"}, {"an", "the"})


def corrected_interviews(data: Path) -> list[Row]:
    """As a model corrected them. They come from candidates whom the annotators did not read."""
    annotated = {row["doc"] for row in rows(data / "learners" / "interviews.jsonl")}
    candidates = [row for row in rows(data / "learners" / "graded-interviews.jsonl.xz") if row["doc"] not in annotated]
    return _as_rows(corrections("interviews", (text for row in candidates for text in row["sentences"])))


def corrected_essays(data: Path) -> list[Row]:
    """As a model corrected them, in place of the annotators' labels."""
    return _as_rows(corrections("essays", (row["text"] for row in rows(data / "learners" / "essays.jsonl.xz"))))


def _as_rows(corrected: dict[str, str]) -> list[Row]:
    return [{"text": text, "refs": [ref]} for text, ref in corrected.items()]


def essays(data: Path) -> list[Row]:
    found = rows(data / "learners" / "essays.jsonl.xz")
    sentences, marked = Counter(row["doc"] for row in found), Counter(row["doc"] for row in found if row["edits"])
    return [row for row in found if marked[row["doc"]] >= _LEAST_MARKED * sentences[row["doc"]]]


def is_short_and_faulty(row: Row) -> bool:
    """And by more than its spelling or punctuation."""
    return len(row["text"].split()) in _SHORT_WORDS and any(kind not in _OF_WRITING for _, _, kind in row["edits"])


def chat(data: Path, part: Part) -> list[Row]:
    """Of every four runs of turns, the second sets thresholds and the fourth gives the figures."""
    parts = (Part.TRAINING, Part.THRESHOLDS, Part.TRAINING, Part.FIGURES)
    found = rows(data / "correction" / "learner-chat.jsonl")
    return [row for index, row in enumerate(found) if parts[index // _DIALOGUE_LINES % 4] is part]


def marked(part: Part, *folders: str) -> list[Row]:
    """The model-written lines of these folders, where an error reads {wrong>right}. A twelfth sets thresholds."""
    paths = sorted(path for folder in folders for path in ROOT.glob(f"training/{folder}/*.txt"))
    return [
        {"text": _side(line, 1), "refs": [_side(line, 2)]}
        for path in paths
        for index, line in enumerate(lines(path))
        if (Part.THRESHOLDS if index % 12 == 11 else Part.TRAINING) is part
    ]


def scored_sets(data: Path, part: Part) -> dict[str, list[Row]]:
    """The sets that nothing trains on. Of the last two, the even lines set thresholds and the odd give the figures."""
    start = 0 if part is Part.THRESHOLDS else 1
    return {
        "learner-chat": chat(data, part),
        "interviews": list(filter(judged_alone, interviews(data, part))),
        **{name: rows(data / "correction" / f"{name}.jsonl")[start::2] for name in ("zh-chat", "correct-sentences")},
    }


def is_faulty(row: Row) -> bool:
    return bare_words(row["text"]) not in map(bare_words, row["refs"])


def comes_nearer(row: Row, text: str, edited: str) -> bool:
    """Whether an edit takes a faulty row's text nearer to a reference."""
    old, new, refs = bare_words(text), bare_words(edited), map(bare_words, row["refs"])
    return is_faulty(row) and any(Levenshtein.distance(new, ref) < Levenshtein.distance(old, ref) for ref in refs)


def bare_words(text: str) -> list[str]:
    """The words without case, punctuation or apostrophes, which are no errors in chat."""
    return re.findall(r"[^\W_]+", plain(text).lower().replace("'", ""))


def _side(line: str, side: int) -> str:
    return re.sub(r" +([,.!?])", r"\1", " ".join(_MARK.sub(lambda mark: mark[side], line).split()))
