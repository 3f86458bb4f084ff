"""Finds a missing or wrong article in phrases that always take "the", or always "a"."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, insert_before, replace
from coach.english.nominals import (
    BE,
    COUNTABLE,
    UNITS,
    ends_clause,
    ends_sentence,
    head_after,
    is_hyphenated,
    is_plural,
    opens_sentence,
    word_class,
)
from coach.english.words import can_be, tag_at, word_at, word_set
from coach.patterns.rule import rule
from domain.findings import Severity

_NAMES_WITH_THE = word_class("with-the", "places.txt")
_AFTER_PREPOSITION = {
    "in": word_set("morning afternoon evening world past sky countryside meantime middle beginning"),
    "on": word_set("internet floor ground wall subway left right moon"),
    "at": word_set("moment end beginning top bottom"),
    "around": word_set("world"),
    "over": word_set("world"),
    "to": word_set("countryside"),
}
_LEADS_WITH_A = {
    **dict.fromkeys(("hurry", "mood"), ("in",)),
    **dict.fromkeys(("walk", "run", "week", "month"), ("for",)),
    "meeting": ("have", "has", "had"),
}
_AFTER_AN_IDIOM = word_set("at with after today tomorrow yesterday now this so because")
_NEEDS_OF = word_set("middle end beginning top bottom")
_INSTRUMENTS = word_set("piano violin guitar cello flute erhu guzheng pipa saxophone trumpet")
_BARE_SUPERLATIVES = word_set("most least best")
_ORDINALS = word_set("first second third")
_PLACE_PREPOSITIONS = word_set("in to from at on of visit visited visiting")


def _follows_verb_or_preposition(word: Token) -> bool:
    if word.i == 0 or is_hyphenated(word):
        return False
    before = word.nbor(-1)
    return (before.pos_ in ("VERB", "AUX", "ADP") and before.dep_ != "amod") or before.lower_ == "to"


def _singles_out(word: Token) -> bool:
    """Whether the word picks out one thing, so that its phrase takes "the"."""
    if word.lower_ == "same":
        return word_at(word, -1) != "-" and not is_hyphenated(word) and word_at(word, 1) not in ("here", "day", "sex")
    if word_at(word, -2) == "one" and word_at(word, -1) == "of" and word.tag_ in ("JJS", "RBS"):
        return True
    if word.lower_ == "most":
        noun = head_after(word) if tag_at(word, 1) == "JJ" and word.tag_ == "RBS" else None
        return noun is not None and not is_plural(noun) and word_at(noun, 1) in ("in", "i", "of", "that", "we", "ever")
    noun = head_after(word)
    if noun is None:
        return False
    if word.tag_ == "JJS" and word.lower_ != "least":
        is_idiom = noun.lower_[:6] in ("friend", "practi", "wishes", "regard", "seller", "intere", "qualit", "case")
        return not is_idiom and not is_plural(noun) and word_at(word, -1) not in ("of", "for", "won", "win")
    if word.lower_ in _ORDINALS:
        return noun.lower_ == "time" and (word_at(word, -1) in BE or word_at(word, -1) == "for")
    return word.lower_ == "wrong" and (noun.lower_ in COUNTABLE or noun.lower_ in ("way", "group", "number", "size"))


@rule(
    "missing-article",
    confidence=0.85,
    wrong={
        "This is best hotpot in town.": "This is the best hotpot in town.",
        "We are in same class.": "We are in the same class.",
        "That was first time I saw snow.": "That was the first time I saw snow.",
        "I sent it to wrong group.": "I sent it to the wrong group.",
    },
    right=["We are best friends.", "Same here!", "It works best at night.", "She won first prize.", "I like it most."],
)
def singled_out(doc: Doc) -> Iterator[Edit]:
    for word in doc:
        is_candidate = word.tag_ in ("JJS", "RBS") or word.lower_ in _ORDINALS or word.lower_ in ("same", "wrong")
        if is_candidate and word.is_lower and _follows_verb_or_preposition(word) and _singles_out(word):
            kind = "最高级 " if word.tag_ in ("JJS", "RBS") else ""
            yield insert_before(word, "the", f"{kind}{word.text} 表示特指，前面要加 the")


@rule(
    "wrong-article",
    wrong={
        "She is a tallest girl in our class.": "She is the tallest girl in our class.",
        "We were born on a same day.": "We were born on the same day.",
    },
    right=[
        "Everyone needs a best friend.",
        "It was a most unusual day.",
        "We offer a same-day service.",
        "I wrote a unittest for it.",
    ],
)
def indefinite_for_the_only_one(doc: Doc) -> Iterator[Edit]:
    for article in doc[:-1]:
        word = article.nbor()
        if article.lower_ not in ("a", "an") or is_hyphenated(word):
            continue
        if word.lower_ in _BARE_SUPERLATIVES or word.lower_ == "worst":
            noun = head_after(word)
            is_unique = noun is not None and noun.lower_ != "friend" and word_at(noun, 1) in ("in", "i", "ever")
            is_unique = is_unique and word_at(article, -1) in BE
        else:
            is_unique = (word.lower_ == "same" and word_at(word, 1) not in ("day", "sex")) or (
                word.tag_ == "JJS" and can_be(word.lower_, "ADJ")
            )
            is_unique = is_unique or (word.lower_ == "same" and tag_at(word, 2)[:2] != "NN")
        if is_unique:
            yield replace(article, "the", f"{word.text} 表示特指，前面用 the，不用 {article.lower_}")


@rule(
    "missing-article",
    confidence=0.85,
    wrong={
        "I run in morning.": "I run in the morning.",
        "I found it on internet.": "I found it on the internet.",
        "My sister lives in UK.": "My sister lives in the UK.",
        "We visited Great Wall.": "We visited the Great Wall.",
    },
    right=["I sit in morning traffic.", "He is in middle school.", "Come to us.", "It is priced in US dollars."],
)
def set_phrase_with_the(doc: Doc) -> Iterator[Edit]:
    for word in doc[1:]:
        before = word_at(word, -1)
        if word.lower_ in _AFTER_PREPOSITION.get(before, ()) and _is_whole_phrase(word):
            yield insert_before(word, "the", f"{before} the {word.text} 是固定说法，the 不能省")
        elif before in _PLACE_PREPOSITIONS and (word.lower_ != "us" or word.text == "US"):
            length = 2 if f"{word.lower_}_{word_at(word, 1)}" in _NAMES_WITH_THE else word.lower_ in _NAMES_WITH_THE
            name = doc[word.i : word.i + length]
            if length and _nothing_follows(name[-1]) and word_at(word, -2) != "made":
                yield replace(name, f"the {name.text}", f"{name.text} 前面要加 the")


def _nothing_follows(noun: Token) -> bool:
    if is_hyphenated(noun) or noun.dep_ in ("compound", "nmod", "amod", "poss") or word_at(noun, 1) in ("and", "or"):
        return False
    return tag_at(noun, 1) not in ("NN", "NNS", "NNP", "JJ", "CD") or word_at(noun, 1) in ("last", "next", "yesterday")


def _is_whole_phrase(word: Token) -> bool:
    if word.lower_ in _NEEDS_OF:
        return word_at(word, 1) == "of"
    if word.lower_ in ("left", "right", "past"):
        return ends_clause(word) and word.dep_ == "pobj"
    return word.pos_ in ("NOUN", "PROPN") and _nothing_follows(word)


@rule(
    "missing-article",
    confidence=0.85,
    wrong={
        "I have lot of work today.": "I have a lot of work today.",
        "I saw him few days ago.": "I saw him a few days ago.",
        "I swim twice week.": "I swim twice a week.",
        "It takes half hour.": "It takes half an hour.",
        "I waited for long time.": "I waited for a long time.",
        "It's little bit cold.": "It's a little bit cold.",
    },
    right=[
        "Long time no see!",
        "Few people know it.",
        "We have a whole lot of work.",
        "I left a few days ago.",
        "I have a lot today.",
        "I travel a lot work is busy",
        "Every little bit helps.",
    ],
)
def set_phrase_with_a(doc: Doc) -> Iterator[Edit]:
    for word in doc[1:-1]:
        after = word_at(word, 1)
        if (
            after in ("day", "week", "month", "year")
            and word.lower_ in ("once", "twice")
            and tag_at(word, 2)[:2] != "VB"
        ):
            yield insert_before(word.nbor(), "a", f"表示频率要说 {word.text} a {after}")
        elif (word.lower_, after) == ("half", "hour") and _follows_verb_or_preposition(word):
            yield insert_before(word.nbor(), "an", "“半小时”要说 half an hour")
        elif _lacks_a(word):
            yield insert_before(word, "a", f"a {word.text} {after} 里的 a 不能省")


def _lacks_a(word: Token) -> bool:
    after = word_at(word, 1)
    if word.lower_ == "few":
        is_dated = after[:-1] in UNITS and word_at(word, 2) in ("ago", "later")
        return is_dated and word.nbor(-1).pos_ in ("VERB", "NOUN", "PRON", "PROPN")
    if (word.lower_, after) == ("little", "bit"):
        return word_at(word, -1) in BE | {"feel", "felt", "speak"}
    if (word.lower_, after) == ("long", "time"):
        return word_at(word, -1) in ("for", "take", "takes", "took")
    return (word.lower_, after) == ("lot", "of") and _follows_verb_or_preposition(word)


@rule(
    "missing-article",
    Severity.MINOR,  # "play piano" is usual in American speech
    wrong={"I can play violin.": "I can play the violin."},
    right=["I play piano music at night.", "She plays guitar in a band."],
)
def instrument(doc: Doc) -> Iterator[Edit]:
    for word in doc[1:]:
        is_played = word.lower_ in _INSTRUMENTS and word.nbor(-1).lemma_ == "play" and not opens_sentence(word)
        if is_played and _nothing_follows(word) and word_at(word, 1) not in ("in", "for", "on"):
            yield insert_before(word, "the", f"演奏乐器时，{word.text} 前一般要加 the")


@rule(
    "missing-article",
    confidence=0.85,
    wrong={
        "I was in hurry.": "I was in a hurry.",
        "I'm in bad mood today.": "I'm in a bad mood today.",
        "Let's go for walk.": "Let's go for a walk.",
        "We stayed there for week.": "We stayed there for a week.",
        "I have meeting at three.": "I have a meeting at three.",
    },
    right=["It is homework for week 3.", "I have meeting notes.", "Come in hurry up!", "I matched him hour for hour."],
)
def idiom_with_a(doc: Doc) -> Iterator[Edit]:
    for noun in doc[2:]:
        first = noun.nbor(-1) if noun.lower_ == "mood" and word_at(noun, -1) in ("good", "bad") else noun
        lead = word_at(first, -1)
        if lead not in _LEADS_WITH_A.get(noun.lower_, ()) or not noun.is_lower or is_hyphenated(noun):
            continue
        is_whole = ends_sentence(noun) or word_at(noun, 1) in _AFTER_AN_IDIOM
        is_outing = noun.lower_ not in ("walk", "run") or first.nbor(-2).lemma_ in ("go", "out")
        if is_whole and is_outing and word_at(noun, -2) != noun.lower_ and (first != noun or noun.lower_ != "mood"):
            yield insert_before(first, "a", f"{lead} a {doc[first.i : noun.i + 1].text} 里的 a 不能省")
