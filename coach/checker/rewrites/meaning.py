"""Rejects a rewrite that answers the message, or changes a name, a number, a negation or a degree."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from coach.english.grammar import MONTHS, WEEKDAYS
from coach.english.words import word_set
from coach.lexicon.inflection import listed_lemmas
from coach.lexicon.pinyin import is_pinyin
from coach.lexicon.spelling_data import dictionary_words, informal_words
from coach.patterns.naming.differences import Comparison, Difference, stem
from coach.patterns.naming.forms import forms, frequency, relatives
from coach.patterns.naming.tags import AUXILIARIES, BE, PRONOUNS
from coach.patterns.naming.words import Word
from coach.text.wording import FUNCTION_WORDS

_LEAST_SHARE_KEPT = 0.5
_MOST_WORDS_ADDED = 4
_COMPANY_WORDS = 5  # me and my old friend
_MOST_CONTENT_ADDED, _MOST_CONTENT_LOST = 2, 2
_EVERYDAY = 1e-4
_GRAMMAR_WORDS = FUNCTION_WORDS | {*BE, *AUXILIARIES, *PRONOUNS} | word_set("which who some any these those can't")
_OFTEN_NEEDLESS = word_set("ever together again more most very much although though because one ones")
_NEGATIVES = word_set("no not never nothing nobody none neither nor without hardly barely cannot unable")
_NUMBERS = word_set(
    """zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion half
    twice second third today tomorrow yesterday tonight"""
) | (WEEKDAYS | MONTHS) - {"may", "march"}
_STRONG = word_set("very really extremely too deeply greatly lot")
_MAY_BE_STRONG = _STRONG | word_set("so such much great deep quite many")
_DEGREES = {
    word: name
    for name, words in {
        "slight": "little bit slightly somewhat",
        "less": "less least fewer",
        "more": "more",
        "most": "most",
        "almost": "almost nearly",
        "always": "always",
        "often": "often usually frequently",
        "sometimes": "sometimes",
        "seldom": "seldom rarely",
    }.items()
    for word in words.split()
}
_PERSONS = (word_set("i me my mine myself we us our"), word_set("you your yours yourself"))
_SEXES = (word_set("he him his"), word_set("she her hers"))


def is_correction(comparison: Comparison) -> bool:
    """Whether the rewrite corrects the text, and is not an answer, a translation or a comment."""
    old, new = (_lower(words) for words in (comparison.old, comparison.new))
    content = _content(old)
    kept = sum(_is_among(word, new) for word in content)
    asks, asked = (any("?" in word.text for word in words) for words in (comparison.new, comparison.old))
    is_sized = len(old) / 2 <= len(new) <= 1.5 * len(old) + _MOST_WORDS_ADDED
    return is_sized and kept >= _LEAST_SHARE_KEPT * len(content) and (asks or not asked)


def keeps_meaning(comparison: Comparison, difference: Difference) -> bool:
    old, new = comparison.words(difference)
    around = _lower([*comparison.old[: difference.old.start], *comparison.old[difference.old.stop :]])
    earlier = _lower(comparison.old[: difference.old.start])
    lead = earlier[-1:]
    return (
        _names(comparison.old, difference.old, new) == _names(comparison.new, difference.new, old) == []
        and all(map(_is_word, set(new) - set(old)))
        and not (new_content(old, new) and any(map(_is_slang, set(old) - set(new))))
        and _numbers(old) == _numbers(new)
        and _keeps_negation(old, new)
        and _keeps_degree([*lead, *old], [*lead, *new])
        and not _swaps(old, new, _PERSONS)
        and not _swaps(old, new, _SEXES)
        and not _changes_company(old, new, earlier[-_COMPANY_WORDS:])
        and _keeps_content(old, new, around)
        and not (difference.old.start == len(comparison.old) and comparison.old[-1].ends_sentence)
    )


def new_content(old: Sequence[str], new: Sequence[str]) -> list[str]:
    """The words of `new` that carry meaning, and are no form of any in `old`."""
    return [word for word in _content(new) if not _is_among(word, old)]


def _keeps_content(old: Sequence[str], new: Sequence[str], around: Sequence[str]) -> bool:
    added, lost = new_content(old, new), new_content([*new, *around], old)
    is_cut_short = not added and not _OFTEN_NEEDLESS.issuperset(lost)
    return (
        len(new) - len(old) <= _MOST_WORDS_ADDED
        and len(added) <= len(lost) + _MOST_CONTENT_ADDED
        and len(lost) <= len(added) + _MOST_CONTENT_LOST
        and not is_cut_short
    )


def _names(words: Sequence[Word], places: range, others: Sequence[str]) -> list[str]:
    """The names at these places that the other wording lacks."""
    bare = {word.removesuffix("'s") for word in others}
    found = (words[index] for index in places if _is_name(words[index], not index or words[index - 1].ends_sentence))
    return [word.typed for word in found if word.lower.removesuffix("'s") not in bare]


def _is_name(word: Word, opens_sentence: bool) -> bool:
    if word.is_mark or word.lower.partition("'")[0] == "i":
        return False
    is_common = bool(listed_lemmas(word.lower)) or frequency(word.lower) > _EVERYDAY or "'" in word.lower
    if not word.text.isascii() or (is_pinyin(word.lower) and not is_common):
        return True
    return not word.text.islower() and not (opens_sentence and is_common and word.text[1:] == word.lower[1:])


def _is_word(word: str) -> bool:
    head, _, ending = word.partition("'")
    if ending == "t":
        return word in ("can't", "won't") or head[:-1] in (*BE, *AUXILIARIES, "should", "must", "need")
    return head in dictionary_words() and ending in ("", "s", "m", "re", "ve", "ll", "d")


def _is_slang(word: str) -> bool:
    return word in informal_words() and word not in dictionary_words()


def _numbers(words: Sequence[str]) -> Counter[str]:
    bare = (word.removesuffix("'s") for word in words)
    return Counter(stem(word) for word in bare if stem(word) in _NUMBERS or any(map(str.isdigit, word)))


def _keeps_negation(old: Sequence[str], new: Sequence[str]) -> bool:
    """What has "no power" may be "out of power"."""
    return _negations(old) == _negations(new) + ("no" in old and "out of" in " ".join(new))


def _negations(words: Sequence[str]) -> int:
    return sum(word in _NEGATIVES or word.endswith("n't") for word in words)


def _keeps_degree(old: Sequence[str], new: Sequence[str]) -> bool:
    """One word of strength may stand for another: "very like" becomes "really like"."""
    for one, other in ((old, new), (new, old)):
        if not _STRONG.isdisjoint(one) and _MAY_BE_STRONG.isdisjoint(other):
            return False
    return _degrees(old) == _degrees(new)


def _degrees(words: Sequence[str]) -> set[str]:
    found = set()
    for before, word in zip(("", *words), words, strict=False):
        if before in ("too", "very", "so") and _DEGREES.get(word) in ("less", "slight"):  # too less: too low
            continue
        if word in _DEGREES:
            found.add(_DEGREES[word])
        elif word not in forms(word, "positive") and word not in ("later", "latest", "last"):
            found |= {
                name for name, form in (("more", "comparative"), ("most", "superlative")) if word in forms(word, form)
            }
    return found


def _swaps(old: Sequence[str], new: Sequence[str], kinds: Sequence[frozenset[str]]) -> bool:
    """Whether one kind of pronoun goes and the other comes."""
    before, after = ({kind for kind in kinds for w in words if w.partition("'")[0] in kind} for words in (old, new))
    return bool(before - after and after - before)


def _changes_company(old: Sequence[str], new: Sequence[str], earlier: Sequence[str]) -> bool:
    """Half of "me and Tom" → "Tom and I" loses a person, or counts one twice."""
    if ("and" in old) == ("and" in new):
        return False
    kinds = [kind for kind in (*_PERSONS, *_SEXES) if kind.isdisjoint(old) != kind.isdisjoint(new)]
    is_named = any(word in kind and after == "and" for kind in kinds for word, after in pairwise(earlier))
    return bool(kinds) if "and" in old else is_named


def _content(words: Sequence[str]) -> list[str]:
    return [word for word in words if word.partition("'")[0] not in _GRAMMAR_WORDS and word not in _GRAMMAR_WORDS]


def _is_among(word: str, others: Sequence[str]) -> bool:
    family = {word, stem(word), *relatives(word), *relatives(stem(word))}
    spaced = map("".join, pairwise(others))  # everyday, every day
    return word in spaced or any(other in family or stem(other) in family for other in others)


def _lower(words: Sequence[Word]) -> list[str]:
    return [word.lower for word in words if not word.is_mark]
