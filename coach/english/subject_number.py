"""Works out a subject's person and number, and so the verb form that it needs."""

from enum import Enum

from spacy.tokens import Span, Token

from coach.english import grammar as g
from coach.english.words import can_be, tag_at, word_set


class Person(Enum):
    FIRST = "I"
    SINGULAR = "he"
    PLURAL = "they"  # also "you"


PEOPLE = word_set(
    """mother father mom mum dad parent brother sister son daughter wife husband uncle aunt cousin niece nephew grandma
    grandpa grandmother grandfather grandparent friend boyfriend girlfriend roommate classmate colleague coworker boss
    manager teacher tutor professor student doctor neighbor neighbour landlord landlady child kid baby boy girl man
    woman guy people person dog cat puppy driver waiter customer client coach partner leader supervisor"""
)
_PRONOUNS = {"i": Person.FIRST}
_PRONOUNS |= dict.fromkeys(
    word_set("he she it this that one each news pandemic epidemic") | g.INDEFINITES, Person.SINGULAR
)
_PRONOUNS |= dict.fromkeys(
    word_set("you we they these those both many people police children men women"), Person.PLURAL
)
# Groups take a plural verb in British English; the rest have one form for both numbers, or are plural only in look.
_EITHER_NUMBER = word_set(
    """family team staff government class group company committee crew band audience public couple crowd club council
    army jury management board firm bank department generation population community majority minority youth party series
    species means sheep fish deer aircraft data media headquarters crossroads politics statistics economics physics
    mathematics maths ethics electronics graphics sports darts billiards measles diabetes works chinese japanese english
    british french rich poor young old elderly rest half percent number lot lots plenty none bunch pair variety range
    total kind sort type dozen handful third quarter part all some most any more other others following former latter
    first second last best worst yuan rmb shrimp salmon offspring personnel cattle folk minutes hours days weeks months
    years dollars miles kilometers kilometres meters metres pounds degrees thanks sales savings teams windows yours ours
    hers theirs mine me him us them faculty cast orchestra choir panel sick"""
)
_QUANTITIES = word_set("lot lots plenty some most all half rest")
_PLURAL_MARKS = word_set("these those many several few both all various most some other")
_SINGULAR_MARKS = word_set("a an this that every each one another")
_FORMS = {
    "be": {Person.FIRST: "am", Person.SINGULAR: "is", Person.PLURAL: "are"},
    "was": {Person.FIRST: "was", Person.SINGULAR: "was", Person.PLURAL: "were"},
}


def present(base: str, person: Person) -> str:
    if base == "be":
        return _FORMS["be"][person]
    return g.inflect(base, "VBZ") if person is Person.SINGULAR else base


def past(base: str, person: Person) -> str:
    return _FORMS["was"][person] if base == "be" else g.inflect(base, "VBD")


def likeliest(person: Person | None, head: Token) -> Person:
    """The given person, or else a guess from the head's tag, for writing a verb where either number would do."""
    return person or (Person.PLURAL if head.tag_ in ("NNS", "NNPS") else Person.SINGULAR)


def person_of(subject: Span, head: Token) -> Person | None:
    """The subject's person; None where both numbers are right, or the noun itself is at fault ("many student")."""
    rest = subject.doc[head.i + 1 : subject.end]
    if any(t.lower_ == "and" for t in rest):
        joins_people = rest[0].lower_ == "and" and is_somebody(head) and is_somebody(rest[-1])
        return Person.PLURAL if joins_people and (head.tag_ != "NN" or len(rest) > 2 or rest[-1].tag_ != "NN") else None
    word = head.lower_
    if word in _QUANTITIES and len(rest) > 1 and rest[0].lower_ == "of":
        counted = next((t for t in rest[1:] if t.tag_ in ("IN", "NNS") or t.lower_ in ("us", "them")), None)
        is_plural = counted is not None and (counted.lemma_ in PEOPLE or counted.lower_ in ("us", "them"))
        return Person.PLURAL if is_plural else None
    if word == "number" and subject[0].lower_ == "the":
        return Person.SINGULAR
    # "Pirates of the Caribbean" is one film.
    is_title = word != "i" and head.is_title and head.tag_ != "NNP" and any(t.is_title for t in subject[1:])
    if word in _EITHER_NUMBER or word.endswith("stics") or is_title:
        return None
    if word in _PRONOUNS:
        return _PRONOUNS[word]
    return _number_of_noun(head, subject.doc[subject.start : head.i])


def _number_of_noun(head: Token, modifiers: Span) -> Person | None:
    owners = [t.i for t in modifiers if t.tag_ == "POS"]
    own = modifiers.doc[owners[-1] + 1 : head.i] if owners else modifiers
    words = {t.lower_ for t in own}
    counted = any(t.like_num and t.lower_ not in ("one", "1") and t.tag_ == "CD" for t in own)
    if (head.tag_ == "NNS" and head.is_lower) or (head.tag_ == "NNS" and head.is_sent_start):
        if words & _SINGULAR_MARKS or counted or not can_be(head.lower_, "NOUN") or head.lower_.endswith("i"):
            return None
        return Person.PLURAL
    if head.tag_ in ("NN", "NNP") and not counted and not words & _PLURAL_MARKS:
        looks_plural = head.lower_.endswith("s") and not head.lower_.endswith(("ss", "us", "is"))
        is_apposition = head.tag_ == "NNP" and tag_at(head, -1) == "NNS"
        return None if looks_plural or is_apposition else Person.SINGULAR
    return None


def is_somebody(token: Token) -> bool:
    word = token.lower_
    return word in g.NOMINATIVES or word in ("you", "me") or token.lemma_.lower() in PEOPLE
