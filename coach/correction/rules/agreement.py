"""A verb that does not agree with its subject."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span, Token

from coach.correction.rules import grammar as g
from coach.correction.rules.base import Edit, replace, rule
from coach.correction.rules.grammar import word_at, word_set
from coach.correction.rules.nominals import COUNTABLE, UNCOUNTABLE, plural_of
from coach.correction.rules.predicates import (
    Clause,
    Start,
    clauses,
    has_later_verb,
    opens_clause,
    opens_sentence,
)
from coach.correction.rules.subject_number import PEOPLE, Person, past, present
from domain.findings import Category

_HABITS = word_set("always usually often sometimes every everyday seldom rarely")
# After a name or "everyone" these are orders or blessings: "Tom come here", "God bless you".
_ORDERS = word_set(
    """come go look wait stop help listen call get take give tell let be have do bless forbid save damn stay sit stand
    please calm keep say shut move check try remember follow send bring put make hold watch leave turn open close thank
    meet see grab relax pay raise enjoy hurry run pick show answer"""
)
_MASS_NOUNS = word_set(
    "time life money water coffee tea music exercise work weather food practice rain math history technology"
)
_GOOD_WISHES = word_set("fun seat look good great nice safe lovely")
_CHAT_WORDS = word_set("ill id wanna gonna gotta lets lemme gimme pls plz lol haha dont cant siri alexa")
_ONE_ONLY = word_set("a an this that every each one")
_ONE_EACH = word_set("mother father mom mum dad wife husband boyfriend girlfriend boss hometown name")
_UNREAL = word_set("if wish wished wishes though suppose only rather imagine unless")


@rule(
    "third-person-s",
    Category.GRAMMAR,
    wrong={
        "He go to work by bus every day.": "He goes to work by bus every day.",
        "she don't eat lamb": "she doesn't eat lamb",
        "My sister never answer her phone.": "My sister never answers her phone.",
        "The soup taste amazing.": "The soup tastes amazing.",
        "Everyone in my office have a laptop.": "Everyone in my office has a laptop.",
        "He read the news every morning.": "He reads the news every morning.",
    },
    right=[
        "Let him drive.",
        "I'd recognize that laugh anywhere.",
        "Does he like it?",
        "I suggest that he see a doctor.",
        "He put it on the table.",
        "My family love hotpot.",
        "Somebody call a doctor!",
        "Tom and she work together.",
        "I watched my son play football.",
        "The bus stop near my home.",
    ],
)
def third_person_s(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        verb = clause.verb
        if lacks_s(clause):
            yield add_s(clause.subject, verb)


def lacks_s(clause: Clause) -> bool:
    """Whether a singular subject has a bare verb, which is wrong in any tense."""
    verb, head = clause.verb, clause.head
    if clause.person is not Person.SINGULAR:
        return False
    word = g.spelled(verb)
    if not g.is_base(word) or word in g.MODALS or word in ("be", "please", "better") or not clause.is_tensed:
        return False
    if clause.may_be_subjunctive or (word in ("need", "dare") and g.is_negated(verb)):
        return False
    # "Anyone want pizza?" and "that make sense?" have dropped a "does".
    if opens_clause(clause.subject[0]) and (g.is_asked(verb) or head.lower_ in ("anyone", "anybody")):
        return word == "do"
    habitual = any(t.lower_ in _HABITS for t in (verb.nbor(-1), *g.words_after(verb, 8)))
    if g.has_form(word, "VBD") or word in g.UNCHANGING:
        is_current = habitual or (word in ("cost", "hurt") and g.any_of(g.words_after(verb, 5), ("now",)))
        return word in g.UNCHANGING and is_current and not _tells_of_past(verb) and clause.has_pronoun
    if clause.has_pronoun:
        return True
    is_noun = g.can_be(word, "NOUN") and "VBZ" in (g.tag_at(verb, 1), g.tag_at(verb, 2)) and g.tag_at(verb, 1) != "PRP"
    is_noun |= head.lower_ in ("this", "that") and clause.start is Start.LIKELY and g.can_be(word, "NOUN")
    if (is_noun and word not in g.AUXILIARIES) or word_at(verb, -1) == "you":
        return False
    if verb.dep_ in ("acl", "relcl", "amod", "compound") and has_later_verb(verb):
        return False
    if clause.subject[0].tag_ in ("DT", "PRP$") and head.lower_ not in g.INDEFINITES:
        return True
    if word == "have" and head.tag_ == "NNP" and g.tag_at(verb, 1) in ("VBN", "VBD"):
        return False  # firms and teams, in British English
    may_be_order = (
        word in _ORDERS and not habitual and (word != "have" or g.any_of(g.words_after(verb, 3), _GOOD_WISHES))
    )
    if _is_mass(head) and clause.start is Start.SURE:
        return word not in ("please", "first", "back")
    if _is_name(head) or head.lower_ in g.INDEFINITES:
        return not may_be_order or head.lower_.endswith("thing") or g.is_negated(verb)
    return any(t.tag_ == "POS" for t in clause.subject) or head.lower_ in ("one", "each")


def _is_name(token: Token) -> bool:
    """The parser takes any odd word for a name."""
    word = token.lower_
    if not token.is_title or word in _CHAT_WORDS or g.can_be(word, "VERB") or g.can_be(word, "ADV"):
        return False
    return token.tag_ == "NNP" or not g.can_be(word, "NOUN")


def _is_mass(noun: Token) -> bool:
    word = noun.lower_
    return noun.tag_ == "NN" and (word in UNCOUNTABLE or word in _MASS_NOUNS or word.endswith("ing"))


def _tells_of_past(verb: Token) -> bool:
    return any(t.tag_ == "VBD" and t != verb for t in verb.doc[max(verb.i - 25, 0) : verb.i + 25])


def add_s(subject: Span, verb: Token) -> Edit:
    fix = present(g.spelled(verb), Person.SINGULAR)
    reason = f"主语 {_named(subject)} 是第三人称单数，{g.shown(verb)} 要改成 {g.in_place_of(verb, fix)}"
    return g.replace_verb(verb, fix, reason)


def _named(subject: Span) -> str:
    keeps_capital = subject[0].text == "I" or subject[0].pos_ == "PROPN"
    return subject.text if keeps_capital else subject.text[0].lower() + subject.text[1:]


@rule(
    "third-person-s",
    Category.GRAMMAR,
    wrong={
        "She gets up at six and go to the gym.": "She gets up at six and goes to the gym.",
        "Who want coffee?": "Who wants coffee?",
        "Playing the piano make me happy.": "Playing the piano makes me happy.",
    },
    right=[
        "She wants to get up and go to the gym.",
        "It's late and go to bed is all I want to do.",
        "Running shoes make me faster.",
    ],
)
def third_person_s_at_a_distance(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        first = clause.verb
        if clause.person is Person.SINGULAR and first.tag_ == "VBZ" and g.spelled(first) not in ("is", "does"):
            second = second_verb(first)
            if second is not None and is_present_base(second) and clause.head.lemma_.lower() in PEOPLE | {"he", "she"}:
                yield add_s(clause.subject, second)
    for token in doc:
        if token.dep_ == "csubj" and token.tag_ == "VBG" and token.is_sent_start and g.tag_at(token, 1) != "NNS":
            verb = token.head
            plain = verb.i > token.i and not any(t.tag_ in ("CC", "NNS", ",") for t in doc[token.i : verb.i])
            if plain and is_present_base(verb) and word_at(verb, -1) not in g.NOMINATIVES | {"to", "you"}:
                yield add_s(doc[token.i : verb.i], verb)
        elif token.lower_ == "who" and opens_sentence(token) and word_at(token, 1) in ("want", "know", "like", "need"):
            yield add_s(doc[token.i : token.i + 1], token.nbor())


def second_verb(first: Token) -> Token | None:
    """The verb that "and" or "but" joins to this one, where no verb between them could be its partner instead."""
    for token in g.words_after(first, 12):
        if token.lower_ in ("and", "but"):
            second = next((t for t in g.words_after(token, 3) if t.lower_ not in g.MID_ADVERBS | {"then"}), None)
            if second is None or not g.is_bare_verb(second) or has_later_verb(second):
                return None
            return second if second.pos_ == "VERB" or g.has_object(second) or g.only_verb(second.lower_) else None
        if token.tag_ == "VBG" and token.i == first.i + 1 and g.base_of(first.lower_) == "go":
            continue
        if token.pos_ in ("VERB", "AUX", "SCONJ") or token.lower_ in g.WH_WORDS:
            return None
        if g.is_bare_verb(token) and g.tag_at(token, -1) not in ("DT", "PRP$", "JJ"):
            return None
    return None


def is_present_base(verb: Token) -> bool:
    word = verb.lower_
    return g.is_bare_verb(verb) and word not in g.MODALS | g.UNCHANGING | {"be"} and not g.has_form(word, "VBD")


@rule(
    "subject-verb-agreement",
    Category.GRAMMAR,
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
    if fix == "was" and any(t.lower_ in _UNREAL for t in g.words_before(first, 4)):
        return True
    if word_at(first, -2) in ("all", "everything") or (verb.tag_ == "NNS" and not g.mostly_verb(verb.lower_)):
        return True
    if clause.head.lower_ in g.NOMINATIVES and clause.has_pronoun:
        after_and = clause.opener in ("and", "or") and clause.person is not Person.PLURAL
        return (after_and and g.tag_at(first, -2).startswith(("NN", "PRP"))) or g.tag_at(first, -1) in (
            "NNP",
            "NN",
            "DT",
        )
    if clause.start is Start.LIKELY and not (clause.opener == "and" and first.lower_ == "everything"):
        in_longer_subject = any(t.tag_ in ("VBG", "CC", "WP", "TO") for t in g.words_before(first, 8))
        in_longer_subject |= g.any_of(clause.subject, ("and",))
        if in_longer_subject or clause.opener == "," or g.tag_at(first, -1).startswith(("IN", "NN")):
            return True
    if clause.person is Person.PLURAL:
        opens_with_verb = first != clause.head and (first.lower_.endswith("ing") or g.is_bare_verb(first))
        opens_with_verb |= first != clause.head and first.tag_ != "JJ" and g.is_base(first.lower_)
        # "Friends is the best show" and "noodles sounds good" speak of one thing.
        following = g.next_word(verb)
        names_one = following is not None and following.lower_ in ("a", "an", "the", "my") and fix in g.FINITE_BE
        is_one_thing = first == clause.head and first.tag_ == "NNS" and (names_one or fix == "sound")
        # In "while the ship sinks always gets me", the plural is a verb.
        hides_verb = g.tag_at(clause.head, -1) == "NN" and g.has_form(clause.head.lower_, "VBZ")
        return opens_with_verb or is_one_thing or (hides_verb and not opens_sentence(first)) or first.lower_ == "more"
    bare_noun = first.tag_ not in ("DT", "PRP$", "PRP") and clause.head.lower_ not in g.INDEFINITES | {"one"}
    return (bare_noun and not (_is_mass(first) and len(clause.subject) == 1 and opens_sentence(first))) or (
        first.lower_ in ("this", "that") and len(clause.subject) == 1
    )


def agree(subject: Span, verb: Token, fix: str) -> Edit:
    return g.replace_verb(verb, fix, f"主语是 {_named(subject)}，{g.shown(verb)} 要改成 {g.in_place_of(verb, fix)}")
