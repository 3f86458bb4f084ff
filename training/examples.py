"""Makes tagged messages from correct text and from learners' sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from spacy.language import Language

from coach.patterns.naming.tags import KEEP, OTHER
from coach.patterns.naming.words import split_words
from training import corpus
from training.align import align
from training.chat_style import Tagged, fragment, restyle, run_on
from training.corpus import Sentence, Turn
from training.errors import BY_RULE, Slips, possible_slips, spoil
from training.errors.base import Maker
from training.labels import Labelled

_ERROR_TRIES = (0, 0, 1, 1, 1, 1, 2, 2, 3, 4)
_WORDS_AN_ERROR = 5
_OBSERVED_SHARE = 0.45
_NONSENSE_SHARE = 0.008
_RUN_ON_WORDS = 30


@dataclass(frozen=True)
class Example:
    tagged: Tagged
    before: str = ""


def spoilt(
    nlp: Language, turns: Sequence[Turn], copies: int, context: float, observed: Maker, rng: Random
) -> Iterator[Example]:
    """Each turn `copies` times, with other errors each time. Turns with none before them are sometimes joined."""
    befores = [turn.before if rng.random() < context else "" for turn in turns]
    parsed = corpus.parse(nlp, [*(turn.text for turn in turns), *befores])
    previous: Tagged = []
    for turn, before, sentence, earlier in zip(turns, befores, parsed, parsed[len(turns) :], strict=False):
        slips = [possible_slips(sentence, makers, earlier) for makers in (BY_RULE, [observed])]
        made = [
            _message(sentence, slips[rng.random() < _OBSERVED_SHARE], rng) for _ in range(copies if sentence else 0)
        ]
        for message in filter(None, made):
            joins = previous and not turn.before and len(previous) < _RUN_ON_WORDS and rng.random() < 0.2
            yield Example(run_on(previous, message, rng) if joins else message, before)
        previous = made[0] if made else []


def as_written(sentences: Sequence[Labelled], copies: int, context: float, rng: Random) -> Iterator[Example]:
    for sentence in [*sentences] * copies:
        in_context = rng.random() < context
        tagged = list(zip(sentence.words, sentence.tags_in_context if in_context else sentence.tags, strict=True))
        yield Example(_sometimes_restyled(tagged, rng), sentence.before * in_context)


def _message(sentence: Sentence, slips: Slips, rng: Random) -> Tagged:
    if rng.random() < 0.05 and (phrase := fragment(sentence, rng)):
        return restyle(phrase, rng)
    if rng.random() < _NONSENSE_SHARE and len(sentence) > _WORDS_AN_ERROR:
        return _nonsense(sentence, rng)
    tries = min(rng.choice(_ERROR_TRIES), 1 + len(sentence) // _WORDS_AN_ERROR)
    words = split_words(spoil(sentence, slips, tries, rng))
    return restyle(list(zip(words, align(words, sentence), strict=True)), rng) if words else []


def _nonsense(sentence: Sentence, rng: Random) -> Tagged:
    """The words in any order, so that text with no grammar at all is doubted all through."""
    words = [token.lower for token in sentence if token.text[0].isalnum()]
    text = " ".join(rng.sample(words, len(words))).capitalize() + rng.choice([".", ""])
    return [(word, KEEP if word.is_mark else OTHER) for word in split_words(text)]


def _sometimes_restyled(tagged: Tagged, rng: Random) -> Tagged:
    return restyle(tagged, rng) if tagged and rng.random() < 0.6 else tagged
