"""Collects the wordings that a learner was corrected to, and tells whether a later message uses them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from rapidfuzz.fuzz import ratio

from coach.english.grammar import MONTHS, TIME_NOUNS, WEEKDAYS
from coach.english.nominals import with_article
from coach.lexicon.inflection import lemmas_by_part, lemmas_of
from coach.lexicon.locate import locate
from coach.lexicon.spelling_data import proper_nouns, zipf_frequencies
from coach.patterns.catalogue import describe
from coach.patterns.phrases.teaching import phrases
from coach.text.diff import Change, changes
from coach.text.wording import ARTICLES, FUNCTION_WORDS, PARTICLES, content_words, has_chinese, tokens
from coach.text.words import WORD
from domain.findings import Category
from domain.mistakes import Mistake, Sighting

_LONGEST_WORDING = 6
_LONGEST_FRAGMENT = 4  # a speaking report may quote no more than the words that matter
_LONGEST_TEXT = 1000
_FARTHEST_PARTNER = 3
_COMMON_ZIPF = 5.0  # "take" or "big" tells nothing without the word that it goes with
_DETERMINERS = ARTICLES | frozenset("my your his her our their some".split())
_WEAK = FUNCTION_WORDS | frozenset("very really too also some has have had do does did will can i'm it's".split())
_TIMES = TIME_NOUNS | WEEKDAYS | MONTHS
_SUBJECT = re.compile(r"^(?:I|you|we|they) (?=\w+ )")
_CLAUSE_BREAK = re.compile(r"[,.;:!?\n]")


@dataclass(frozen=True)
class Wording:
    old: str  # what the learner wrote; empty if a word was missing
    new: str  # what took its place; empty if it was dropped
    phrase: str  # `new`, with the neighbour that it depends on
    reason: str

    def is_in(self, text: str) -> bool:
        """Whether the text has this wording, in any inflection and with any article."""
        words = self.phrase.lower().split()
        bare = [word for index, word in enumerate(words) if word not in _DETERMINERS or not 0 < index < len(words) - 1]
        readings = product(*([word, *lemmas_of(word)[:1]] if word not in _WEAK else [word] for word in bare))
        return any(locate(" ".join(reading), text) for reading in (words, *readings))


def uses_phrase(mistake: Mistake, examples: Sequence[Sighting], text: str) -> bool:
    """For a pattern that is not structural: whether a text that passed the checker has the corrected wording."""
    if describe(mistake.pattern).is_structural:
        return False
    if (phrase := phrases().get(mistake.pattern)) and locate(phrase.english, text):
        return True
    return any(wording.is_in(text) for wording in wordings(mistake.pattern, examples))


def wordings(key: str, examples: Sequence[Sighting]) -> list[Wording]:
    """The wordings that a learner was corrected to: one for each different complete correction, in order."""
    found: dict[str, Wording] = {}
    for example in examples:
        if example.complete and (wording := _wording(key, example)):
            found.setdefault(wording.phrase.lower(), wording)
    return list(found.values())


def _wording(key: str, example: Sighting) -> Wording | None:
    wrong, right = example.wrong[:_LONGEST_TEXT], example.right[:_LONGEST_TEXT].replace("’", "'")
    category = describe(key).category
    edits = [edit for edit in changes(wrong.lower(), right.lower()) if _changes_words(edit, wrong, right)]
    if not edits:
        return None
    edit = max(edits, key=lambda edit: _fit(key, wrong[slice(*edit.old)], right[slice(*edit.new)], example.reason))
    old, new = _plain(wrong[slice(*edit.old)]), _plain(right[slice(*edit.new)])
    is_one_word = key in ("word-form", "chinese-word") or (category is Category.SPELLING and key != "confused-words")
    if new and is_one_word:
        phrase = new
    elif len(right.split()) <= _LONGEST_FRAGMENT and not _CLAUSE_BREAK.search(right):
        phrase = _SUBJECT.sub("", _plain(right))
    elif category is not Category.PREPOSITION and any(
        zipf_frequencies().get(word, 0) < _COMMON_ZIPF for word in content_words(new)
    ):
        phrase = new
    else:
        phrase = _with_partner(right, edit, set(tokens(example.reason)))
    is_usable = 0 < len(phrase.split()) <= _LONGEST_WORDING and not has_chinese(right[slice(*edit.new)])
    return Wording(old, new, phrase, example.reason.rstrip("。")) if is_usable else None


def _changes_words(edit: Change, wrong: str, right: str) -> bool:
    return tokens(wrong[slice(*edit.old)]) != tokens(right[slice(*edit.new)])


def _fit(key: str, old: str, new: str, reason: str) -> tuple[bool, float, float]:
    """How likely this edit is the pattern's own, in a sentence that had several."""
    changed, category = {*tokens(old), *tokens(new)}, describe(key).category
    if phrase := phrases().get(key):
        is_of_kind = not changed.isdisjoint(tokens(f"{phrase.english} {phrase.drill.reason}"))
    elif category is Category.PREPOSITION:
        is_of_kind = not changed.isdisjoint(PARTICLES)
    else:
        is_of_kind = bool(new) or changed <= set(tokens(reason))
    likeness = ratio(old, new) if category is Category.SPELLING else 0
    return is_of_kind, len(changed.intersection(tokens(reason))) / len(changed), likeness


