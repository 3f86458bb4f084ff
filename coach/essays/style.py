"""What can be counted of an essay as a whole: its length, range, linking, repeated words and worn phrases."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain

from coach.assessment.cefr.sample import NAME, NON_WORD
from coach.assessment.signals import Reading
from coach.text import data_files
from coach.text.words import WORD, lower_words
from domain.essays import Repeated, Style, Worn
from domain.levels import Cefr

_SHORTEST_PARAGRAPH = 9  # words; anything shorter is a title, a greeting or a signature
_PLAIN_OPENINGS = (["and"], ["but"], ["so"])
_FEWEST_REPEATS, _WORDS_A_REPEAT = 4, 60
_SUBJECT_ALLOWANCE = 2  # an essay has to name its subject, so such a word may come this many times as often
_NEVER_REPEATED = frozenset("be have do more most other one when how why only just".split())
_GAP = r"(?:\S+ ){0,3}\S+"


def style_of(paragraphs: Sequence[Sequence[Reading]], is_subject: Callable[[str], bool] = lambda _: False) -> Style:
    readings = list(chain(*paragraphs))
    typed = [lower_words(reading.verdict.text) for reading in readings]
    sizes = [sum(count_words(reading.verdict.text) for reading in paragraph) for paragraph in paragraphs]
    ranked = [pair for one in readings for pair in zip(one.sample.words, one.sample.levels, strict=True)]
    right = {lemma for reading in readings for lemma in reading.lemmas} - set(chain(*link_kinds().values()))
    hard = {word: rank for word, rank in ranked if rank >= Cefr.B2.rank and word in right}
    return Style(
        words=sum(sizes),
        paragraphs=max(sum(size >= _SHORTEST_PARAGRAPH for size in sizes), 1),
        different_words=len({word for word, _ in ranked} - {NAME, NON_WORD}),
        hard_words=tuple(sorted(hard, key=lambda word: -hard[word])),
        structures=tuple(dict.fromkeys(key for reading in readings for key in reading.sample.structures)),
        links=_links([f"^ {' '.join(words)} " for words in typed]),
        plain_openings=sum(words[:1] in _PLAIN_OPENINGS for words in typed),
        repeated=tuple(_repeated(ranked, is_subject)),
        worn=tuple(_worn([" ".join(words) for words in typed])),
    )


def count_words(text: str) -> int:
    """As an examiner counts them."""
    return len(WORD.findall(text))


@cache
def link_kinds() -> Mapping[str, list[str]]:
    return {kind: links.split("; ") for kind, links in data_files.rows(__package__, "data/links.txt")}


def _links(sentences: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Each sentence is a ^ and its words, with a space on both sides of each word."""

    def is_used(link: str) -> bool:
        sought = f"^ {link[1:]} " if link.startswith("^") else f" {link} "
        return any(sought in sentence for sentence in sentences)

    used = {kind: tuple(link.lstrip("^") for link in links if is_used(link)) for kind, links in link_kinds().items()}
    return {kind: links for kind, links in used.items() if links}


def _repeated(ranked: Sequence[tuple[str, int]], is_subject: Callable[[str], bool]) -> Iterator[Repeated]:
    """The commonest first. A word with no listed alternative is likely to be the subject too."""
    least = max(_FEWEST_REPEATS, len(ranked) / _WORDS_A_REPEAT)
    for word, times in Counter(word for word, rank in ranked if rank and word not in _NEVER_REPEATED).most_common():
        others = _plain_words().get(word, "")
        if times >= least * (1 if others and not is_subject(word) else _SUBJECT_ALLOWANCE):
            yield Repeated(word, times, others)


def _worn(sentences: Sequence[str]) -> Iterator[Worn]:
    advised = set()
    for sentence in sentences:
        for phrase, advice in _worn_phrases():
            if advice not in advised and (found := phrase.search(sentence)):
                advised.add(advice)
                yield Worn(re.sub(r"\bi\b", "I", found[0]), advice)


@cache
def _plain_words() -> Mapping[str, str]:
    return {row[0]: row[1] for row in data_files.rows(__package__, "data/plain_words.txt")}


@cache
def _worn_phrases() -> list[tuple[re.Pattern[str], str]]:
    def compiled(phrase: str) -> re.Pattern[str]:
        parts = (_GAP if part == "…" else f"(?:{part.replace('/', '|')})" for part in phrase.split())
        return re.compile(rf"\b{' '.join(parts)}\b")

    return [(compiled(phrase), advice) for phrase, advice in data_files.rows(__package__, "data/worn.txt")]
