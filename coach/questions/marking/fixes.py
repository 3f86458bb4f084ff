"""Marking the repair of a faulty sentence, given whole or as the changed words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz.distance import Postfix, Prefix

from coach.lexicon.inflection import listed_forms
from coach.lexicon.lexicon import Lexicon
from coach.patterns.keys import COLLOCATION, WORD_FORM
from coach.questions.marking.comparison import Gap, compare
from coach.text.language import CHINESE
from coach.text.wording import PARTICLES, content_words, tokens
from coach.text.words import WORD
from domain.cards import CardCategory, Item
from domain.questions import Mark, Question, Result

_BECOMES = re.compile(r"→|->|=>|[改换][成为]|应该?[是为用]|加上?")
_DELETE = re.compile(r"去掉|删|不要|多了|多余|^\s*(?:delete|remove)\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Repair:
    """The right sentence is before + new + after, and the faulty one has old in place of new."""

    before: list[str]
    old: list[str]
    new: list[str]
    after: list[str]

    @classmethod
    def between(cls, faulty: list[str], right: list[str]) -> "_Repair":
        start = Prefix.similarity(faulty, right)
        end = Postfix.similarity(faulty[start:], right[start:])
        return cls(
            right[:start], faulty[start : len(faulty) - end], right[start : len(right) - end], right[len(right) - end :]
        )

    def stretches(self, middle: list[str]) -> Iterator[list[str]]:
        """`middle` with any number of the words on either side."""
        for start in range(len(self.before) + 1):
            for end in range(len(self.after) + 1):
                yield [*self.before[start:], *middle, *self.after[:end]]


def mark_fix(question: Question, item: Item, answer: str, lexicon: Lexicon) -> Mark:
    repair = _Repair.between(tokens(question.prompt), tokens(question.solution))
    typed = tokens(CHINESE.sub(" ", _BECOMES.split(answer)[-1]))
    advice = _advice(repair, question)
    if not typed:
        return Mark(Result.TRY_AGAIN, "请用英文写出改好的句子，或只写改动的部分。")
    if not repair.new and _DELETE.search(answer) and repair.old in (typed, typed[1:]):
        return Mark(Result.RIGHT)
    if typed == repair.old:
        return Mark(Result.TRY_AGAIN, "位置找对了，再写出改好的说法。")
    if typed in repair.stretches(repair.old) and (repair.old or _keeps_fault(typed, repair, lexicon)):
        return Mark(Result.WRONG, f"错误还在：{advice}", _pattern(repair, item, lexicon))
    nearby = (stretch for stretch in repair.stretches(repair.new) if abs(len(stretch) - len(typed)) <= 2)
    difference = min((compare(typed, stretch, lexicon) for stretch in nearby), default=None)
    if difference and difference.gap <= Gap.TYPO and difference.mark:
        return difference.mark
    if _may_be_another_repair(typed, repair, lexicon) or _may_be_other_words(typed, repair, item):
        return Mark(Result.SELF_RATE, "和参考答案的改法不一样，对照一下，自己打个分。")
    return Mark(Result.WRONG, advice, _pattern(repair, item, lexicon))


def _keeps_fault(typed: list[str], repair: _Repair, lexicon: Lexicon) -> bool:
    """The faulty words are still there, and their neighbours have changed in form at most."""
    before, after = repair.before[-1:], repair.after[:1]
    stretch = [*before, *repair.old, *after]
    windows = (typed[start : start + len(stretch)] for start in range(len(typed)))
    return any(
        window[len(before) :][: len(repair.old)] == repair.old and compare(window, stretch, lexicon).gap <= Gap.FORM
        for window in windows
    )


def _may_be_another_repair(typed: list[str], repair: _Repair, lexicon: Lexicon) -> bool:
    """Most of the sentence, rid of the fault by more than another form or preposition in its place."""
    right = [*repair.before, *repair.new, *repair.after]
    if 2 * len(set(typed) & set(right)) < len(set(right)):
        return False
    if _keeps_fault(typed, repair, lexicon):
        return False
    own = _Repair.between(typed, right)
    is_swap = own.new == repair.new and len(own.old) == len(own.new) == 1
    return not (is_swap and ({*own.old, *own.new} <= PARTICLES or compare(own.old, own.new, lexicon).gap is Gap.FORM))


def _may_be_other_words(typed: list[str], repair: _Repair, item: Item) -> bool:
    """One new word that may do as well: from a listed synonym, or the past tense where an -s was missing."""
    fresh = set(typed) - {*repair.before, *repair.new, *repair.after}
    others = {word for synonym in item.synonyms for word in content_words(synonym)}
    if len(repair.old) == 1:
        forms = listed_forms(repair.old[0], "VERB")
        if repair.new and repair.new[0] in forms.get("VBZ", ()):
            others.update(forms.get("VBD", ()))
    return len(fresh) == 1 and fresh <= others - set(repair.old)


def _advice(repair: _Repair, question: Question) -> str:
    as_written = {"".join(tokens(word)): word for word in WORD.findall(f"{question.prompt} {question.solution}")}
    old, new, before = (
        " ".join(as_written.get(word, word) for word in words) for words in (repair.old, repair.new, repair.before[-1:])
    )
    if not old:
        return f"{before} 后面要加 {new}。" if before else f"句首要加 {new}。"
    return f"{old} 要改成 {new}。" if new else f"要去掉多余的 {old}。"


def _pattern(repair: _Repair, item: Item, lexicon: Lexicon) -> str | None:
    if compare(repair.old, repair.new, lexicon).gap is Gap.FORM:
        return WORD_FORM
    changed = {*repair.old, *repair.new}
    is_about_partners = bool(item.faulty) and (item.category is CardCategory.COLLOCATION or changed <= PARTICLES)
    return COLLOCATION if is_about_partners else None
