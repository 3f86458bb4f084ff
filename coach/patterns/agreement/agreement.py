"""Finds a verb that does not agree with its subject."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span, Token

from coach.english import grammar as g
from coach.english.edits import Edit, replace
from coach.english.nominals import COUNTABLE, plural_of
from coach.english.predicates import Clause, Start, clauses, opens_sentence
from coach.english.subject_number import PEOPLE, Person, past, present
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.agreement.third_person import is_mass, named
from coach.patterns.rule import rule

_ONE_ONLY = word_set("a an this that every each one")
_ONE_EACH = word_set("mother father mom mum dad wife husband boyfriend girlfriend boss hometown name")
_WORKS = word_set("film movie show series book novel game song album band drama comedy cartoon anime")


@rule(
    "subject-verb-agreement",
    wrong={
        "My parents wants me to be a doctor.": "My parents want me to be a doctor.",
        "The people in this town is so friendly.": "The people in this town are so friendly.",
        "They was late again.": "They were late again.",
        "Everything are different here.": "Everything is different here.",
        "I has two cats.": "I have two cats.",
        "My neighbour are noisy.": "My neighbours are noisy.",
        "I like it here and everything are cheap.": "I like it here and everything is cheap.",
        "My brother and I likes tennis.": "My brother and I like tennis.",
    },
    right=[
        "If I were you, I would go.",
        "Ten dollars is too much.",
        "Reading books is fun.",
        "The news is good.",
        "Fish and chips is my favourite.",
        "One of my friends is a pilot.",
        "Talking to you is fun.",
        "I like dogs and my sister likes cats.",
        "I think tea and coffee are both fine.",
        "Weekends is when I relax.",
        "No emails means no problems.",
        "If my dad were alive and he were here, he would laugh.",
        "stranger things is a great show",
        "charlie's angels is one of the worst films i know",
        "The sick were always cared for.",
        "its spanish for youre welcome",
        "I, of course, I work at a bank and I'm a little tired.",
    ],
)
def subject_and_verb(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        verb, head, person = clause.verb, clause.head, clause.person
        if person is None or not (fix := agreeing(verb, person)) or not clause.is_tensed or _may_differ(clause, fix):
            continue
        if plural := _plural_meant(clause):
            yield replace(head, plural, f"后面用了 {g.shown(verb)}，{head.lower_} 要用复数 {plural}")
        else:
            yield agree(clause.subject, verb, fix)


def _plural_meant(clause: Clause) -> str | None:
    """Mandarin has no plural ending, so in "my parent are" the fault is more likely the noun's."""
    head = clause.head
    is_one = g.any_of(clause.subject, _ONE_ONLY) or word_at(clause.verb, 1) in ("a", "an")
    if clause.verb.lower_ not in ("are", "were") or is_one or clause.subject[-1] != head:
        return None
    return (
        plural_of(head.lower_)
        if (head.lower_ in COUNTABLE or head.lower_ in PEOPLE) and head.lower_ not in _ONE_EACH
        else None
    )


def agreeing(verb: Token, person: Person) -> str | None:
    """The form that this person needs, if the verb has another. A missing -s is not looked for here."""
    word = g.spelled(verb)
    if word in g.FINITE_BE:
        fix = past("be", person) if word in ("was", "were") else present("be", person)
    else:
        fix = present(g.base_of(word), person) if g.has_form(word, "VBZ") and word not in g.MODALS else word
    return None if fix == word else fix


def _may_differ(clause: Clause, fix: str) -> bool:
    first, verb = clause.subject[0], clause.verb
    if fix == "was" and g.is_supposed(first):
        return True
    if word_at(first, -2) in ("all", "everything") or (verb.tag_ == "NNS" and not g.mostly_verb(verb.lower_)):
        return True
    if clause.head.lower_ in g.NOMINATIVES and clause.has_pronoun:
        after_and = clause.opener in ("and", "or") and clause.person is not Person.PLURAL
        return (after_and and tag_at(first, -2).startswith(("NN", "PRP"))) or tag_at(first, -1) in (
            "NNP",
            "NN",
            "DT",
        )
    if clause.start is Start.LIKELY and not (clause.opener == "and" and first.lower_ == "everything"):
        in_longer_subject = any(t.tag_ in ("VBG", "CC", "WP", "TO") for t in g.words_before(first, 8))
        in_longer_subject |= g.any_of(clause.subject, ("and",))
        if in_longer_subject or clause.opener == "," or tag_at(first, -1).startswith(("IN", "NN")):
            return True
    if clause.person is Person.PLURAL:
        opens_with_verb = first != clause.head and (first.lower_.endswith("ing") or g.is_bare_verb(first))
        opens_with_verb |= first != clause.head and first.tag_ != "JJ" and g.is_base(first.lower_)
        # "Friends is the best show" and "noodles sounds good" speak of one thing.
        following = g.next_word(verb)
        names_one = following is not None and following.lower_ in ("a", "an", "the", "my") and fix in g.FINITE_BE
        names_one |= following is not None and following.lower_ in (*g.WH_WORDS, "fine")
        is_bare = first == clause.head or first.lower_ == "no"
        is_one_thing = is_bare and clause.head.tag_ == "NNS" and (names_one or fix in ("sound", "mean"))
        # In "while the ship sinks always gets me", the plural is a verb.
        hides_verb = tag_at(clause.head, -1) == "NN" and g.has_form(clause.head.lower_, "VBZ")
        is_one_thing |= _is_title(clause)
        return opens_with_verb or is_one_thing or (hides_verb and not opens_sentence(first)) or first.lower_ == "more"
    bare_noun = first.tag_ not in ("DT", "PRP$", "PRP") and clause.head.lower_ not in g.INDEFINITES | {"one"}
    return (bare_noun and not (is_mass(first) and len(clause.subject) == 1 and opens_sentence(first))) or (
        first.lower_ in ("this", "that") and len(clause.subject) == 1
    )


def _is_title(clause: Clause) -> bool:
    """Chat types titles in lower case: "stranger things is a great show"."""
    verb = clause.verb
    if (
        clause.subject[0].tag_ == "PRP$"
        or clause.subject[0].lower_ in ("these", "those")
        or clause.head.lemma_ in _WORKS
    ):
        return False
    is_one = word_at(verb, 1) in ("a", "an", "the", "my", "one", "such")
    return is_one and any(t.lemma_ in _WORKS for t in g.words_after(verb, 6))


def agree(subject: Span, verb: Token, fix: str) -> Edit:
    return g.replace_verb(verb, fix, f"主语是 {named(subject)}，{g.shown(verb)} 要改成 {g.in_place_of(verb, fix)}")
