"""Finds subjects and the words that follow them, by a shallow scan that works even where the parse is wrong."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import wraps
from typing import TypeVar

from spacy.tokens import Doc, Span, Token

from coach.english import grammar as g
from coach.english.chat_phrases import is_filler
from coach.english.subject_number import PEOPLE, Person, person_of
from coach.english.words import can_be, tag_at, word_at, word_set

_T = TypeVar("_T")

_CONJUNCTIONS = word_set("because but although though if when while unless whenever whether cuz coz")
_OPENERS = word_set(
    """so yesterday today tonight tomorrow now then sometimes maybe perhaps actually usually also recently however
    luckily unfortunately finally suddenly anyway honestly nowadays lol haha btw yeah yes oh well ok okay sorry and"""
)
_REPORTING = word_set("think thought guess hope believe")
_TAKE_BARE_INFINITIVE = word_set("let make have help see watch hear feel notice do rather")
_MANDATES = word_set(
    """suggest insist recommend demand require request propose ask advise urge order prefer important essential vital
    necessary crucial imperative lest suggestion recommendation requirement condition proposal mandatory critical
    advisable best rather stipulate"""
)
_DEMONSTRATIVES = word_set("this that these those")
_STANDS_ALONE = _DEMONSTRATIVES | word_set("one each all some many most both")
_NOUN_PREPOSITIONS = word_set("of in at on from with near for about around")
DAY_WORDS = word_set("today tonight tomorrow yesterday everyday")
SENSE_VERBS = word_set("taste smell sound look feel seem")
_COMPOUNDS = {
    tuple(compound.split("-"))
    for compound in word_set(
        "bus-stop bus-ride train-ride bike-ride phone-call video-call coffee-break lunch-break "
        "summer-break winter-break car-wash team-work group-work home-cook road-trip power-cut morning-run job-offer "
        "head-start face-mask"
    )
}
_PERSONAL_ENDINGS = word_set("'m m re")  # they belong to the word that they are joined to, whatever else comes before
_HOW_OFTEN = word_set("always usually often sometimes never")
_TIMETABLED = word_set("leave start open close end finish")
_HABIT_VERBS = word_set("work study love help teach sleep bark dance smoke travel exercise snore plan care practice")


class Start(Enum):
    SURE = "sure"  # a sentence or a conjunction opens the clause
    LIKELY = "likely"  # it follows a comma or "and", or only the parser sees it


@dataclass(frozen=True)
class Clause:
    subject: Span
    head: Token
    person: Person | None  # None where either number can be right
    verb: Token  # the predicate's first word after any adverbs; in faulty text it need not be a verb
    start: Start

    @property
    def opener(self) -> str:
        return word_at(self.subject[0], -1)

    @property
    def has_pronoun(self) -> bool:
        return len(self.subject) == 1 and self.head.lower_ in g.SUBJECT_PRONOUNS

    @property
    def is_tensed(self) -> bool:
        """Whether `verb` is surely this subject's verb, whatever its form."""
        verb, word = self.verb, g.spelled(self.verb)
        if word in g.AUXILIARIES:
            return True
        if not g.is_plain_word(verb) or not can_be(word, "VERB") or (word.endswith("ing") and not g.is_base(word)):
            return False
        if (word_at(verb, -1), word) in _COMPOUNDS and not g.has_object(verb):
            return False
        if word == "like" and not self.has_pronoun:
            return self.start is Start.SURE and _is_animate(self) and not has_later_verb(verb)
        if self.head.lower_ in g.NOMINATIVES or verb.tag_ in ("VB", "VBP", "VBZ", "VBD"):
            is_verb = g.mostly_verb(word) or word in SENSE_VERBS or g.has_object(verb) or verb.tag_ == "VBD"
            return is_verb or not can_be(word, "ADJ")
        return self.start is Start.SURE and (_is_mistagged_verb(verb) or (self.has_pronoun and g.mostly_verb(word)))

    @property
    def may_be_subjunctive(self) -> bool:
        return any(g.base_of(t.lower_) in _MANDATES for t in g.words_before(self.subject[0], 6))


def once_per_doc(scan: Callable[[Doc], _T]) -> Callable[[Doc], _T]:
    key = f"{scan.__module__}.{scan.__name__}"

    @wraps(scan)
    def cached(doc: Doc) -> _T:
        if key not in doc.user_data:
            doc.user_data[key] = scan(doc)
        found: _T = doc.user_data[key]
        return found

    return cached