def _with_partner(right: str, edit: Change, explained: set[str]) -> str:
    """With the side that the reason speaks of, or else the likelier one: "good at", "on Monday", "took medicine"."""
    start, end = edit.new
    new = _plain(right[start:end]).split()
    before = _up_to_partner(WORD.findall(_CLAUSE_BREAK.split(right[:start])[-1])[::-1])[::-1]
    after = _up_to_partner(WORD.findall(_CLAUSE_BREAK.split(right[end:])[0]))
    names_before, names_after = (_is_named(word, explained) for word in (before[:1], after[-1:]))
    if not new:
        return _across_gap(before, after, names_before, names_after)
    tells_when = bool(after) and after[-1].lower() in _TIMES
    follows_its_word = new[-1] in PARTICLES and len(before) == 1 and not tells_when
    looks_back = names_before if names_before != names_after else follows_its_word
    if before and (looks_back or not after):
        return _plain(" ".join(before + new))
    return " ".join(new + _without_adjectives(after)) if after or not _WEAK.issuperset(new) else ""


def _across_gap(before: Sequence[str], after: Sequence[str], names_before: bool, names_after: bool) -> str:
    """Where a word was dropped: "discussed", "go home", "every morning"."""
    if len(before) == 1 and (names_before or not names_after):
        return _plain(" ".join([*before, *(after if names_after else ())]))
    return _plain(" ".join(after))


def _without_adjectives(words: list[str]) -> list[str]:
    """The partner of "made" in "made a stupid mistake" is "a mistake"."""
    if len(words) < 3 or words[1].lower() in _WEAK:
        return words
    return with_article(words[-1]).split() if words[0] in ("a", "an") else [words[0], words[-1]]


def _up_to_partner(words: Sequence[str]) -> list[str]:
    """The nearest words, as far as the first that carries meaning."""
    near = list(words[:_FARTHEST_PARTNER])
    return next((near[: index + 1] for index, word in enumerate(near) if _is_partner(word, near[index + 1 :])), [])


def _is_partner(word: str, rest: Sequence[str]) -> bool:
    describes_next = "adj" in lemmas_by_part(word.lower()) and bool(rest) and rest[0].lower() not in _WEAK
    return word.lower() not in _WEAK and not (describes_next and "n" in lemmas_by_part(rest[0].lower()))


def _is_named(words: Sequence[str], explained: set[str]) -> bool:
    return any(not explained.isdisjoint([word.lower(), *lemmas_of(word.lower())]) for word in words)


def _plain(text: str) -> str:
    return " ".join(_uncapitalised(WORD.findall(text)))


def _uncapitalised(words: Sequence[str]) -> Iterator[str]:
    """Without the capital that only opened a sentence."""
    for index, word in enumerate(words):
        is_common = word.lower() in _WEAK or bool(lemmas_by_part(word.lower()))
        is_name = word.partition("'")[0] == "I" or word.lower() in proper_nouns()
        yield word.lower() if index == 0 and is_common and not is_name else word
