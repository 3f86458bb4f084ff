"""Names the pattern of a wrong → right pair. It needs no model, so an import names mistakes as a paste does."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from coach.lexicon.inflection import lemmas_by_part, lemmas_of
from coach.patterns.naming.diagnosis import diagnose
from coach.patterns.naming.edit import Edit
from coach.patterns.naming.forms import forms
from coach.patterns.naming.tags import TAGS, width, wordings
from coach.patterns.naming.words import split_words
from coach.patterns.phrases.rows import Row, all_rows
from coach.text.words import lower_words

Words = tuple[str, ...]

_THIRD_PERSON = {("have", "has"), ("do", "does"), ("don't", "doesn't"), ("haven't", "hasn't")}
_COUNTS = re.compile(r"\d+|two|three|four|five|six|seven|eight|nine|ten|many|several|few|some|these|those|of|the|all")
_IDIOM_WORDS = 3  # so many words in a row are the same calque, whatever was offered in their place


def words_in(text: str) -> Words:
    return tuple(lower_words(text))


def stems(words: Sequence[str]) -> Words:
    return tuple(next(iter(lemmas_of(word)), word) for word in words)


def difference(old: Words, new: Words) -> tuple[int, Words, Words]:
    """The index at which two wordings first differ, and each one's words from there to their shared ending."""
    start = end = 0
    shared = min(len(old), len(new))
    while start < shared and old[start] == new[start]:
        start += 1
    while end < shared - start and old[-1 - end] == new[-1 - end]:
        end += 1
    return start, old[start : len(old) - end], new[start : len(new) - end]


def phrase_pattern(faulty: Words, mended: Words) -> str | None:
    """The key of the phrase row that makes this change among these words."""
    _, old, new = difference(faulty, mended)
    said = {*faulty, *(lemma for word in faulty for lemma in lemmas_of(word))}
    rows = _rows_by_change().get((stems(old), stems(new)), [])
    if key := next((row.key for row in rows if _words_of_row_are_in(row, said)), None):
        return key
    spoken, changed = f" {' '.join(faulty)} ", set(old)
    return next((key for idiom, key in _idioms() if f" {idiom} " in spoken and changed & set(idiom.split())), None)


def edit_pattern(faulty: Words, mended: Words, remark: str) -> tuple[str, str] | None:
    """The key and the Chinese reason that the tagger would give, if one of its edits makes this change."""
    at, old, new = difference(faulty, mended)
    if len(old) == len(new) == 1 and (key := _irregular(old[0], new[0])):
        return key, ""
    found = dict(diagnose(edit) for edit in _edits(faulty, mended, at))
    if {"third-person-s", "plural-noun"} <= found.keys():
        is_counted = any(_COUNTS.fullmatch(word) for word in faulty[max(at - 1, 0) : at])
        is_noun = "plural" in remark or (is_counted and not re.search("third|agree", remark))
        del found["third-person-s" if is_noun else "plural-noun"]
    if "past-participle" in found and re.search(
        r"\b(?:have|has|had|been)\b|'ve", " ".join(faulty[max(at - 2, 0) : at])
    ):
        found.pop("past-tense", None)
    found.pop("spelling", None)  # nobody misspells aloud
    return next(iter(found.items()), None)


def _irregular(old: str, new: str) -> str | None:
    if (old, new) in _THIRD_PERSON:
        return "third-person-s"
    if old.endswith("ed") and not lemmas_by_part(old):
        stem = old[:-2]
        return "irregular-past" if any(new in forms(verb, "past") for verb in (stem, f"{stem}e", stem[:-1])) else None
    if old.endswith("s") and (old[:-1] == new == "people" or (new != old[:-1] and new in forms(old[:-1], "plural"))):
        return "irregular-plural"
    return None


def _edits(faulty: Words, mended: Words, at: int) -> Iterator[Edit]:
    words = split_words(" ".join(faulty))
    if len(words) != len(faulty) or abs(len(faulty) - len(mended)) > 1:
        return
    for index in (at, at - 1):
        for tag in TAGS[2:] if 0 <= index < len(faulty) else ():
            rest = faulty[index + width(tag) :]
            wanted = mended[index : len(mended) - len(rest)]
            if (*faulty[:index], *wanted, *rest) == mended and wanted in wordings(tag, faulty[index:]):
                yield Edit(words, index, tag, wanted)


def _words_of_row_are_in(row: Row, said: set[str]) -> bool:
    required = (slot for slot in row.slots if not (slot.optional or slot.forbidden or slot.spans))
    return all(said & (slot.lemmas | slot.forms) for slot in required)


@cache
def _rows_by_change() -> Mapping[tuple[Words, Words], list[Row]]:
    found = defaultdict(list)
    for row in all_rows():
        _, old, new = difference(words_in(row.wrong_example), words_in(row.corrected_example))
        found[stems(old), stems(new)].append(row)
    return dict(found)


@cache
def _idioms() -> list[tuple[str, str]]:
    changes = ((difference(words_in(row.wrong_example), words_in(row.corrected_example)), row) for row in all_rows())
    return [(" ".join(old), row.key) for (_, old, _), row in changes if len(old) >= _IDIOM_WORDS]
