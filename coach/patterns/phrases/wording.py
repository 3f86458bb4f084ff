"""Builds the edit for a matched phrase row, with its fix inflected like the words that it replaces."""

from spacy.tokens import Span, Token

from coach.english.edits import Edit, mid_sentence
from coach.english.grammar import (
    BE,
    HAVE,
    MODALS,
    UNCHANGING,
    has_form,
    inflect,
    is_base,
    previous_word,
    replace_verbs,
    spelled,
    words_before,
)
from coach.english.nominals import form_of, is_plural, plural_of
from coach.english.words import can_be, word_at
from coach.patterns.phrases.matching import Match, lemmas
from coach.patterns.phrases.rows import Kind, Slot

_DEGREES = {"more": "JJR", "most": "JJS"}


def edit_for(match: Match) -> Edit:
    row = match.row
    words = _with_degree(match)
    fix = _worded(match, row.fix, words)
    reason = row.reason.format(wrong=mid_sentence(words), right=fix)
    edit = replace_verbs(words, fix, reason)
    if row.natural is None:
        return edit
    return Edit(
        edit.start, edit.end, edit.fix, reason, replace_verbs(words, _worded(match, row.natural, words), "").fix
    )


def _with_degree(match: Match) -> Span:
    """The changed words, and a "more" or "most" that the fix takes as an ending: more expensive → higher."""
    words = match.words(match.row.changed)
    has_degree = words.start > 0 and words[0].nbor(-1).lower_ in _DEGREES
    if has_degree and len(words) == 1 and can_be(words[0].lower_, "ADJ") and form_of(match.row.fix, "JJR"):
        return match.doc[words.start - 1 : words.end]
    return words


def _worded(match: Match, fix: str, replaced: Span) -> str:
    row = match.row
    typed = _kept_words(match)
    names = fix.split()
    words = [mid_sentence(typed[name]) if typed.get(name) else "" if name in typed else name for name in names]
    first, last = row.slots[row.changed[0]], row.slots[row.changed[-1]]
    if names and names[0] not in typed and first.name not in typed.keys() & names:
        words[0] = _inflected(names[0], replaced[0], first, row.kind)
    if names and row.kind is Kind.NOUN and names[-1] not in typed and _is_pluralised(replaced[-1], last):
        words[-1] = plural_of(names[-1]) or names[-1]
    return " ".join(word for word in words if word)


def _kept_words(match: Match) -> dict[str, Span]:
    """What the learner typed, by the name that a fix may call it: a class, a span, or the same word."""
    named = ((match.row.slots[n].name, match.words(range(n, n + 1))) for n in reversed(match.row.changed))
    return {name: words for name, words in named if not name.islower() or (words and name in lemmas(words[0]))}


def _is_pluralised(noun: Token, slot: Slot) -> bool:
    return noun.lower_ not in slot.lemmas | slot.forms and is_plural(noun)


def _inflected(new: str, old: Token, slot: Slot, kind: Kind) -> str:
    word = spelled(old)
    if word in _DEGREES and word not in slot.lemmas | slot.forms:
        return form_of(new, _DEGREES[word]) or new
    is_graded = word_at(old, -1) in ("too", "very", "so")  # "too less" was never meant to compare
    for degree, tag in _DEGREES.items():
        if not is_graded and any(form_of(lemma, tag) == word for lemma in slot.lemmas if can_be(lemma, "ADJ")):
            return form_of(new, tag) or f"{degree} {new}"
    if kind is Kind.NOUN or not is_base(new) or not any(is_base(lemma) for lemma in slot.lemmas):
        return new
    form = _verb_form(old, slot)
    return _form_of_be(old, form) if new == "be" else inflect(new, form) if form != "VB" else new


def _verb_form(verb: Token, slot: Slot) -> str:
    word = spelled(verb)
    if word in slot.lemmas | slot.forms and not (word in UNCHANGING and verb.tag_ in ("VBD", "VBN")):
        return "VB"
    is_perfect = any(spelled(before) in HAVE | BE | {"'s"} for before in _auxiliaries(verb))
    forms = ("VBN", "VBD") if is_perfect else ("VBD", "VBN")
    return next((form for form in ("VBZ", "VBG", *forms) if has_form(word, form)), "VB")


def _auxiliaries(verb: Token) -> list[Token]:
    before = previous_word(verb)
    return [child for child in verb.lefts if child.dep_.startswith("aux")] + ([before] if before else [])


def _form_of_be(verb: Token, form: str) -> str:
    before = previous_word(verb)
    subject = before.lower_ if before else ""
    if form == "VBD":
        return "were" if subject in ("you", "we", "they") or (before and is_plural(before)) else "was"
    if form != "VB":
        return inflect("be", form)
    if before is None or any(spelled(word) in MODALS | {"to", "please"} for word in words_before(verb, 2)):
        return "be"
    return "am" if subject == "i" else "are"
