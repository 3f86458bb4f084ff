"""Finds phrases in their Mandarin order: time, place and company before the verb, modifiers before a pronoun."""

import re
from collections.abc import Iterator
from itertools import pairwise

from spacy.tokens import Doc, Token

from coach.english.clause_parts import plain_rest
from coach.english.edits import Edit, mid_sentence, replace
from coach.english.grammar import (
    BE,
    DETERMINERS,
    MID_ADVERBS,
    MODALS,
    NOMINATIVES,
    NOT,
    WEEKDAYS,
    base_of,
    ends_phrase,
    has_object,
    mostly_verb,
    previous_word,
    spelled,
    through,
    words_after,
)
from coach.english.nominals import PEOPLE, POSSESSIVES, is_hyphenated, opens_clause, singular_of
from coach.english.words import can_be, word_at, word_set
from coach.patterns.rule import rule
from domain.findings import Severity

_PERIODS = "|".join([*sorted(WEEKDAYS), "day|week|weekend|month|year|morning|afternoon|evening|night|summer|winter"])
_TIME = re.compile(
    rf"""(yesterday|today|tomorrow|tonight|everyday)(\ (morning|afternoon|evening|night))?
    | (every|last|next|this)\ ({_PERIODS}) | (in|on|at)\ (the\ )?({_PERIODS})s? | at\ [\d:]+(\ ?[ap]m|\ o'clock)?""",
    re.VERBOSE,
)
_LEADS = word_set("yesterday today tomorrow tonight everyday every last next this in on at with by together")
_LONGEST_PHRASE = 5


def _starts_predicate(word: Token) -> bool:
    if spelled(word) in MODALS | BE:
        return word.is_alpha
    is_verb = word.pos_ == "VERB" or mostly_verb(word.lower_) or has_object(word)
    return can_be(word.lower_, "VERB") and is_verb and not word.lower_.endswith("ing") and not is_hyphenated(word)


def _is_adverbial(phrase: list[Token]) -> bool:
    first, last = phrase[0], phrase[-1]
    if _TIME.fullmatch(through(first, last).text.lower()):
        return True
    if first.lower_ == "together":
        return len(phrase) == 1
    if len(phrase) == 1 or last.lower_ in DETERMINERS - {"her"} or last.tag_ in ("JJ", "IN", "TO"):
        return False
    if first.lower_ == "with":
        return last.pos_ in ("PRON", "PROPN") or (singular_of(last.lower_) or last.lower_) in PEOPLE | {"family"}
    if first.lower_ == "by":
        return len(phrase) == 2 and last.lower_ in ("bus", "train", "bike", "car", "subway", "taxi", "plane")
    is_place = (
        last.pos_ == "PROPN" or last.lower_ in ("home", "school") or phrase[1].lower_ in POSSESSIVES | {"the", "a"}
    )
    is_idiom = last.lower_ in ("end", "meantime", "moment", "time", "hand", "turn", "past", "way", "least", "contrary")
    return first.lower_ in ("in", "at") and is_place and not is_idiom


@rule(
    "adverbial-before-verb",
    Severity.MAJOR,
    confidence=0.96,
    wrong={
        "I every day take the ferry.": "I take the ferry every day.",
        "I with my sister went shopping.": "I went shopping with my sister.",
        "I in the library read a book.": "I read a book in the library.",
        "She tomorrow will go to Beijing.": "She will go to Beijing tomorrow.",
        "I usually at home eat dinner.": "I usually eat dinner at home.",
        "We together watched a film.": "We watched a film together.",
    },
    right=["I, with my sister, went shopping.", "We in China eat rice.", "I last saw him in May.", "I at least tried."],
)
def adverbial_before_verb(doc: Doc) -> Iterator[Edit]:
    for lead in doc[1:-1]:
        if lead.lower_ not in _LEADS or (subject := previous_word(lead)) is None:
            continue
        if subject.lower_ not in NOMINATIVES or not opens_clause(subject) or word_at(lead, -1) in NOT:
            continue
        words = [lead, *words_after(lead, _LONGEST_PHRASE)]
        for length in range(1, len(words)):
            phrase, verb = words[:length], words[length]
            if verb.lower_ in MID_ADVERBS and length + 1 < len(words):
                verb = words[length + 1]
            if not _starts_predicate(verb) or not _is_adverbial(phrase):
                continue
            # "We in China" and "we at the office" say who "we" are.
            says_who = subject.lower_ == "we" and lead.lower_ in ("in", "at") and lead.i == subject.i + 1
            is_who = says_who and phrase[-1].lower_ not in ("library", "park", "home", "classroom", "canteen")
            if not is_who and (rest := plain_rest(verb.nbor() if word_at(verb, 1) in NOT else verb)) is not None:
                moved = through(lead, phrase[-1]).text
                predicate = doc[phrase[-1].i + 1 : rest.end]
                reason = f"{moved} 不能放在主语和动词之间，要放到后面"
                yield replace(doc[lead.i : rest.end], f"{predicate.text} {moved}", reason)
            break


