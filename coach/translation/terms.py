"""Finds the words of a Chinese text, and the English that the glossary and the dictionary offer for them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from wordfreq import zipf_frequency

from coach.lexicon.lexicon import Lexicon
from coach.lexicon.word_levels import lemmas_in
from coach.text import data_files
from coach.text.language import CHINESE
from coach.text.wording import FUNCTION_WORDS
from domain.cards import Item

_LONGEST_WORD = 7
_MOST_HINTS, _MOST_CANDIDATES, _MOST_CARDS = 5, 2, 6
_ALL_WORDS_ZIPF = 9.0  # a word's cost is this less its own frequency, so that a cut's cost is its improbability
_TERM_ZIPF = 4.5  # a glossary term is as likely as a common word, however new it is
_RARE_ZIPF = 3.0  # the model knows the commoner words, and a dictionary's sense would only mislead it
_PLAIN_ZIPF = 5.4  # 今天, 我们, 可以
_RUN = re.compile(r"(?:AA|B)?[\u3400-\u9fff]+K?")  # AA制, B站, 唱K
_GAP, _INSIDE = "…", r"[\u3400-\u9fff\d]{1,4}"
_PLACEHOLDER = re.compile(r" (?:sb|sth|doing)\b")


@dataclass(frozen=True)
class Hint:
    chinese: str
    english: tuple[str, ...]  # the likeliest first


@cache
def glossary() -> Mapping[str, tuple[str, ...]]:
    rows = data_files.rows(__package__, "terms.txt")
    return {form: tuple(english.split(" / ")) for forms, english in rows for form in forms.split()}


@cache
def _separable() -> Mapping[str, re.Pattern[str]]:
    """The glossary's expressions that take other words inside them."""
    return {form: re.compile(form.replace(_GAP, _INSIDE)) for form in glossary() if _GAP in form}


class Terms:
    """Blocking."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def hints(self, text: str) -> list[Hint]:
        """For a model that translates the text: its glossary terms, then its rare words."""
        words = dict(self.words(text))
        simplified = self._lexicon.to_simplified(text)
        termed = [word for word in words if word in glossary()]
        for form, expression in _separable().items():
            stands_alone = form[0] in words or form.partition(_GAP)[0] in words  # not the 放 of 放学
            if stands_alone and expression.search(simplified):
                termed.append(form)
        rare = [
            word for word, zipf in words.items() if word not in "".join(termed) and len(word) > 1 and zipf < _RARE_ZIPF
        ]
        return [Hint(word, english) for word in termed + rare if (english := self.english_for(word))][:_MOST_HINTS]

    def left_out(self, chinese: str, english: str) -> list[Hint]:
        """The nouns of a text that its translation has no word for. Other words are too often rightly paraphrased."""
        said, hinted = lemmas_in(english), "".join(hint.chinese for hint in self.hints(chinese))
        words = [word for word, zipf in self.words(chinese) if len(word) > 1 and zipf < _PLAIN_ZIPF]
        nouns = {word: senses for word in words if word not in hinted and (senses := self._as_noun(word))}
        return [
            Hint(word, senses[:1])
            for word, senses in nouns.items()
            if said.isdisjoint(lemmas_in(" ".join(senses).replace(".", "")) - FUNCTION_WORDS)
        ]

    def _as_noun(self, word: str) -> tuple[str, ...]:
        """Every sense of a word that is only a noun, the likeliest first. Of another word, none."""
        senses = self._lexicon.from_chinese(word)
        if {sense.part_of_speech for sense in senses} - {""} != {"n"}:
            return ()
        definitions = self._lexicon.chinese_index.definitions_of(word)
        return (*(sense.english for sense in senses), *(one.english for one in definitions))

    def english_for(self, word: str) -> tuple[str, ...]:
        """From the glossary, else the dictionary. Of the dictionary's best, the commonest word is the safest."""
        if found := glossary().get(self._lexicon.to_simplified(word)):
            return found
        best = [_PLACEHOLDER.sub("", item.english) for item in self._lexicon.from_chinese(word)[:_MOST_CANDIDATES]]
        are_words = all(english.isalpha() for english in best)
        return tuple(sorted(best, key=lambda english: -zipf_frequency(english, "en")) if are_words else best)

    def cards_for(self, word: str) -> list[Item]:
        """The ways to say a word, the best first. Where the glossary has it, the dictionary only fills those out."""
        found = self._lexicon.from_chinese(word)
        fuller = {item.english: item for item in found}
        termed = glossary().get(self._lexicon.to_simplified(word), ())
        return [fuller.get(english) or Item(english, word) for english in termed] or found

    def cards_in(self, text: str) -> list[Item]:
        """One for each word that a learner may be stuck on."""
        words = {word: zipf for word, zipf in self.words(text) if len(word) > 1 and zipf < _PLAIN_ZIPF}
        hardest = sorted(words, key=lambda word: (word not in glossary(), words[word]))[:_MOST_CARDS]
        return [Item(english[0], word) for word in words if word in hardest and (english := self.english_for(word))]

    def words(self, text: str) -> Iterator[tuple[str, float]]:
        """In simplified script and in order, each with its Zipf frequency."""
        for run in _RUN.findall(self._lexicon.to_simplified(text)):
            yield from (found for found in self._cut(run) if CHINESE.search(found[0]))

    def _cut(self, run: str) -> list[tuple[str, float]]:
        """The likeliest cut, which keeps 卷 from being found in 试卷, and 大一 in 长大一点."""
        spans = [(start, end) for end in range(1, len(run) + 1) for start in range(max(end - _LONGEST_WORD, 0), end)]
        gists = self._lexicon.chinese_index.gists_of({run[start:end] for start, end in spans})
        best: dict[int, tuple[float, list[tuple[str, float]]]] = {0: (0, [])}
        for start, end in spans:
            word = run[start:end]
            zipf = max(gists[word][0], _TERM_ZIPF) if word in glossary() else gists[word][0]
            cost = best[start][0] + _ALL_WORDS_ZIPF - zipf
            if (zipf or len(word) == 1) and (end not in best or cost < best[end][0]):
                best[end] = cost, [*best[start][1], (word, zipf)]
        return best[len(run)][1]
