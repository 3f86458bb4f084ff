"""The text that the tagger learns from."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from spacy.language import Language

from coach.patterns.naming.words import split_words
from coach.text.plain import plain

ROOT = Path(__file__).parent.parent
_MARK = re.compile(r"\{([^{}>]*)>([^{}]*)\}")
_DIALOGUE_LINES = 20  # neighbouring turns come from one learner, so they stay on one side of a split


@dataclass(frozen=True, slots=True)
class Token:
    """A word of correct text, with its parse. A contraction is one word, parsed as its first part."""

    text: str
    lower: str
    spaced: bool
    lemma: str
    pos: str
    tag: str
    dep: str
    head: int


Sentence = list[Token]


@dataclass(frozen=True)
class Pair:
    typed: str
    corrected: str


def parse(nlp: Language, texts: Iterable[str]) -> list[Sentence]:
    sentences = []
    for doc in nlp.pipe(map(plain, texts), batch_size=256):
        words = split_words(doc.text)
        index_at = {offset: index for index, word in enumerate(words) for offset in range(word.start, word.end)}
        token_at = {offset: token for token in doc for offset in range(token.idx, token.idx + len(token))}
        sentence = []
        for index, word in enumerate(words):
            token = token_at[word.start]
            facts = token.lemma_.lower(), token.pos_, token.tag_, token.dep_, index_at.get(token.head.idx, index)
            sentence.append(Token(word.text, word.lower, word.spaced, *facts))
        sentences.append(sentence)
    return sentences


def tatoeba(data: Path) -> list[str]:
    return sorted({line.split("\t")[0] for line in _lines(data / "tatoeba" / "eng-cmn.tsv")})


def bank_examples() -> list[str]:
    rows = [line.split("|") for path in sorted(ROOT.glob("coach/lexicon/bank/*/*.txt")) for line in _lines(path)]
    return sorted({row[6].strip() for row in rows if len(row) > 7} - {""})


def marked_chat(*, held_out: bool) -> list[Pair]:
    """The lines of text/ and answers/, where an error reads {wrong>right}. Every twelfth is kept for thresholds."""
    paths = sorted([*ROOT.glob("training/text/*.txt"), *ROOT.glob("training/answers/*.txt")])
    lines = [line for path in paths for line in enumerate(_lines(path))]
    return [Pair(_side(line, 1), _side(line, 2)) for index, line in lines if (index % 12 == 11) == held_out]


def learner_rows(data: Path, *, held_out: bool) -> list[dict]:
    """A quarter of the ErAConD turns for training and a quarter for thresholds. The other half is never used."""
    lines = _lines(data / "correction" / "learner-chat.jsonl")
    quarter = 2 if held_out else 0
    return [json.loads(line) for index, line in enumerate(lines) if index // _DIALOGUE_LINES % 4 == quarter]


def learner_chat(data: Path) -> list[Pair]:
    """Each training turn with its closest correction."""
    pairs = []
    for row in learner_rows(data, held_out=False):
        typed = bare_words(row["text"])
        closest = max(row["refs"], key=lambda ref: SequenceMatcher(None, typed, bare_words(ref)).ratio())
        pairs.append(Pair(row["text"], closest))
    return pairs


def threshold_rows(data: Path) -> list[dict]:
    """Texts with their references, none of them trained on. The odd lines of each test set are left for reporting."""
    sets = [_lines(data / "correction" / name) for name in ("zh-chat.jsonl", "correct-sentences.jsonl")]
    marked = marked_chat(held_out=True)
    return [
        *learner_rows(data, held_out=True),
        *(json.loads(line) for lines in sets for line in lines[::2]),
        *({"text": pair.typed, "refs": [pair.corrected]} for pair in marked),
        *({"text": pair.corrected, "refs": [pair.corrected]} for pair in marked if pair.typed != pair.corrected),
    ]


def bare_words(text: str) -> list[str]:
    """The words without case, punctuation or apostrophes, which are no errors in chat."""
    return re.findall(r"[^\W_]+", plain(text).lower().replace("'", ""))


def _side(line: str, side: int) -> str:
    return re.sub(r" +([,.!?])", r"\1", " ".join(_MARK.sub(lambda mark: mark[side], line).split()))


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").split("\n") if line.strip()]