@rule(
    "i-and-someone",
    wrong={
        "I and my friend went hiking.": "My friend and I went hiking.",
        "Yesterday I and Tom played chess.": "Yesterday Tom and I played chess.",
        "I and my best friend are in the same class.": "My best friend and I are in the same class.",
    },
    right=["My friend and I went hiking.", "So am I and Tom is too."],
)
def i_before_companion(doc: Doc) -> Iterator[Edit]:
    for me in doc[:-3]:
        if me.lower_ != "i" or word_at(me, 1) != "and":
            continue
        if not (opens_clause(me) or word_at(me, -1) in ("yesterday", "today", "tomorrow", "week", "night", "weekend")):
            continue
        words = list(words_after(me.nbor(), 5))
        for word, verb in pairwise(words):
            is_person = (singular_of(word.lower_) or word.lower_) in PEOPLE | {"family", "he", "she", "you"}
            if (is_person or word.pos_ == "PROPN") and (_starts_predicate(verb) or verb.lower_ in MID_ADVERBS):
                other = through(words[0], word).text
                yield replace(through(me, word), f"{other} and I", f"和别人并列时 I 放在最后：{other} and I")
                break


_COMPOUNDS = word_set("something anything nothing somewhere anywhere someone anyone somebody anybody")
_MODIFIERS = word_set(
    """interesting delicious new important special different strange useful funny fun wrong bad good nice cheap else
    exciting sweet spicy unusual serious terrible beautiful meaningful"""
)
_BEFORE_AN_OBJECT = word_set("eat drink buy do learn try find have want need see get say tell cook go there you me for")


@rule(
    "adjective-after-something",
    wrong={
        "I want to eat delicious something.": "I want to eat something delicious.",
        "Is there interesting anything on TV?": "Is there anything interesting on TV?",
    },
    right=["I want something delicious.", "She is a special someone.", "If it goes wrong someone will call."],
)
def adjective_before_something(doc: Doc) -> Iterator[Edit]:
    for pronoun in doc[2:]:
        if pronoun.lower_ not in _COMPOUNDS or word_at(pronoun, -1) not in _MODIFIERS:
            continue
        before = word_at(pronoun, -2)
        follows_verb = base_of(before) in _BEFORE_AN_OBJECT or word_at(pronoun, -3) == "there"
        is_subject = pronoun.dep_ == "nsubj" and pronoun.head.i > pronoun.i
        is_place = pronoun.lower_.endswith("where") and word_at(pronoun, -1) in ("wrong", "fun", "good", "bad")
        if follows_verb and not is_subject and not is_place:
            adjective = pronoun.nbor(-1)
            reason = f"形容词 {adjective.text} 要放在 {pronoun.text} 后面"
            yield replace(through(adjective, pronoun), f"{pronoun.text} {adjective.text}", reason)


_SEPARABLE = {
    "up": word_set("pick wake give cheer call put clean use set hang fill open bring make wrap tidy heat look"),
    "on": word_set("put try turn switch"),
    "off": word_set("turn switch take put drop call pay"),
    "out": word_set("find figure work try check take throw hand fill print sort point kick"),
    "down": word_set("write put turn let calm shut"),
    "away": word_set("throw put give take"),
    "back": word_set("give call bring put pay send take text"),
    "in": word_set("hand"),
}
_AFTER_AN_OBJECT = word_set("at from in on for later tomorrow now please first again before after when if because")


@rule(
    "particle-after-pronoun",
    wrong={
        "I will pick up you at six.": "I will pick you up at six.",
        "Can I try on it?": "Can I try it on?",
        "Please write down them.": "Please write them down.",
    },
    right=[
        "I will pick up her bag.",
        "I found out it was late.",
        "The dog turned on him.",
        "Pick up you and Tom?",
        "The dog turned on them.",
    ],
)
def particle_before_pronoun(doc: Doc) -> Iterator[Edit]:
    for particle in doc[1:-1]:
        verb, pronoun = particle.nbor(-1), particle.nbor()
        if particle.lower_ not in _SEPARABLE or base_of(verb.lower_) not in _SEPARABLE[particle.lower_]:
            continue
        things_only = particle.lower_ in ("on", "in") or (particle.lower_, base_of(verb.lower_)) == ("off", "take")
        if pronoun.lower_ not in (("it", "them") if things_only else ("it", "them", "me", "you", "him", "us", "her")):
            continue
        is_last = ends_phrase(pronoun) or word_at(pronoun, 1) in _AFTER_AN_OBJECT
        if (base_of(verb.lower_), particle.lower_, pronoun.lower_) == ("turn", "on", "them"):
            continue
        is_passive = word_at(verb, -1) in BE and not verb.lower_.endswith("ing")
        if is_last and not is_passive and word_at(verb, -1) not in DETERMINERS:
            reason = f"代词 {pronoun.text} 要放在 {mid_sentence(verb)} 和 {particle.text} 中间"
            yield replace(through(particle, pronoun), f"{pronoun.text} {particle.text}", reason)


@rule(
    "determiner-order",
    wrong={
        "My all friends came.": "All my friends came.",
        "I spent the all money.": "I spent all the money.",
        "Her both parents are doctors.": "Both her parents are doctors.",
    },
    right=[
        "I gave it my all today.",
        "It is my all time favourite.",
        "I gave her all the money.",
        "It is the all clear.",
    ],
)
def all_after_determiner(doc: Doc) -> Iterator[Edit]:
    for word in doc[1:-1]:
        if word.lower_ not in ("all", "both") or word_at(word, -1) not in POSSESSIVES | {"the"}:
            continue
        owner, noun = word.nbor(-1), word.nbor()
        is_many = singular_of(noun.lower_) is not None or noun.lower_ in ("money", "family", "life", "homework")
        if is_many and noun.is_lower and word.whitespace_ and (owner.lower_ != "her" or opens_clause(owner)):
            fix = f"{word.lower_} {owner.lower_}"
            yield replace(through(owner, word), fix, f"{word.lower_} 要放在 {owner.lower_} 前面")