@once_per_doc
def clauses(doc: Doc) -> list[Clause]:
    parsed = {t.left_edge.i for t in doc if t.dep_ in ("nsubj", "nsubjpass")}
    found: dict[int, Clause] = {}
    for first in doc:
        start = _start_at(first, first.i in parsed)
        if start and (clause := clause_at(first, start)):
            found.setdefault(clause.verb.i, clause)
    return list(found.values())


def opens_clause(token: Token) -> bool:
    """Whether only words like "so" and "yesterday" stand between the token and the last break."""
    return all(t.lower_ in _OPENERS or t.lower_ == "but" for t in g.words_before(token, 4))


def opens_sentence(token: Token) -> bool:
    before = token.doc[max(token.i - 4, 0) : token.i]
    last = next((t for t in reversed(list(before)) if t.lower_ not in _OPENERS | {",", "but"}), None)
    return last is None or last.text[-1] in ".!?\n"


def has_later_verb(token: Token) -> bool:
    """Whether a tensed verb follows before this clause ends."""
    for later in g.words_after(token):
        if later.lower_ in _CONJUNCTIONS or (later.lower_ in ("and", "so") and _is_pronoun(word_at(later, 1))):
            return False
        if g.is_finite(later):
            return True
    return False


def subject_at(first: Token) -> tuple[Span, Token] | None:
    """The noun phrase that starts here, with any "of…", "in…" or "and…" that belongs to it, and its head."""
    phrase = noun_phrase_at(first)
    if phrase is None:
        return None
    last = phrase[-1]
    head = first if first.lower_ == "you" else last
    for _ in range(3):
        link = word_at(last, 1)
        extends = link == "and" or (link in _NOUN_PREPOSITIONS and not _is_pronoun(head.lower_))
        if extends and not g.ends_phrase(last.nbor()) and (more := noun_phrase_at(last.nbor(2))):
            last = more[-1]
        elif link in ("here", "there") and head.tag_ in ("NN", "NNS"):
            last = last.nbor()
    return g.through(first, last), head


def noun_phrase_at(first: Token) -> Span | None:
    word = first.lower_
    if word in ("this", "that") and _stands_alone(first):
        return g.through(first, first)
    if word == "you" and word_at(first, 1) in ("guys", "two"):
        return g.through(first, first.nbor())
    if _is_pronoun(word) or word in g.INDEFINITES or word in ("me", "him", "us", "them"):
        return g.through(first, first)
    noun = None
    for token in (first, *g.words_after(first, 8)):
        tag = token.tag_
        if noun is not None and (token.lower_ in DAY_WORDS or _is_mistagged_verb(token)):
            break
        if tag.startswith("NN") or (token.lower_ in ("one", "ones", "pandemic", "epidemic") and token != first):
            noun = token
        elif tag in ("POS", "HYPH"):
            noun = None
        elif noun is not None or not _may_precede_noun(token, first):
            break
    if noun is None and word in _STANDS_ALONE:
        noun = first
    return None if noun is None else g.through(first, noun)


def _stands_alone(demonstrative: Token) -> bool:
    """As in "that sound great"."""
    return word_at(demonstrative, 1) in SENSE_VERBS and _is_mistagged_verb(demonstrative.nbor())


def _may_precede_noun(token: Token, first: Token) -> bool:
    if token.tag_ in ("DT", "PRP$", "PDT"):
        return token == first or word_at(token, -1) in ("all", "both")
    if token.tag_ in ("VBN", "VBG", "RBS"):
        return token != first and first.lower_ not in _STANDS_ALONE
    return token.tag_ in ("JJ", "JJR", "JJS", "CD") or word_at(token, -1) == "-"


def _is_mistagged_verb(token: Token) -> bool:
    """As "taste" in "the food taste amazing", which the parser takes for a compound noun."""
    word = token.lower_
    if not token.is_lower or not can_be(word, "VERB") or g.ends_phrase(token) or word.endswith("ing"):
        return False
    if token.tag_ == "POS":
        return False
    base, following, subject = g.base_of(word), word_at(token, 1), g.previous_word(token)
    by_somebody = subject is not None and subject.lemma_.lower() in PEOPLE
    is_habit = word_at(token, -1) in _HOW_OFTEN
    acts = (by_somebody or is_habit) and (g.mostly_verb(word) or base in _HABIT_VERBS)
    links = base in SENSE_VERBS and (tag_at(token, 1) == "JJ" or following in g.DEGREE_ADVERBS or following == "like")
    is_timed = base in _TIMETABLED and following == "at" and tag_at(token, 2) == "CD"
    return (acts or links or is_timed or (g.has_object(token) and g.mostly_verb(word))) and not has_later_verb(token)


