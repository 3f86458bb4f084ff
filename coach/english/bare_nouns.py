"""Finds singular nouns with no determiner. They lack an article, or were meant in general and lack a plural."""

from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Span, Token

from coach.english.chat_phrases import may_own_next
from coach.english.nominals import (
    BE,
    COUNTABLE,
    MASS,
    PEOPLE,
    PLURAL_ONLY,
    head_after,
    is_hyphenated,
    is_plural,
    subject_of,
    word_class,
    word_pairs,
)
from coach.english.words import tag_at, word_at, word_set

_IDIOMS = word_class("bare-idioms")
_SET_PHRASES = word_set(
    """rush-hour happy-hour lunch-hour peak-hour live-video part-owner open-book closed-book primary-key good-company
    fair-game due-course old-hat central-park central-station grand-central-station long-island west-lake"""
)
_LIKING = word_set("like love hate dislike enjoy prefer")
_HABITS = word_set("read watch play collect eat sell grow take write sing")
_PLURAL_AFTER = word_pairs("plural-after", "nouns.txt")
_USUALLY_PLURAL = word_set("noodle dumpling vegetable shoe sock grape")
_SINGLING_OUT = word_set("first second third last next same only wrong right whole following main other different")
_TOPICS = word_set("movie book hobby pet animal car song game")
_RECEIVERS = word_set("me you him us them")
_GIVING = word_set("give send buy show do ask tell bring lend")


@dataclass(frozen=True)
class BareNoun:
    governor: Token  # the verb or preposition that it follows; "such" or "what"
    phrase: Span

    @property
    def noun(self) -> Token:
        return self.phrase[-1]

    @property
    def lead(self) -> str:
        return "be" if self.governor.lower_ in BE else self.governor.lemma_.lower()

    @property
    def is_countable(self) -> bool:
        is_described_person = self.noun.lower_ in ("man", "guy", "lady") and self.phrase[0].lower_ == "very"
        return is_described_person or (self.noun.lower_ in COUNTABLE and self.noun.lower_ not in MASS)

    @property
    def has_plural_subject(self) -> bool:
        subject = subject_of(self.governor)
        if self.lead not in ("be", "become") or subject is None or subject.lower_ == "you":
            return False
        is_pair = subject.lower_ in PEOPLE and any(other.lower_ in PEOPLE for other in subject.conjuncts)
        return is_pair or subject.lower_ in ("we", "they") or self.governor.lower_ in ("are", "were", "'re")

    @property
    def is_general(self) -> bool:
        """Whether it stands for the whole kind, as in "I like dog"."""
        noun, governor = self.noun, self.governor
        if self.lead in _PLURAL_AFTER.get(noun.lower_, "").split("|"):
            return len(self.phrase) == 1 or word_at(noun, -1) == "new"
        if self.has_plural_subject:
            is_there = word_at(governor, -1) == "there" and self.is_countable
            return noun.dep_ == "attr" and (noun.lower_ in PEOPLE or is_there)
        if noun.lower_ in _USUALLY_PLURAL and governor.pos_ == "VERB" and noun.dep_ in ("dobj", "xcomp"):
            return True
        if not self.is_countable or noun.dep_ not in ("dobj", "pobj"):
            return False
        return self._is_general_object()

    def _is_general_object(self) -> bool:
        """Of liking, fear or habit: "afraid of dog", "I often read novel"."""
        noun, governor = self.noun, self.governor
        if self.lead in _LIKING:
            is_verb = governor.pos_ == "VERB" or word_at(governor, -1) in ("i", "we", "they")
            return is_verb and not {"would", "'d"} & {word_at(governor, -1), word_at(governor, -2)}
        if self.lead == "about":
            return len(self.phrase) == 1 and noun.lower_ in _TOPICS and word_at(governor, -1).startswith("talk")
        if self.lead in ("of", "for"):
            is_feared = word_at(governor, -1) in ("afraid", "scared", "fond", "full")
            is_suited = self.lead == "for" and tag_at(governor, -1) in ("JJ", "JJR") and noun.lower_ in PEOPLE
            return is_feared or is_suited
        if self.lead not in _HABITS:
            return False
        if self.lead in ("read", "watch") and word_at(governor, -1) in ("often", "seldom", "rarely"):
            return True
        is_second = governor.dep_ == "conj" and (governor.tag_ == "VBG" or governor.head.head.lemma_ in _LIKING)
        liking = governor.head.head if is_second else governor.head
        is_wish = word_at(liking, -1) in ("would", "'d")
        return liking != governor and liking.lemma_ in _LIKING and not is_wish


def bare_nouns(doc: Doc) -> Iterator[BareNoun]:
    for before in doc[:-1]:
        governor = _governor(before)
        if governor is None or (noun := head_after(before)) is None:
            continue
        may_be_gerund = noun.lower_ in ("meeting", "building") and governor.lower_ in BE  # "it was nice meeting you"
        takes_none = word_at(before, -1) in ("promoted", "who")  # "promoted to manager", "who's bag is this"
        if not noun.is_lower or may_be_gerund or takes_none or is_plural(noun) or _is_part_of_more(noun):
            continue
        found = BareNoun(governor, doc[before.i + 1 : noun.i + 1])
        is_determined = any(word.dep_ in ("det", "poss", "nummod") and word != governor for word in noun.lefts)
        is_singled_out = any(word.lower_ in _SINGLING_OUT or word.tag_ == "JJS" for word in found.phrase)
        is_singled_out &= not (found.lead == "be" and word_at(before, 1) == "different")
        is_idiom = f"{found.lead}:{noun.lower_}" in _IDIOMS and (len(found.phrase) == 1 or noun.lower_ == "company")
        is_determined |= any(may_own_next(word) and word.lower_ not in PLURAL_ONLY for word in found.phrase[:-1])
        is_determined |= noun.lower_ in ("street", "avenue") and found.phrase[0].like_num
        if not (
            is_determined or is_singled_out or is_idiom or found.phrase.text.lower().replace(" ", "-") in _SET_PHRASES
        ):
            yield found


def _governor(before: Token) -> Token | None:
    """The word that governs a phrase opening right after `before`."""
    word = before.lower_
    if is_hyphenated(before):
        return None
    if word in ("not", "n't", "also", "still") and word_at(before, -1) in BE:
        return before.nbor(-1)
    if word in _RECEIVERS:
        return before.nbor(-1) if before.i and before.nbor(-1).lemma_ in _GIVING else None
    if word in ("such", "what") or (word in BE and before.pos_ in ("AUX", "VERB")):
        return before
    is_modifier = before.dep_ in ("amod", "compound") or tag_at(before, -1) in ("DT", "PRP$", "POS")
    return before if (before.pos_ in ("VERB", "ADP") or word == "like") and not is_modifier else None


def _is_part_of_more(noun: Token) -> bool:
    """A list, a label ("room 5", "plan b") or a pair ("door to door")."""
    is_labelled = tag_at(noun, 1) == "CD" or word_at(noun, 1) in ("one", "number", ":", '"', "b", "c", "d")
    is_choice = word_at(noun, -1).startswith("prefer") and word_at(noun, 1) in ("to", "over")
    is_listed = any(not (other.i > noun.i and tag_at(other, -1) == "CD") for other in noun.conjuncts)
    return is_listed or is_labelled or is_choice or noun.lower_ in (word_at(noun, 2), word_at(noun, -2))
