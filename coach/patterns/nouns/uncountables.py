"""Finds an uncountable noun with a plural or "a", and "much" or "less" before a plural."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, replace
from coach.english.nominals import (
    COUNTABLE,
    PEOPLE,
    UNCOUNTABLE,
    UNITS,
    agreeing_verb,
    head_after,
    is_hyphenated,
    is_plural,
    opens_sentence,
    phrase_start,
    singular_of,
)
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule
from domain.findings import Severity

_PLURAL_IN_USE = word_set("accommodation vocabulary toast bread training mail news spam litter tofu toothpaste")
_ALSO_VERBS = word_set("progress research dust trash cash stuff evidence")
_TAKES_A = word_set(
    """mail knowledge vocabulary toast wealth litter accommodation training makeup porridge safety patience courage
    happiness"""
)
_COUNTED_IN_PIECES = word_set("advice information furniture equipment luggage baggage news evidence bread homework")
_MOSTLY_MASS = UNCOUNTABLE | word_set(
    """water milk work sugar salt snow rain sleep stress pressure trouble energy meat food help air oil attention time
    tea coffee juice beer wine alcohol soup butter cheese flour sand noise pain smoke"""
)
_SERVED = word_set("tea coffee juice beer wine soup cheese noise pain")
_SINGULAR_QUANTIFIERS = {"these": "this", "those": "that", "many": "much", "few": "little", "fewer": "less"}
_HAIRSTYLES = word_set("long short curly straight beautiful black brown blond blonde dark red")
_AFTER_IS_OR_HAS = word_set("been gonna getting going not pretty")
_BEFORE_MUCH = word_set("too so how as that")


def _is_mass_here(noun: Token) -> bool:
    """A noun whose plural exists, but with another meaning."""
    before, after = word_at(noun, -1), word_at(noun, 1)
    match noun.lower_:
        case "works":
            return (after, word_at(noun, 2)) == ("to", "do") and before in ("many", "of", "some", "much")
        case "hairs":
            return before in ("long", "short", "curly", "straight", "blonde") and word_at(noun, -2) in ("has", "have")
        case "experiences":
            return before == "much" or (before == "of" and word_at(noun, -2) in ("year", "years"))
        case "breads" | "waters":
            return before in ("some", "much", "of") and noun.head.lemma_ in ("buy", "eat", "drink")
    return False


def _mass_singular(token: Token) -> str | None:
    word = token.lower_
    if word[-1] != "s" or word in UNCOUNTABLE:
        return None
    if word_at(token, 1) in _AFTER_IS_OR_HAS:
        return None  # "weathers been awful" lacks only an apostrophe
    if _is_mass_here(token):
        return word[:-1]
    stems = (word[:-1], word[:-2] if word[-3:] in ("ses", "hes") else "", f"{word[:-3]}y" if word[-3:] == "ies" else "")
    singular = next((stem for stem in stems if stem in UNCOUNTABLE and stem not in _PLURAL_IN_USE), None)
    if singular in _ALSO_VERBS:
        return (
            singular if tag_at(token, -1) in ("DT", "JJ", "JJR", "PRP$", "IN", "CD") and token.tag_ == "NNS" else None
        )
    return None if word == "weathers" and word_at(token, -1) == "all" else singular


def _mass_quantifier(quantifier: Token) -> str:
    """What stands for a plural quantifier before an uncountable noun."""
    word = quantifier.lower_
    if word == "many" and word_at(quantifier, -1) not in _BEFORE_MUCH:
        is_negative = any(token.dep_ == "neg" for token in quantifier.doc[max(quantifier.i - 4, 0) : quantifier.i])
        return "much" if is_negative else "a lot of"
    return _SINGULAR_QUANTIFIERS.get(word, "some")


def _verb_edit(first: Token, noun: Token) -> Iterator[Edit]:
    """The verb, made singular along with its subject."""
    verb = None
    if word_at(first, -2) in ("there", "here"):
        verb = first.nbor(-1)
    elif word_at(first, -3) == "there" and word_at(first, -1) in ("so", "too", "some", "a", "no"):
        verb = first.nbor(-2)
    elif noun.dep_ in ("nsubj", "nsubjpass"):
        verb = next((child for child in noun.head.children if child.dep_ in ("aux", "auxpass")), noun.head)
    if verb is not None and not noun.conjuncts and (agreed := agreeing_verb(verb, plural=False)):
        yield replace(verb, agreed, f"主语是不可数名词，{verb.text} 要改成 {agreed}")


def _as_mass(noun: Token, singular: str) -> Iterator[Edit]:
    doc, first = noun.doc, phrase_start(noun)
    opener = doc[max(first.i - 1, 0)]
    rest = f"{doc[first.i : noun.i].text} {singular}".lstrip()
    if opener.lower_ in _SINGULAR_QUANTIFIERS or opener.lower_ == "several":
        quantifier = _mass_quantifier(opener)
        reason = f"{singular} 在这里不可数，不能用 {opener.lower_}，要用 {quantifier}"
        yield replace(doc[opener.i : noun.i + 1], f"{quantifier} {rest}", reason)
        yield from _verb_edit(opener, noun)
    elif opener.like_num and opener.lower_ != "one" and singular in _COUNTED_IN_PIECES:
        reason = f"{singular} 是不可数名词，计数要说 {opener.lower_} pieces of {singular}"
        yield replace(doc[opener.i : noun.i + 1], f"{opener.text} pieces of {rest}", reason)
    elif noun.lower_ != singular:
        yield replace(noun, singular, f"{singular} 是不可数名词，不能加 s")
        yield from _verb_edit(first, noun)


@rule(
    "uncountable",
    confidence=0.97,
    wrong={
        "I need more informations.": "I need more information.",
        "He gave me many advices.": "He gave me a lot of advice.",
        "These furnitures are new.": "This furniture is new.",
        "There are too many homeworks.": "There is too much homework.",
        "I have many works to do.": "I have a lot of work to do.",
        "I have two luggages.": "I have two pieces of luggage.",
        "How many money do you need?": "How much money do you need?",
        "I drink many green tea.": "I drink a lot of green tea.",
        "I don't have much experiences.": "I don't have much experience.",
    },
    right=[
        "She researches bees.",
        "Many work from home.",
        "There are many coffee shops here.",
        "I have read many works by Lu Xun.",
        "How many music lessons do you have?",
        "The work progresses slowly.",
        "I have been there many times.",
        "the weathers been awful",
    ],
)
def uncountable_as_plural(doc: Doc) -> Iterator[Edit]:
    for token in doc:
        if (singular := _mass_singular(token)) and (token.is_lower or opens_sentence(token)):
            yield from _as_mass(token, singular)
        elif token.lower_ in _SINGULAR_QUANTIFIERS or token.lower_ in ("several", "two", "three"):
            noun = head_after(token)
            if noun is None or noun.lower_ not in _MOSTLY_MASS or word_at(noun, 1) in ("and", "or", ","):
                continue
            if noun.lower_ == "time" and (token.lower_ != "many" or noun.dep_ not in ("dobj", "attr")):
                continue
            if noun.lower_ in _SERVED and token.lower_ in ("several", "two", "three"):
                continue  # "two coffee" lacks an -s, or "cups of"
            if noun.lower_ in ("work", "help", "sleep", "smoke") and noun.dep_ != "dobj":
                continue  # "Many work from home"
            if token.head == noun and phrase_start(noun).i == token.i + 1:
                yield from _as_mass(noun, noun.lower_)


@rule(
    "uncountable",
    confidence=0.97,
    wrong={
        "That's a really good news.": "That's really good news.",
        "Can you give me an advice?": "Can you give me some advice?",
        "What a terrible weather!": "What terrible weather!",
        "She gave me an useful advice.": "She gave me useful advice.",
        "I want to find a work.": "I want to find a job.",
        "She has a long black hair.": "She has long black hair.",
        "She has a long hair and big eyes.": "She has long hair and big eyes.",
        "She has a black hair.": "She has black hair.",
    },
    right=[
        "It was a traffic jam.",
        "She has a good knowledge of French.",
        "I need a little advice.",
        "It is a work of art.",
        "That was a fun day.",
        "Let's make a toast.",
        "a fried rice and a coke please",
        "It is the source code for a work.",
        "He has a black hair on his shirt.",
    ],
)
def article_with_uncountable(doc: Doc) -> Iterator[Edit]:
    for article in doc:
        if article.lower_ not in ("a", "an") or not (article.is_lower or opens_sentence(article)):
            continue
        noun = head_after(article)
        if noun is None or word_at(article, 1) in ("lot", "bit") or _shares_a_later_head(noun):
            continue
        phrase, rest = doc[article.i : noun.i + 1], doc[article.i + 1 : noun.i + 1]
        if (
            noun.lower_ == "work"
            and (noun.head.lemma_ in ("find", "get", "need", "want") or noun.head.head.lemma_ in ("look", "apply"))
            and word_at(noun, 1) not in ("of", "by")
        ):
            yield replace(noun, "job", "work 表示工作时不可数，“一份工作”要说 a job")
        elif (
            noun.lower_ == "hair"
            and word_at(article, -1) in ("has", "have")
            and rest[0].lower_ in _HAIRSTYLES
            and word_at(noun, 1) not in ("in", "on")
        ):
            yield replace(phrase, rest.text, "hair 指头发时不可数，前面不能用 a")
        elif noun.lower_ in UNCOUNTABLE and noun.lower_ not in _TAKES_A and not _is_a_portion(noun):
            takes_some = len(rest) == 1 and noun.dep_ == "dobj" and noun.lower_ not in ("fun", "progress")
            reason = f"{noun.text} 是不可数名词，前面不能用 {article.lower_}"
            yield replace(phrase, f"some {rest.text}" if takes_some else rest.text, reason)


def _is_a_portion(noun: Token) -> bool:
    """As in "a fried rice, please"."""
    is_ordered = any(word.lower_ in ("please", "pls") for word in noun.doc[noun.i : noun.i + 6])
    return noun.lower_ in ("rice", "beef", "pork", "tofu") and (is_ordered or word_at(noun, -1) in ("fried", "grain"))


def _shares_a_later_head(noun: Token) -> bool:
    """As in "a fun, easy game" and "a health and safety rule"."""
    after = tag_at(noun, 1)
    if after in ("CC", ","):
        return tag_at(noun, 2) in ("JJ", "NN", "VBG", "VBN") and tag_at(noun, 3) != "NNS"  # "a" has no plural head
    return (after in ("JJ", "VBG", "CD") and word_at(noun, 1) not in ("last", "next")) or word_at(noun, 1) == "one"


def _plural_after(quantifier: Token) -> Token | None:
    noun = head_after(quantifier)
    if noun is None or not is_plural(noun) or is_hyphenated(quantifier) or _mass_singular(noun):
        return None
    between = quantifier.doc[quantifier.i + 1 : noun.i]
    # In "much better ideas" and "less expensive cars" the word belongs to the adjective.
    if any(word.pos_ != "ADJ" or word.tag_ != "JJ" or word.lower_ == "different" for word in between):
        return None
    if between and (quantifier.lower_ == "less" or word_at(quantifier, -1) not in ("too", "so")):
        return None
    return noun if quantifier.head == noun or (not between and noun.dep_ not in ("nsubj", "nsubjpass")) else None


@rule(
    "much-many",
    wrong={
        "There are too much mosquitoes here.": "There are too many mosquitoes here.",
        "How much books do you have?": "How many books do you have?",
        "I have a little friends here.": "I have a few friends here.",
    },
    right=["I have much better ideas.", "You know how much things cost.", "I don't know how much people earn."],
)
def much_with_plural(doc: Doc) -> Iterator[Edit]:
    for much in doc:
        is_a_little = (word_at(much, -1), much.lower_) == ("a", "little")
        if is_a_little and much.i + 1 < len(doc) and _plural_after(much) == much.nbor():
            yield replace(much, "few", f"{much.nbor().text} 是可数名词复数，要用 a few，不用 a little")
        if much.lower_ != "much" or word_at(much, -1) in ("pretty", "very") or (noun := _plural_after(much)) is None:
            continue
        if word_at(much, -1) == "how" and tag_at(noun, 1) not in ("MD", "IN", ".", "") and noun.nbor().pos_ != "AUX":
            continue
        if word_at(much, -1) == "how" and not opens_sentence(much.nbor(-1)):
            continue
        if word_at(much, -2) in ("you", "thanks") or (noun.lower_ in ("guys", "folks") and word_at(much, -1) != "too"):
            continue
        yield replace(much, "many", f"{noun.text} 是可数名词复数，要用 many，不用 much")


@rule(
    "less-fewer",
    Severity.MINOR,
    wrong={"I made less mistakes this time.": "I made fewer mistakes this time."},
    right=["I want less expensive shoes.", "It takes less than ten minutes.", "The less people know, the better."],
)
def less_with_plural(doc: Doc) -> Iterator[Edit]:
    for less in doc:
        if less.lower_ != "less" or word_at(less, -1) in ("the", "or", "much") or (noun := _plural_after(less)) is None:
            continue
        singular = singular_of(noun.lower_)
        if (singular in COUNTABLE or singular in PEOPLE) and singular not in UNITS:
            yield replace(less, "fewer", f"{noun.text} 是可数名词复数，要用 fewer，不用 less")
