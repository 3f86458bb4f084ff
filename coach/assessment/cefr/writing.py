"""Split a piece of writing into sentences, and make a `Sample` of each for the CEFR estimate."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from coach.assessment.cefr.sample import Sample, mean_doubt, sample_of
from coach.checker.checker import Checker, CheckRequest
from coach.english.passage import parse
from coach.lexicon.word_levels import WordLevels
from coach.text.decoding import split_lines
from coach.text.language import english_words
from coach.text.plain import plain
from domain.findings import Strictness

MOST_WORDS = 3000  # more would cost time, and hardly move the estimate
_LONGEST_SENTENCE = 80  # words; a run-on is cut here
_MOST_CHARACTERS = 20 * MOST_WORDS
_WRAPPED_FROM = 40  # characters
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\u00ad\u200b-\u200f\u2060\ufeff]")
_TITLE = r"(?<!\bMr\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bMrs\.)(?<!\be\.g\.)(?<!\bi\.e\.)"
# Beginners leave out the space after a stop, or put it before.
_SENTENCE_END = re.compile(
    rf"(?<=[.!?]){_TITLE} +|(?<=[.!?][\"')]) +(?=[A-Z])|(?<=[a-z0-9 ][.!?]){_TITLE}(?=[A-Z][a-z ])"
)


def samples_of_messages(messages: Sequence[str], checker: Checker, levels: WordLevels) -> list[Sample]:
    verdicts = checker.check_all([CheckRequest(message, Strictness.NATURAL) for message in messages])
    passages = parse(checker.nlp, messages)
    return [sample_of(passage.doc, verdict, levels) for passage, verdict in zip(passages, verdicts, strict=True)]


def samples_of_writing(text: str, rules: Checker, encoder: Checker, levels: WordLevels) -> list[Sample]:
    """Make a sample of each sentence. The encoder, if any, adds only its doubt, which is cheaper than a full check."""
    sentences = sentences_of_writing(text)
    pairs = zip(samples_of_messages(sentences, rules, levels), doubt_of_each(sentences, encoder), strict=True)
    return [replace(sample, doubt=doubt) for sample, doubt in pairs]


def doubt_of_each(sentences: Sequence[str], checker: Checker) -> list[float | None]:
    """Compute `Sample.doubt` for each sentence. Each is read alone, as when the estimate was fitted."""
    return list(map(mean_doubt, sentences, checker.doubts(sentences)))


def paragraphs_of_writing(text: str) -> list[list[str]]:
    """Split a text into paragraphs, and each into sentences, however the text was laid out."""
    return [found for paragraph in _paragraphs(_tidy(text)) if (found := list(_sentences(paragraph)))]


def sentences_of_writing(text: str) -> list[str]:
    """Each different sentence that has a word in Latin letters, up to MOST_WORDS, however the file was laid out."""
    kept, room = [], MOST_WORDS
    for sentence in dict.fromkeys(chain(*paragraphs_of_writing(text))):
        if count := len(english_words(sentence)):
            kept.append(sentence)
            room -= count
        if room <= 0:
            break
    return kept


def _tidy(text: str) -> str:
    letters = unicodedata.normalize("NFKC", plain(text.lstrip()[:_MOST_CHARACTERS]))
    return _INVISIBLE.sub("", letters)


def _sentences(paragraph: str) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(paragraph):
        words = sentence.split()
        for start in range(0, len(words), _LONGEST_SENTENCE):
            yield " ".join(words[start : start + _LONGEST_SENTENCE])


def _paragraphs(text: str) -> list[str]:
    """A long line that stops in mid-sentence was wrapped. A short one is a heading, a greeting or a message."""
    paragraphs: list[str] = []
    runs_on = False
    for line in (" ".join(line.split()) for line in split_lines(text)):
        if runs_on and line:
            paragraphs[-1] += f" {line}"
        else:
            paragraphs.append(line)
        runs_on = len(line) >= _WRAPPED_FROM and line[-1] not in ".!?"
    return paragraphs
