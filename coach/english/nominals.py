"""Helpers for the rules about nouns: classes of words, number, and the extent of a noun phrase."""

from functools import cache, lru_cache

from spacy.tokens import Token

from coach.english.edits import Edit, replace
from coach.english.words import CACHED_WORDS, is_only, parts_of_speech, tag_at, word_at, word_set
from coach.lexicon.inflection import listed_forms
from coach.lexicon.sounds import indefinite_article
from coach.text import data_files


@cache
def _sections(name: str) -> dict[str, frozenset[str]]:
    return {title: frozenset(words) for title, words in data_files.word_lists(__package__, f"data/{name}").items()}


def word_class(title: str, file: str = "nouns.txt") -> frozenset[str]:
    return _sections(file)[title]


def word_pairs(title: str, file: str) -> dict[str, str]:
    return dict(pair.split(">") for pair in sorted(word_class(title, file)))


UNCOUNTABLE = word_class("uncountable")
MASS = word_class("mass") | UNCOUNTABLE
INVARIANT = word_class("invariant")
PLURAL_ONLY = word_class("plural-only")
PROFESSIONS = word_class("profession")
COUNTABLE = word_class("countable") | PROFESSIONS
PEOPLE = word_class("person") | PROFESSIONS
UNITS = word_class("unit")
SELDOM_SINGLE = word_set("shoes socks boots gloves sneakers chopsticks headphones earphones noodles dumplings eyes")
MALE, FEMALE = word_class("male"), word_class("female")
NATIONALITIES = word_pairs("nationalities", "places.txt")

BE = word_set("am is are was were be been being 'm 're 's")
ROUND_NUMBERS = word_set("dozen hundred thousand million billion")
POSSESSIVES = word_set("my your his her its our their")
DEGREE_WORDS = word_set("very really so too quite pretty extremely super rather fairly")
NUMBER_WORDS = word_set(
    """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
    nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion dozen"""
)
# Tagged as nouns, but they follow a noun phrase rather than head it.
_ADVERBIAL = word_set(
    "today tomorrow yesterday tonight everyday online lol lmao xd haha hehe btw tbh tho please thanks pls plz"
)
_FILLERS = word_set("not n't also still just always never often")
_TAKEN_FOR_OTHER_WORDS = word_set("dumpling jelly")
_DEMONSTRATIVES = ("these", "those")
_TIME_OPENERS = word_set("last next")
_NOT_MODIFIERS = word_set("many much few little several most more less such own enough")
_PLURAL_ENDINGS = ("s", "men", "children", "feet", "teeth", "mice", "geese")
_LONGEST_PHRASE = 6
_USUAL_PLURALS = {
    "person": "people",
    "penny": "pennies",
    "brother": "brothers",
    "kilo": "kilos",
    "photo": "photos",
    "scarf": "scarves",
    "mosquito": "mosquitoes",
    "bus": "buses",
}
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do"}
_SINGULAR_VERBS = {plural: singular for singular, plural in _PLURAL_VERBS.items()}


def opens_sentence(token: Token) -> bool:
    return not word_at(token, -1).strip(' \n.!?"')


def ends_clause(token: Token) -> bool:
    after = word_at(token, 1)
    return not any(char.isalnum() or char in "-/'&" for char in after)


def opens_clause(token: Token) -> bool:
    return opens_sentence(token) or word_at(token, -1) in (",", "but", "because", "so", "if", "when", "although")


def subject_of(verb: Token) -> Token | None:
    return next((child for child in verb.lefts if child.dep_ in ("nsubj", "nsubjpass", "expl")), None)


def before_degree(token: Token) -> Token | None:
    """The word before this one, passing over "very", "not" and the like."""
    softened = word_at(token, -2) == "a" and word_at(token, -1) in ("bit", "little")
    end = token.i - 2 * softened
    for before in reversed(token.doc[max(end - 4, 0) : end]):
        if before.lower_ not in DEGREE_WORDS and before.lower_ not in _FILLERS:
            return before
    return None


def ends_sentence(token: Token) -> bool:
    return ends_clause(token) and word_at(token, 1) != ","


def is_hyphenated(token: Token) -> bool:
    """Whether the word is joined to a neighbour, as in "part-time" or "and/or"."""
    joined_after = not token.whitespace_ and word_at(token, 1) in ("-", "/")
    return joined_after or (word_at(token, -1) in ("-", "/") and not token.nbor(-1).whitespace_)


@lru_cache(CACHED_WORDS)
def form_of(lemma: str, tag: str) -> str | None:
    forms = listed_forms(lemma).get(tag)
    return str(forms[0]) if forms else None


@lru_cache(CACHED_WORDS)
def singular_of(word: str) -> str | None:
    """The singular of a plural noun; None for any other word."""
    if word == "people":
        return "person"
    if word in PLURAL_ONLY or word in INVARIANT or not word.endswith(_PLURAL_ENDINGS):
        return None
    singulars = [lemma for lemma in parts_of_speech(word).get("NOUN", ()) if lemma != word and lemma.isalpha()]
    if not singulars and word[-1:] == "s" and word[:-1] in COUNTABLE:
        return word[:-1]
    return next((lemma for lemma in singulars if lemma in COUNTABLE), singulars[0] if singulars else None)


