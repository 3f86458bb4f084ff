"""How many slips of the thumb does spelling mend, and how many real but unlisted words does it leave alone?

    python -m bench.typos SENTENCES.tsv [--seed 1]

The first column holds correct sentences. Each gets one slip that makes a non-word. The unlisted words are in
unlisted_words.txt, which a model wrote. The baseline is the speller without the language model.
"""

import argparse
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from bot.engines import model_cache
from bot.settings import Settings
from coach.checker.checker import Checker, CheckRequest
from coach.checker.spelling import SpellingSource
from coach.engines.parser import load_parser
from coach.engines.verifier import Verifier
from coach.lexicon.speller import Speller
from domain.findings import Strictness

SLIPS = 1000
KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
UNLISTED = Path(__file__).with_name("unlisted_words.txt")


def slip(word: str, following: str, rng: Random) -> str:
    """A neighbouring key in a letter's place or beside it, a letter dropped, two swapped, or the space lost."""
    at = rng.randrange(1, len(word))
    row = next(row for row in KEYBOARD if word[at] in row)
    key = rng.choice([key for key in row if abs(row.index(key) - row.index(word[at])) == 1])
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    typed = [head + key + tail, head + key + letter + tail, head + tail, head[:-1] + letter + head[-1] + tail]
    return rng.choice([*(f"{one} {following}" for one in typed), word + following])


def with_slips(sentences: list[str], speller: Speller, rng: Random) -> Iterator[tuple[str, str]]:
    for sentence in rng.sample(sentences, len(sentences)):
        if pairs := list(re.finditer(r"(?<= )([a-z]{4,}) ([a-z]+)(?=[ .,?])", sentence)):
            pair = rng.choice(pairs)
            typed = slip(pair[1], pair[2], rng)
            if not speller.is_word(typed.split()[0]):
                yield sentence[: pair.start()] + typed + sentence[pair.end() :], sentence


def corrections(checker: Checker, texts: list[str]) -> list[str | None]:
    return [verdict.correction for verdict in checker.check_all([CheckRequest(t, Strictness.NATURAL) for t in texts])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    cache, speller = model_cache(Settings()), Speller()
    sentences = [line.split("\t")[0] for line in arguments.sentences.read_text("utf-8").splitlines()]
    pairs = dict(islice(with_slips(sentences, speller, Random(arguments.seed)), SLIPS))
    unlisted, nlp = UNLISTED.read_text("utf-8").splitlines(), load_parser(cache)
    for name, model in (("the word alone", None), ("in its sentence", Verifier(cache))):
        checker = Checker(nlp, [SpellingSource(speller, model)])
        found = corrections(checker, list(pairs))
        mended = sum(text == meant for text, meant in zip(found, pairs.values(), strict=True))
        wrong = sum(text is not None for text in found) - mended
        blocked = [text for text in corrections(checker, unlisted) if text]
        print(f"{name}: of {len(pairs)} slips, {mended} mended and {wrong} mended wrongly")
        print(f"  of {len(unlisted)} messages with unlisted words, {len(blocked)} blocked: {blocked}")


if __name__ == "__main__":
    main()
