"""Compares two wordings of a text word by word, and turns each difference into a named finding."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import Indel

from coach.lexicon.inflection import lemmas_of
from coach.patterns import keys
from coach.patterns.catalogue import describe
from coach.patterns.naming.diagnosis import diagnose
from coach.patterns.naming.edit import Edit
from coach.patterns.naming.forms import INFLECTIONS, WORD_CLASSES, forms
from coach.patterns.naming.rewording import diagnose_rewording
from coach.patterns.naming.tags import ARTICLES, AUXILIARIES, BE, PREPOSITIONS, PRONOUNS
from coach.patterns.naming.verb_diagnosis import Diagnosis
from coach.patterns.naming.words import Word, split_words
from coach.text.plain import plain
from coach.text.wording import FUNCTION_WORDS
from domain.findings import Finding, Severity

PennTags = Callable[[str], dict[int, str]]  # a text's tags, by where each word starts

_CONFIDENCE = 0.7
_WIDEST_TAG = 2
_FARTHEST_MOVE = 8  # unchanged words between the two ends of a move
_RECURRING = frozenset(
    (*ARTICLES, *PREPOSITIONS, *PRONOUNS, "and", "but", "so", "that")
)  # seldom moved, often both cut and added
_HELPERS = frozenset((*BE, *AUXILIARIES))
_FORM_OF_TAG = {tag: form for form, (_, tag) in INFLECTIONS.items()} | {"VBP": "base", "RB": "adverb"}


@dataclass(frozen=True)
class Difference:
    """One place where two wordings differ: the words at `old` become those at `new`. Either may be empty."""

    old: range
    new: range

    def through(self, later: "Difference") -> "Difference":
        return Difference(range(self.old.start, later.old.stop), range(self.new.start, later.new.stop))


class Comparison:
    """Compares two wordings of a text. Case and casual apostrophes make no difference."""

    def __init__(self, old_text: str, new_text: str) -> None:
        self.old_text, self.new_text = old_text, new_text
        self.old, self.new = split_words(plain(old_text)), split_words(plain(new_text))

    def differences(self) -> list[Difference]:
        """The differences, in the order of the text. Both ends of a move are one difference."""
        joined: list[Difference] = []
        for difference in self._runs():
            first = next((index for index, other in enumerate(joined) if self._is_move(other, difference)), None)
            if first is None:
                joined.append(difference)
            else:
                joined[first:] = [joined[first].through(difference)]
        return [part for difference in joined for part in self._word_by_word(difference)]

    def words(self, difference: Difference) -> tuple[list[str], list[str]]:
        """The words that a difference removes and those that it adds, in lower case and without punctuation."""
        return (
            [self.old[index].lower for index in difference.old if not self.old[index].is_mark],
            [self.new[index].lower for index in difference.new if not self.new[index].is_mark],
        )

    def replacement(self, difference: Difference) -> tuple[int, str, str]:
        """A start, a span and its fix. An insertion, a deletion or a change of punctuation takes in a neighbour."""
        old, new = difference.old, difference.new
        edge = [self.old[index] for index in old] + [self.new[index] for index in new]
        is_tight = not (old and new) or any(word.is_mark for word in edge)
        word_follows = old.stop < len(self.old) and not self.old[old.stop].is_mark
        starts_with_mark = any(words[part[0]].is_mark for words, part in ((self.old, old), (self.new, new)) if part)
        left = int(is_tight and old.start > 0 and (starts_with_mark or not word_follows))
        ends_in_mark = any(words[part[-1]].is_mark for words, part in ((self.old, old), (self.new, new)) if part)
        right = int(old.stop < len(self.old) and (ends_in_mark or (is_tight and not left)))
        before, after = self.old[old.start - left : old.stop + right], self.new[new.start - left : new.stop + right]
        span = self.old_text[before[0].start : before[-1].end] if before else ""
        fix = self._as_typed(before, after)
        return before[0].start if before else 0, span, before[0].typed + fix[len(after[0].typed) :] if left else fix

    def finding(self, difference: Difference, penn_tags: PennTags, unmade: Sequence[Difference] = ()) -> Finding:
        """Names and explains a difference. Where others are left `unmade`, its reason quotes the old words."""
        pattern, reason = self._diagnosis(difference, penn_tags, unmade)
        category = describe(pattern).category
        severity = Severity.MINOR if pattern == keys.COMMA_SPLICE else Severity.CLEAR
        return Finding(*self.replacement(difference), category, pattern, severity, _CONFIDENCE, reason)

    def _runs(self) -> Iterator[Difference]:
        before, after = ([word.lower for word in words] for words in (self.old, self.new))
        i = j = 0
        for block in Indel.opcodes(before, after).as_matching_blocks():
            if block.a > i or block.b > j:
                yield Difference(range(i, block.a), range(j, block.b))
            i, j = block.a + block.size, block.b + block.size

    def _word_by_word(self, difference: Difference) -> list[Difference]:
        """Neighbours that each change only their form are faults of their own: family economy, family's economic."""
        pairs = list(zip(difference.old, difference.new, strict=False))
        is_even = 1 < len(difference.old) == len(difference.new)
        if is_even and all(
            "." in _slot(self.new[j].lower, [self.old[i]], "") and not self.new[j].is_mark for i, j in pairs
        ):
            return [Difference(range(i, i + 1), range(j, j + 1)) for i, j in pairs]
        return [difference]

    def _is_move(self, first: Difference, second: Difference) -> bool:
        """Whether a word that leaves one of them turns up in the other."""
        if second.old.start - first.old.stop > _FARTHEST_MOVE:
            return False
        (old_1, new_1), (old_2, new_2) = self.words(first), self.words(second)
        if old_1 + new_1 == new_2 + old_2 and not (old_1 and new_1) and not _RECURRING.issuperset(old_1 + new_1):
            return bool(old_1) != bool(old_2)
        left, came = _stems(old_1) - _stems(new_1), _stems(new_1) - _stems(old_1)
        return bool(left & (_stems(new_2) - _stems(old_2)) or came & (_stems(old_2) - _stems(new_2)))

    def _as_typed(self, before: Sequence[Word], after: Sequence[Word]) -> str:
        """The new words, keeping a learner's habit of no capitals."""
        fix = self.new_text[after[0].start : after[-1].end] if after else ""
        if self.old_text.islower():
            return fix.lower()
        keeps_small_start = before and before[0] is self.old[0] and before[0].typed.islower()
        return fix[:1].lower() + fix[1:] if keeps_small_start else fix

    def _around(self, difference: Difference, unmade: Sequence[Difference]) -> tuple[list[Word], list[Word]]:
        """The words before a difference and those after it, as they will stand."""
        before, after = self.new[: difference.new.start], self.new[difference.new.stop :]
        for one in reversed(unmade):
            kept = self.old[one.old.start : one.old.stop]
            if one.old.stop <= difference.old.start:
                before[one.new.start : one.new.stop] = kept
            elif one.old.start >= difference.old.stop:
                after[one.new.start - difference.new.stop : one.new.stop - difference.new.stop] = kept
        return before, after

    def _diagnosis(self, difference: Difference, penn_tags: PennTags, unmade: Sequence[Difference]) -> Diagnosis:
        """Named inside the new wording, so that the reason quotes neighbours as they end up."""
        old = [self.old[index] for index in difference.old if not self.old[index].is_mark]
        new = [self.new[index] for index in difference.new if not self.new[index].is_mark]
        before, after = self._around(difference, unmade)
        if not old and not new:
            return "other-punctuation", f"这里的标点要改：{self.replacement(difference)[2]}"
        if not old and before and before[-1].text == "," and [word.lower for word in new] in (["and"], ["so"], ["but"]):
            return keys.COMMA_SPLICE, f"前后两部分不能只用逗号连接，要加 {new[0].lower}"
        if not old and after and not after[0].is_mark:
            old, new, after = after[:1], [*new, after[0]], after[1:]
        elif not old and before:
            old, new, before = before[-1:], [before[-1], *new], before[:-1]
        if not 0 < len(old) <= _WIDEST_TAG:
            return diagnose_rewording([word.typed for word in old], [word.typed for word in new], after)
        tags = penn_tags(self.new_text)
        template = " ".join(_slot(word.lower, old, tags.get(word.start, "")) for word in new)
        lowered = tuple(word.lower for word in new)
        return diagnose(Edit([*before, *old, *after], len(before), f"{len(old)}:{template}", lowered))


@lru_cache(20_000)
def stem(word: str) -> str:
    """The word's first lemma, so that its inflections compare equal."""
    return next(iter(lemmas_of(word)), word)


def _stems(words: Sequence[str]) -> set[str]:
    joined = map("".join, pairwise(words))  # everyday, every day
    return {*joined, *(stem(word) for word in words if word not in _RECURRING and word not in _HELPERS)}


def _slot(new: str, old: Sequence[Word], penn_tag: str) -> str:
    """A new word in the notation of the tags. Its part of speech tells "works" the verb from "works" the noun."""
    typed = [word.lower for word in old]
    if new in typed:
        return str(typed.index(new) + 1)
    for form in (_FORM_OF_TAG.get(penn_tag, "base"), *INFLECTIONS, *WORD_CLASSES, "possessive"):
        for place, word in enumerate(typed, start=1):
            if word not in FUNCTION_WORDS and not _HELPERS.issuperset((word, new)) and new in forms(word, form):
                return f"{place}.{form}"
    is_other_verb = len(old) == 1 and penn_tag.startswith("VB") and new not in _HELPERS and forms(typed[0], "base")
    return f"{new}~1" if is_other_verb else new
