"""Finds a verb that lacks its third-person -s."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span, Token

from coach.english import grammar as g
from coach.english.chat_phrases import opens_remark
from coach.english.edits import Edit
from coach.english.nominals import NATIONALITIES, UNCOUNTABLE
from coach.english.predicates import Clause, Start, clauses, has_later_verb, opens_clause, opens_sentence
from coach.english.subject_number import PEOPLE, Person, present
from coach.english.words import can_be, tag_at, word_at, word_set
from coach.patterns.rule import rule
from coach.patterns.tenses.past_time import is_perfect

_HABITS = word_set("always usually often sometimes every everyday seldom rarely")
# After a name or "everyone" these are orders or blessings: "Tom come here", "God bless you".
_ORDERS = word_set(
    """come go look wait stop help listen call get take give tell let be have do bless forbid save damn stay sit stand
    please calm keep say shut move check try remember follow send bring put make hold watch leave turn open close thank
    meet see grab relax pay raise enjoy hurry run pick show answer gather hang"""
)
_MASS_NOUNS = word_set(
    "time life money water coffee tea music exercise work weather food practice rain math history technology"
)
_PASTIMES = word_set("reading watching playing doing taking eating making")
_GOOD_WISHES = word_set("fun seat look good great nice safe lovely")
_CHAT_WORDS = word_set("ill id wanna gonna gotta lets lemme gimme pls plz lol haha dont cant siri alexa")
_NATIONS = frozenset(country.lower() for country in NATIONALITIES) | {"england"}
_INSTITUTIONS = word_set("school hotel shop airline hospital university uni office agency restaurant gym")


@rule(
    "third-person-s",
    wrong={
        "He go to work by bus every day.": "He goes to work by bus every day.",
        "she don't eat lamb": "she doesn't eat lamb",
        "My sister never answer her phone.": "My sister never answers her phone.",
        "My neighbour's dog always bark at night.": "My neighbour's dog always barks at night.",
        "My sister's husband work in a bank.": "My sister's husband works in a bank.",
        "The soup taste amazing.": "The soup tastes amazing.",
        "Everyone in my office have a laptop.": "Everyone in my office has a laptop.",
        "He read the news every morning.": "He reads the news every morning.",
        "The pandemic have changed my life.": "The pandemic has changed my life.",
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
        "My sister's gone back to work.",
        "My friend's dog walk.",
        "The bus stop near my home.",
        "Dad guess what",
        "Someone explain this to me",
        "Kevin feel free to join",
        "The hotel have emailed me.",
        "England need to win.",
        "the place downstairs does buy one get one free",
        "morning all anyone know why it keeps dropping",
        "Well, he sort of was.",
        "Ya know, it is fine.",
        "So then he like, left.",
        "The partners each bring something different.",
        "No student need worry.",
        "He need only ask.",
        "He dialled it and listened to it ring.",
        "Of course the head start made all the difference.",
        "mum do you want some tea?",
        "it will be worth it cause i will learn a lot",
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
    word = g.spelled(verb)
    if clause.person is not Person.SINGULAR or not g.is_base(word) or word in g.MODALS | {"be", "please", "better"}:
        return False
    if not clause.is_tensed or clause.may_be_subjunctive or _is_modal_need(clause):
        return False
    # "Anyone want pizza?" and "that make sense?" have dropped a "does".
    asks_anyone = head.lower_ in ("anyone", "anybody") and clause.opener not in ("if", "when", "think", "unless")
    if asks_anyone or (opens_clause(clause.subject[0]) and g.is_asked(verb)):
        return word == "do"
    habitual = any(t.lower_ in _HABITS for t in (verb.nbor(-1), *g.words_after(verb, 8)))
    if g.has_form(word, "VBD") or word in g.UNCHANGING:
        is_current = habitual or (word in ("cost", "hurt") and g.any_of(g.words_after(verb, 5), ("now",)))
        return word in g.UNCHANGING and is_current and not _tells_of_past(verb) and clause.has_pronoun
    if clause.has_pronoun:
        return True
    if _is_addressed(clause) or _is_team(clause) or word_at(verb, 1) == "and" or _may_be_no_predicate(clause):
        return False
    return _is_surely_subject(clause, habitual)


def _may_be_no_predicate(clause: Clause) -> bool:
    """As in "the bus stop is near", or a verb that only describes the noun."""
    verb, head, word = clause.verb, clause.head, g.spelled(clause.verb)
    is_noun = can_be(word, "NOUN") and "VBZ" in (tag_at(verb, 1), tag_at(verb, 2)) and tag_at(verb, 1) != "PRP"
    is_noun |= head.lower_ in ("this", "that") and clause.start is Start.LIKELY and can_be(word, "NOUN")
    describes = verb.dep_ in ("acl", "relcl", "amod", "compound") and has_later_verb(verb)
    return (is_noun and word not in g.AUXILIARIES) or word_at(verb, -1) == "you" or describes


def _is_surely_subject(clause: Clause, habitual: bool) -> bool:
    """Rather than someone who is given an order: "Tom come here"."""
    verb, head, word = clause.verb, clause.head, g.spelled(clause.verb)
    if clause.subject[0].tag_ in ("DT", "PRP$") and head.lower_ not in g.INDEFINITES:
        return True
    if word == "have" and head.tag_ == "NNP" and tag_at(verb, 1) in ("VBN", "VBD"):
        return False  # firms and teams, in British English
    may_be_order = (
        word in _ORDERS and not habitual and (word != "have" or g.any_of(g.words_after(verb, 3), _GOOD_WISHES))
    )
    if is_mass(head) and clause.start is Start.SURE:
        return word not in ("please", "first", "back")
    if _is_name(head) or head.lower_ in g.INDEFINITES:
        return not may_be_order or head.lower_.endswith("thing") or g.is_negated(verb)
    return any(t.tag_ == "POS" for t in clause.subject) or head.lower_ in ("one", "each")


def _is_modal_need(clause: Clause) -> bool:
    """As in "he need not go", "he need only ask" and "no one need worry"."""
    verb = clause.verb
    is_denied = clause.subject[0].lower_ in ("no", "nobody") and word_at(verb, 1) in ("worry", "know", "fear", "be")
    is_limited = word_at(verb, 1) in ("only", "hardly", "never") and tag_at(verb, 2) == "VB"
    return verb.lower_ in ("need", "dare") and (g.is_negated(verb) or is_denied or is_limited)


def _is_addressed(clause: Clause) -> bool:
    """As in "Dad guess what" and "someone explain this to me"."""
    verb, head = clause.verb, clause.head.lower_
    if len(clause.subject) > 1:
        return False
    asks = head in ("someone", "somebody") and g.any_of(g.words_after(verb, 5), ("me", "us", "please", "pls", "this"))
    return opens_remark(verb) or (asks and verb.lower_ not in ("know", "like", "love", "want", "need", "have"))


def _is_team(clause: Clause) -> bool:
    """British English gives firms and teams a plural verb: "the hotel have emailed", "England need to win"."""
    verb, head = clause.verb, clause.head
    if head.lower_ in _INSTITUTIONS:
        return verb.lower_ == "have" and is_perfect(verb)
    if head.ent_type_ == "GPE" or head.lower_ in _NATIONS:
        return verb.lower_ in ("play", "win", "lose", "score") or g.any_of(g.words_after(verb, 3), ("win", "score"))
    return head.ent_type_ == "ORG" and head.tag_ == "NNP" and not g.any_of(g.words_after(verb, 3), ("my", "me"))


def _is_name(token: Token) -> bool:
    """The parser takes any odd word for a name."""
    word = token.lower_
    if not token.is_title or word in _CHAT_WORDS or can_be(word, "VERB") or can_be(word, "ADV"):
        return False
    return token.tag_ == "NNP" or not can_be(word, "NOUN")


def is_mass(noun: Token) -> bool:
    word = noun.lower_
    return noun.tag_ == "NN" and (word in UNCOUNTABLE or word in _MASS_NOUNS or word.endswith("ing"))


def _tells_of_past(verb: Token) -> bool:
    return any(t.tag_ == "VBD" and t != verb for t in verb.doc[max(verb.i - 25, 0) : verb.i + 25])


def add_s(subject: Span, verb: Token) -> Edit:
    fix = present(g.spelled(verb), Person.SINGULAR)
    reason = f"主语 {named(subject)} 是第三人称单数，{g.shown(verb)} 要改成 {g.in_place_of(verb, fix)}"
    return g.replace_verb(verb, fix, reason)


def named(subject: Span) -> str:
    keeps_capital = subject[0].text == "I" or subject[0].pos_ == "PROPN"
    return subject.text if keeps_capital else subject.text[0].lower() + subject.text[1:]


@rule(
    "third-person-s",
    wrong={
        "She gets up at six and go to the gym.": "She gets up at six and goes to the gym.",
        "Who want coffee?": "Who wants coffee?",
        "Playing the piano make me happy.": "Playing the piano makes me happy.",
        "Reading books make me calm.": "Reading books makes me calm.",
    },
    right=[
        "She wants to get up and go to the gym.",
        "It's late and go to bed is all I want to do.",
        "Running shoes make me faster.",
        "Calling this method should ensure that it closes.",
        "Reading glasses help me.",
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
        if token.lower_ in _PASTIMES and tag_at(token, 1) == "NNS" and opens_sentence(token):
            if (
                word_at(token, 2) in ("make", "help")
                and word_at(token, 3) in ("me", "us")
                and word_at(token, 1) != "glasses"
            ):
                yield add_s(doc[token.i : token.i + 2], token.nbor(2))
        elif token.dep_ == "csubj" and token.tag_ == "VBG" and token.is_sent_start and tag_at(token, 1) != "NNS":
            verb = token.head
            plain = verb.i > token.i and not any(t.tag_ in ("CC", "NNS", ",") for t in doc[token.i : verb.i])
            plain &= not any(t.dep_ in ("aux", "auxpass") for t in verb.lefts)
            if plain and is_present_base(verb) and word_at(verb, -1) not in g.NOMINATIVES | {"to", "you"}:
                yield add_s(doc[token.i : verb.i], verb)
        elif token.lower_ == "who" and opens_sentence(token) and word_at(token, 1) in ("want", "know", "like", "need"):
            yield add_s(doc[token.i : token.i + 1], token.nbor())


def second_verb(first: Token) -> Token | None:
    """The verb that "and" or "but" joins to this one, where no verb between them could be its partner instead."""
    if (
        g.base_of(first.lower_) in ("watch", "see", "hear", "let", "make", "help")
        and word_at(first, 1) in g.OBJECT_PRONOUNS
        and g.is_base(word_at(first, 2))
    ):
        return None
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
        if g.is_bare_verb(token) and tag_at(token, -1) not in ("DT", "PRP$", "JJ"):
            return None
    return None


def is_present_base(verb: Token) -> bool:
    word = verb.lower_
    return g.is_bare_verb(verb) and word not in g.MODALS | g.UNCHANGING | {"be"} and not g.has_form(word, "VBD")
