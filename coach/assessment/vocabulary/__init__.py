"""Active vocabulary: the lemmas and phrases that a learner produced, and got right."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from coach.assessment.vocabulary.common_words import is_common_word
from coach.assessment.vocabulary.reading import Kind, Word, clear_errors, read_words
from coach.lexicon.bank import load_bank
from coach.lexicon.locate import card_key
from coach.lexicon.phrases import PhraseFinder
from coach.lexicon.word_levels import WordLevels
from domain.cards import CardCategory, Item
from domain.levels import Cefr

__all__ = ["Kind", "Word", "active_lemmas", "clear_errors", "is_content", "read_words"]

_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})
_LINKS = frozenset({"ADP", "SCONJ"})
_GRAMMAR_WORDS = frozenset("be not to a the i so too there here as of".split())
_WITH_PREPOSITION = re.compile(r"(?:be )?\w{3,}(?: forward)? (?:to|of|in|on|at|for|with|about)(?: doing)?")
# Their meaning is not that of their parts, so "give up" shows nothing of "give".
_WHOLES = (CardCategory.PHRASAL_VERB, CardCategory.IDIOM)


def is_content(word: Word) -> bool:
    """Whether the word is a noun, verb, adjective or adverb that was used correctly."""
    is_open_class = word.token.pos_ in _CONTENT and word.token.dep_ != "prt" and is_common_word(word.token.lower_)
    return word.kind is Kind.ENGLISH and is_open_class and len(word.lemma) > 1 and word.lemma not in _GRAMMAR_WORDS


def active_lemmas(words: Sequence[Word], levels: WordLevels) -> tuple[str, ...]:
    """List the lemmas used correctly, each once: content words and links such as "despite", then the bank's phrases."""
    phrases = list(_phrases(words))
    absorbed = {word.token.i for item, parts in phrases if item.category in _WHOLES for word in parts}
    by_place = {word.token.i: word for word in words}
    lemmas = []
    for word in words:
        if word.token.i in absorbed:
            continue
        if is_content(word):
            particles = (by_place.get(child.i) for child in word.token.rights if child.dep_ == "prt")
            lemmas.append(" ".join([word.lemma, *(p.lemma for p in particles if p and p.kind is Kind.ENGLISH)]))
        elif word.kind is Kind.ENGLISH and word.token.pos_ in _LINKS and _is_beyond_basics(word, levels):
            lemmas.append(word.lemma)
    return tuple(dict.fromkeys([*lemmas, *(card_key(item.english) for item, _ in phrases)]))


def _is_beyond_basics(link: Word, levels: WordLevels) -> bool:
    return link.token.dep_ != "prt" and len(link.lemma) > 4 and levels.level_of(link.lemma) > Cefr.A1


def _phrases(words: Sequence[Word]) -> Iterator[tuple[Item, list[Word]]]:
    if not words:
        return
    for item, ranges in _phrase_finder().phrases_in(words[0].token.doc.text):
        parts = [word for word in words if any(start <= word.token.idx < end for start, end in ranges)]
        is_right = len(parts) >= len(ranges) and all(word.kind is Kind.ENGLISH for word in parts)
        if is_right and (item.category is not CardCategory.PHRASAL_VERB or _has_verb(parts)):
            yield item, parts


def _has_verb(parts: list[Word]) -> bool:
    """ "A book in English" holds no "book in"."""
    first = parts[0].token
    return first.pos_ in ("VERB", "AUX") or not any(child.dep_ in ("det", "poss", "amod") for child in first.children)


@cache
def _phrase_finder() -> PhraseFinder:
    return PhraseFinder(item for item in load_bank().items if _is_lexical(item))


def _is_lexical(item: Item) -> bool:
    """Of the grammar patterns, only a word with its preposition: "look forward to", but not "tell sb that"."""
    return item.category is not CardCategory.GRAMMAR or bool(_WITH_PREPOSITION.fullmatch(item.english))
