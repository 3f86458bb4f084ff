"""The texts that the estimate is fitted and checked on."""

import json
import lzma
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from coach.assessment.cefr.writing import sentences_of_writing
from domain.levels import Cefr

# SST levels are steps of the ACTFL scale, from Novice Low to Advanced. See docs/estimate.md.
SCORE_OF_SST = {1: 0.5, 2: 0.9, 3: 1.4, 4: 2.0, 5: 2.5, 6: 3.0, 7: 3.4, 8: 3.8, 9: 4.5}
_CANDIDATES_A_GRADE = 45
_SHARE_READ, _FEWEST_WORDS_READ = 0.33, 60  # of an interview, which makes it about as long as an essay of its level
_SHORTEST_SENTENCE = 4  # words; shorter turns are a trait of speech
_EXAM_ESSAYS, _EXAM_ESSAY_WORDS = 50, range(200, 351)
_HELD_BACK_EVERY = {"essay": 3, "chat": 2, "interview": 3}


@dataclass(frozen=True)
class Text:
    score: float  # A1 = 1.0 … C2 = 6.0
    parts: list[str]  # sentences, or messages of a chat
    is_held_back: bool

    @property
    def level(self) -> Cefr:
        return Cefr.of_rank(self.score)


def read_texts(genre: str) -> list[Text]:
    """Model-written, each at the level that it was written to show. `genre` is "essay" or "chat"."""
    texts = []
    for level in Cefr:
        file = Path(__file__).parent / f"{genre}s" / f"{level.lower()}.txt"
        for number, block in enumerate(file.read_text("utf-8").split("\n## ")[1:], 1):
            body = block.partition("\n")[2].strip()
            parts = sentences_of_writing(body) if genre == "essay" else body.split("\n")
            texts.append(Text(level.rank, parts, number % _HELD_BACK_EVERY[genre] == 0))
    return texts


def graded_interviews(data: Path) -> list[Text]:
    """Up to the same number of each grade, and none whose corrections the encoder may have been trained on."""
    corrected = {row["doc"] for row in _rows(data / "learners" / "interviews.jsonl")}
    by_grade = defaultdict(list)
    for row in _rows(data / "learners" / "graded-interviews.jsonl.xz"):
        if row["doc"] not in corrected and (parts := _excerpt(row["sentences"], Random(row["doc"]))):
            by_grade[row["sst_level"]].append(parts)
    return [
        Text(SCORE_OF_SST[grade], parts, number % _HELD_BACK_EVERY["interview"] == 0)
        for grade, found in sorted(by_grade.items())
        for number, parts in enumerate(Random(grade).sample(found, min(len(found), _CANDIDATES_A_GRADE)), 1)
    ]


def exam_essays(data: Path) -> list[list[str]]:
    """The sentences of some real students' essays. They have no grades, and are mostly at B1 or B2."""
    essays = defaultdict(list)
    for row in _rows(data / "learners" / "essays.jsonl.xz"):
        essays[row["doc"]].append(row["text"])
    fitting = [" ".join(parts) for parts in essays.values() if len(" ".join(parts).split()) in _EXAM_ESSAY_WORDS]
    return [sentences_of_writing(essay) for essay in Random(0).sample(fitting, _EXAM_ESSAYS)]


def _excerpt(sentences: list[str], rng: Random) -> list[str]:
    """Sentences from all through the interview, in their order: everyone's first answers are small talk."""
    places = [place for place, sentence in enumerate(sentences) if len(sentence.split()) >= _SHORTEST_SENTENCE]
    rng.shuffle(places)
    chosen, words = [], 0
    wanted = max(_SHARE_READ * sum(len(sentence.split()) for sentence in sentences), _FEWEST_WORDS_READ)
    while places and words < wanted:
        chosen.append(places.pop())
        words += len(sentences[chosen[-1]].split())
    return [sentences[place] for place in sorted(chosen)]


def _rows(file: Path) -> list[dict[str, Any]]:
    raw = file.read_bytes()
    return [json.loads(line) for line in (lzma.decompress(raw) if file.suffix == ".xz" else raw).splitlines()]