def _is_pronoun(word: str) -> bool:
    return word in g.SUBJECT_PRONOUNS


def _is_animate(clause: Clause) -> bool:
    word = clause.head.lower_
    named = clause.subject[0].tag_ == "PRP$" and clause.head.lemma_.lower() in PEOPLE
    named |= len(clause.subject) == 1 and clause.head.tag_ == "NNP" and tag_at(clause.verb, 1) in ("NNS", "TO", "VBG")
    return named or word in ("everyone", "everybody", "nobody") or clause.verb.tag_ in ("VB", "VBP")


def _start_at(first: Token, parsed: bool) -> Start | None:
    word, before = first.lower_, word_at(first, -1)
    if first.i and not g.is_break(first.nbor(-1)):
        if _is_no_subject_here(first):
            return None
        if before in _CONJUNCTIONS or (before in _REPORTING and word != "that"):
            return Start.SURE if before not in _REPORTING or parsed else None
        if word not in g.NOMINATIVES and g.base_of(before) in _TAKE_BARE_INFINITIVE:
            return None
        if before in ("and", "or", "nor"):
            return _start_after_and(first, parsed)
        if word in g.NOMINATIVES:
            return Start.SURE if parsed or tag_at(first, -1)[:2] != "VB" else Start.LIKELY
    if word in _OPENERS:
        return None
    if opens_sentence(first) or (_is_pronoun(word) and opens_clause(first)):
        return Start.SURE
    return Start.LIKELY if parsed else None


def _is_no_subject_here(first: Token) -> bool:
    word, before, earlier = first.lower_, word_at(first, -1), g.previous_word(first)
    governor = "" if earlier is None else g.spelled(earlier)
    return (
        (before, word, word_at(first, 1)) == ("buy", "one", "get")
        or (before == "to" and g.base_of(word_at(first, -2)) == "listen")  # "I listened to it ring"
        or (word in ("he", "she", "they") and before in ("to", "at", "of", "from"))  # a slip for the, her or their
        or governor in g.AUXILIARIES | {"ai", "dare"}  # a question's subject, whose verb is bare
        or before in ("'s", "'d", "d")
    )


def _start_after_and(first: Token, parsed: bool) -> Start | None:
    """None where this may be the second half of a subject, as in "Tom and I are"."""
    earlier = list(g.words_before(first.nbor(-1)))
    if not earlier:
        return Start.SURE if _is_pronoun(first.lower_) or opens_sentence(first) else Start.LIKELY if parsed else None
    for token in earlier:
        if token.lower_ in _CONJUNCTIONS or token.lower_ in _REPORTING or token.dep_ in ("nsubj", "nsubjpass", "mark"):
            break
        if token.pos_ in ("VERB", "AUX"):
            is_subject = first.lower_ in g.NOMINATIVES and first.dep_ != "conj"
            return Start.LIKELY if parsed or is_subject else None
    return None


def clause_at(first: Token, start: Start) -> Clause | None:
    phrase = subject_at(first)
    if phrase is None:
        return None
    subject, head = phrase
    last = subject[-1]
    if word_at(last, 1) in ("all", "both", "each") and (last.lower_ in ("we", "they", "you") or last.tag_ == "NNS"):
        last = last.nbor()
    verb = next((t for t in g.words_after(last, 4) if t.lower_ not in g.MID_ADVERBS), None)
    if verb is None or is_filler(verb) or (head.lower_ == "each" and tag_at(head, -1) in ("NNS", "PRP")):
        return None
    if _opens_question(verb) or (verb.lower_ in _PERSONAL_ENDINGS and verb.nbor(-1) != head):
        return None
    if start is Start.LIKELY and head.lower_ not in g.NOMINATIVES and not _parser_agrees(head, verb):
        return None
    return Clause(subject, head, person_of(subject, head), verb, start)


def _opens_question(verb: Token) -> bool:
    """With no comma after the one who is asked: "mum do you want tea"."""
    return verb.lower_ == "do" and word_at(verb, 1 + g.is_negated(verb)) == "you" and not _is_pronoun(word_at(verb, -1))


def _parser_agrees(head: Token, verb: Token) -> bool:
    """And does not take the verb for an infinitive, as in "I saw the man in black run"."""
    if head.dep_ not in ("nsubj", "nsubjpass") or head.head not in (verb, verb.head):
        return False
    return (
        verb.dep_ != "ccomp" or g.base_of(verb.head.lower_) not in _TAKE_BARE_INFINITIVE or not g.is_base(verb.lower_)
    )
