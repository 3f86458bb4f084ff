"""The word lists behind the speller, each read once in a process."""

import gzip
import re
from functools import cache
from importlib import resources

import numpy as np
import wordfreq

from coach.text import data_files

_RAREST_ZIPF = 1.5
# SymSpell's list is British; these give the American spellings.
AMERICAN_ENDINGS = [
    (re.compile(british), american)
    for british, american in (
        (r"(?<=..[bdlmnprtv])our|(?<=..i)our|(?<=^[a-z]{2}[dlmnpv])our", "or"),
        (r"(?<=..[btg])re(?=s?$)", "er"),
        (r"(?<=...)is(?=e|ing|ation)", "iz"),
        (r"(?<=...[ea])ll(?=ed|ing|er|or|ous)", "l"),
    )
]


@cache
def zipf_frequencies() -> dict[str, float]:
    """How often each string of letters is met, misspellings and names too. Read past wordfreq's own, larger cache."""
    bands = wordfreq.read_cBpack(wordfreq.available_languages("large")["en"])
    zipfs = ((9 - index / 100, band) for index, band in enumerate(bands))
    return {word: zipf for zipf, band in zipfs if zipf >= _RAREST_ZIPF for word in band if word.isascii()}


@cache
def misspellings() -> dict[str, str]:
    """Those that frequency and distance would miss, or mend wrongly."""
    pairs = (
        entry.split(">") for line in data_files.lines(__package__, "data/misspellings.txt") for entry in line.split()
    )
    return {wrong: right.replace("_", " ") for wrong, right in pairs}


@cache
def informal_words() -> frozenset[str]:
    return frozenset(word for line in data_files.lines(__package__, "data/informal.txt") for word in line.split())


@cache
def proper_nouns() -> dict[str, str]:
    """Names that every learner is expected to spell, by their lower case."""
    return {word.lower(): word for line in data_files.lines(__package__, "data/proper.txt") for word in line.split()}


@cache
def dictionary_words() -> frozenset[str]:
    words = {line.split()[0] for line in data_files.lines("symspellpy", "frequency_dictionary_en_82_765.txt")}
    words |= {
        variant
        for british, american in AMERICAN_ENDINGS
        for word in filter(british.search, words)
        if zipf_frequencies().get(variant := british.sub(american, word), 0) > zipf_frequencies().get(word, 0) - 0.5
    }
    with resources.files("lemminflect").joinpath("resources", "infl_lu.csv.gz").open("rb") as file:
        for line in gzip.decompress(file.read()).decode().splitlines():
            # Only the first spelling of each form: the later ones include "occured" and "writting".
            lemma, _, *forms = line.split(",")
            words.update(word for word in (lemma, *(form.split("/")[0] for form in forms)) if word.islower())
    return frozenset((words | proper_nouns().keys()) - misspellings().keys())


class Bigrams:
    """SymSpell's counts of word pairs, kept as sorted hashes: 3 MB, where a dict takes 30."""

    def __init__(self) -> None:
        rows = (
            line.rpartition(" ") for line in data_files.lines("symspellpy", "frequency_bigramdictionary_en_243_342.txt")
        )
        table = np.fromiter(((hash(pair), int(count)) for pair, _, count in rows), dtype="i8, f4")
        order = table["f0"].argsort()
        self._hashes, self._counts = table["f0"][order], table["f1"][order]
        self.rarest = float(self._counts.min())

    def count(self, first: str, second: str) -> float:
        key = hash(f"{first} {second}")
        index = min(int(self._hashes.searchsorted(key)), len(self._hashes) - 1)
        return float(self._counts[index]) if self._hashes[index] == key else 0


@cache
def bigrams() -> Bigrams:
    return Bigrams()