@lru_cache(CACHED_WORDS)
def plural_of(word: str) -> str | None:
    """The plural of a singular noun that has one; None for any other word."""
    if word in UNCOUNTABLE or word in INVARIANT or (word in PLURAL_ONLY and word[-2:] != "us") or singular_of(word):
        return None
    if word in _USUAL_PLURALS:
        return _USUAL_PLURALS[word]
    forms = [str(form) for form in listed_forms(word, "NOUN").get("NNS", ()) if form != word and form.isalpha()]
    return forms[0] if forms else f"{word}s" if word in COUNTABLE else None


def is_plural(noun: Token) -> bool:
    return singular_of(noun.lower_) is not None


def is_common_noun(token: Token) -> bool:
    word = token.lower_
    if word in _TAKEN_FOR_OTHER_WORDS:
        return True
    if word in _ADVERBIAL or not token.is_alpha or len(word) < 2 or not (token.is_lower or opens_sentence(token)):
        return False
    if token.tag_ in ("NN", "NNS"):
        return True
    is_plainly_noun = is_only(word, "NOUN") or (token.pos_ == "PROPN" and word in COUNTABLE)
    return token.is_lower and token.pos_ in ("PROPN", "VERB", "ADJ", "X") and is_plainly_noun


def is_modifier(token: Token) -> bool:
    if token.lower_ in _NOT_MODIFIERS or token.lower_ in _ADVERBIAL:
        return False
    if token.lower_ in DEGREE_WORDS:
        return tag_at(token, 1) == "JJ"
    return token.tag_ in ("JJ", "JJR", "JJS") or (token.dep_ == "amod" and token.tag_ in ("VBN", "VBG"))


def head_after(opener: Token) -> Token | None:
    """The noun that a determiner leads up to; None where the phrase is not plainly adjectives and then nouns."""
    head = None
    for token in opener.doc[opener.i + 1 : opener.i + 1 + _LONGEST_PHRASE]:
        if is_hyphenated(token):
            return None
        if token.lower_ in _TIME_OPENERS and head is None and (opener.like_num or opener.lower_ in _DEMONSTRATIVES):
            return None  # "she turns thirty next week", "do these next time"
        if is_common_noun(token):
            head = token
        elif head is not None:
            return None if _phrase_goes_on(head) else head
        elif not is_modifier(token):
            return None
    return head if head is not None and head.i == len(opener.doc) - 1 else None


def _phrase_goes_on(noun: Token) -> bool:
    after = noun.nbor()
    if after.lower_ in ("'s", "'", "&") or (after.tag_ in ("NNP", "NNPS") and after.lower_ not in _ADVERBIAL):
        return True
    if after.lower_ in _TIME_OPENERS or after.lower_ in _ADVERBIAL:
        return False
    if noun.dep_ in ("compound", "nmod", "amod", "npadvmod") and noun.head.i > noun.i and noun.head.pos_ == "NOUN":
        return True
    # "many student loans", where the parser took the last noun for a verb
    return after.tag_ == "VBZ" and after.dep_ != "ROOT" and after.pos_ == "VERB" and is_plural(after)


def phrase_start(noun: Token) -> Token:
    """The first of the adjectives and nouns that lead up to a noun; a determiner would stand before it."""
    first = noun
    while first.i > 0 and noun.i - first.i < _LONGEST_PHRASE:
        before = first.nbor(-1)
        is_compound = before.dep_ == "compound" and before.head.i > before.i and (first is noun or first.pos_ != "ADJ")
        if not (is_modifier(before) or is_compound):
            break
        first = before
    return first


def with_article(phrase: str) -> str:
    return f"{indefinite_article(phrase.split()[0]) or 'a'} {phrase}"


def agreeing_verb(verb: Token, *, plural: bool) -> str | None:
    """The form that a finite verb takes once its subject has changed number; None if it stays as it is."""
    word = verb.lower_
    if word in _PLURAL_VERBS or word in _SINGULAR_VERBS:
        return (_PLURAL_VERBS if plural else _SINGULAR_VERBS).get(word)
    if verb.pos_ != "VERB" or verb.tag_ != ("VBZ" if plural else "VBP"):
        return None
    return verb.lemma_ if plural else form_of(verb.lemma_, "VBZ")


def renumber(noun: Token, form: str, reason: str, *, plural: bool) -> Edit:
    """The noun in its new number, and with it a verb that follows at once."""
    if noun.dep_ in ("nsubj", "nsubjpass") and noun.i + 1 < len(noun.doc):
        verb = noun.nbor()
        if noun.head in (verb, verb.head) and (agreed := agreeing_verb(verb, plural=plural)):
            return replace(noun.doc[noun.i : noun.i + 2], f"{form} {agreed}", f"{reason}，动词随之用 {agreed}")
    return replace(noun, form, reason)
