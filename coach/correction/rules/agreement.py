"""A verb that does not agree with its subject."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span, Token

from coach.correction.rules import grammar as g
from coach.correction.rules.base import Edit, replace, rule
from coach.correction.rules.grammar import word_at, word_set
from coach.correction.rules.predicates import (
    Clause,
    Question,
    Start,
    clauses,
    has_later_verb,
    noun_phrase_at,
    questions,
)
from coach.correction.rules.subject_number import PEOPLE, Person, past, person_of, present
from domain.findings import Category

_HABITS = word_set("always usually often sometimes every everyday seldom rarely")
# After a name or "everyone" these are orders or blessings: "Tom come here", "God bless you".
_ORDERS = word_set(
    """come go look wait stop help listen call get take give tell let be have do bless forbid save damn stay sit stand
    please calm keep say shut move check try remember follow send bring put make hold watch leave turn open close thank
    meet see grab relax pay raise enjoy hurry run pick show answer"""
)
_MASS_NOUNS = word_set(
    "time life money water coffee tea music exercise work weather food smoking swimming reading running practice rain"
)
_USUALLY_PLURAL = word_set(
    "parent grandparent shoe sock eye leg hand ear noodle dumpling vegetable classmate colleague student price thing"
)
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
        if clause.person is Person.SINGULAR and _lacks_s(clause):
            yield _add_s(clause.subject, verb)


def _lacks_s(clause: Clause) -> bool:
    verb, head = clause.verb, clause.head
    word = g.spelled(verb)
    if not g.is_base(word) or word in g.MODALS or word in ("be", "please", "better") or not clause.is_tensed:
        return False
    if clause.may_be_subjunctive or (word in ("need", "dare") and g.is_negated(verb)):
        return False
    habitual = any(t.lower_ in _HABITS for t in (verb.nbor(-1), *g.words_after(verb, 8)))
    if g.has_form(word, "VBD") or word in g.UNCHANGING:
        return word in g.UNCHANGING and habitual and not _tells_of_past(verb) and clause.has_pronoun
    if clause.has_pronoun:
        return True
    if verb.dep_ in ("acl", "relcl", "amod", "compound") and has_later_verb(verb):
        return False
    if clause.subject[0].tag_ in ("DT", "PRP$") and head.lower_ not in g.INDEFINITES:
        return True
    may_be_order = word in _ORDERS and not habitual and not (word == "have" and word_at(verb, 1) != "fun")
    if head.lower_ in ("ill", "id", "wanna", "gonna", "gotta", "lets") or (head.tag_ == "NNP" and not _is_name(head)):
        return False
    if head.tag_ == "NNP" or head.lower_ in g.INDEFINITES:
        return not may_be_order or head.lower_.endswith("thing") or g.is_negated(verb)
    return head.lower_ in _MASS_NOUNS or any(t.tag_ == "POS" for t in clause.subject) or head.lower_ in ("one", "each")


def _is_name(token: Token) -> bool:
    """The parser takes any odd word for a name."""
    return token.is_title and not g.can_be(token.lower_, "VERB") and not g.can_be(token.lower_, "ADV")


def _tells_of_past(verb: Token) -> bool:
    return any(t.tag_ == "VBD" and t != verb for t in verb.doc[max(verb.i - 25, 0) : verb.i + 25])


def _add_s(subject: Span, verb: Token) -> Edit:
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
        "I have a friend who live in Canada.": "I have a friend who lives in Canada.",
        "Playing the piano make me happy.": "Playing the piano makes me happy.",
    },
    right=[
        "She wants to get up and go to the gym.",
        "He is one of the friends who live in Canada.",
        "It's late and go to bed is all I want to do.",
        "Running shoes make me faster.",
    ],
)
def third_person_s_at_a_distance(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        first = clause.verb
        if clause.person is Person.SINGULAR and first.tag_ == "VBZ" and g.spelled(first) not in ("is", "does"):
            second = second_verb(first)
            if second is not None and _is_present_base(second) and clause.head.lemma_.lower() in PEOPLE | {"he", "she"}:
                yield _add_s(clause.subject, second)
    for token in doc:
        if token.lower_ == "who" and g.tag_at(token, -1) == "NN" and word_at(token, -1) in PEOPLE - {"people"}:
            verb, nearby = g.next_word(token), {t.lower_ for t in g.words_before(token, 6)}
            alone = bool(nearby & {"a", "an"}) and not nearby & {"and", "of", "with", "few", "many"}
            if alone and verb is not None and _is_present_base(verb):
                yield _add_s(doc[token.i - 1 : token.i], verb)
        elif token.dep_ == "csubj" and token.tag_ == "VBG" and token.is_sent_start and g.tag_at(token, 1) != "NNS":
            verb = token.head
            plain = not any(t.tag_ in ("CC", "NNS", ",") for t in doc[token.i : verb.i]) and verb.i > token.i
            if (
                plain
                and verb.tag_ in ("VB", "VBP")
                and _is_present_base(verb)
                and g.word_at(verb, -1) not in g.NOMINATIVES
            ):
                yield _add_s(doc[token.i : verb.i], verb)


def second_verb(first: Token) -> Token | None:
    """The verb that "and" or "but" joins to this one, where no verb between them could be its partner instead."""
    for token in g.words_after(first, 12):
        if token.lower_ in ("and", "but"):
            second = next((t for t in g.words_after(token, 3) if t.lower_ not in g.MID_ADVERBS | {"then"}), None)
            if second is None or not g.is_bare_verb(second) or has_later_verb(second):
                return None
            return second if second.pos_ == "VERB" or g.has_object(second) or g.only_verb(second.lower_) else None
        if token.pos_ in ("VERB", "AUX", "SCONJ") or token.lower_ in g.WH_WORDS:
            return None
        if g.is_bare_verb(token) and g.tag_at(token, -1) not in ("DT", "PRP$", "JJ"):
            return None
    return None


def _is_present_base(verb: Token) -> bool:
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
        "My parent are both teachers.": "My parents are both teachers.",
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
        "I think tea and coffee are both fine.",
    ],
)
def subject_and_verb(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        verb, person = clause.verb, clause.person
        if person is None or not clause.is_tensed or not (fix := _agreeing(verb, person)) or _may_differ(clause, fix):
            continue
        head = clause.head
        is_one = any(t.lower_ in ("a", "an", "this", "that", "every", "each", "one") for t in clause.subject)
        if head.lower_ in _USUALLY_PLURAL and clause.subject[-1] == head and not is_one:
            yield replace(head, f"{head.text}s", f"后面用了 {g.shown(verb)}，{head.lower_} 要用复数 {head.lower_}s")
            continue
        yield _agree(clause.subject, verb, fix)


def _agreeing(verb: Token, person: Person) -> str | None:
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
    if clause.head.lower_ in g.NOMINATIVES and clause.has_pronoun:
        after_and = clause.opener in ("and", "or") and clause.person is not Person.PLURAL
        return (after_and and g.tag_at(first, -2).startswith(("NN", "PRP"))) or g.tag_at(first, -1) in (
            "NNP",
            "NN",
            "DT",
        )
    if clause.start is Start.LIKELY:
        in_longer_subject = any(t.tag_ in ("VBG", "CC", "WP", "TO") for t in g.words_before(first, 8))
        if in_longer_subject or clause.opener == "," or g.tag_at(first, -1).startswith(("IN", "NN")):
            return True
    if clause.person is Person.PLURAL:
        opens_with_verb = first != clause.head and (first.lower_.endswith("ing") or g.is_bare_verb(first))
        opens_with_verb |= first != clause.head and first.tag_ != "JJ" and g.is_base(first.lower_)
        names_one_thing = fix in g.FINITE_BE and first == clause.head and word_at(verb, 1) in ("a", "an", "the", "my")
        return opens_with_verb or (names_one_thing and first.tag_ == "NNS") or word_at(first, 0) in ("too", "more")
    bare_noun = first.tag_ not in ("DT", "PRP$", "PRP") and clause.head.lower_ not in g.INDEFINITES | {"one"}
    return bare_noun or (first.lower_ in ("this", "that") and len(clause.subject) == 1)


def _agree(subject: Span, verb: Token, fix: str) -> Edit:
    return g.replace_verb(verb, fix, f"主语是 {_named(subject)}，{g.shown(verb)} 要改成 {g.in_place_of(verb, fix)}")


@rule(
    "subject-verb-agreement",
    Category.GRAMMAR,
    wrong={
        "Do your sister like spicy food?": "Does your sister like spicy food?",
        "Where does they live?": "Where do they live?",
        "Is you ready?": "Are you ready?",
        "Have she finished?": "Has she finished?",
    },
    right=[
        "Do she and Tom know?",
        "Do your homework now.",
        "Do it again, will you?",
        "Have a nice day!",
        "Aren't I lucky?",
        "Were he here, he would help.",
        "Are the kitchen and the bathroom clean?",
    ],
)
def auxiliary_and_subject(doc: Doc) -> Iterator[Edit]:
    for question in questions(doc):
        auxiliary, person = question.auxiliary, question.person
        word = g.spelled(auxiliary)
        if person is None or word in g.MODALS or word_at(question.subject[-1], 1) in ("and", "or", ","):
            continue
        lacks_s = person is Person.SINGULAR and word in ("do", "have")
        fix = present(word, person) if lacks_s else _agreeing(auxiliary, person)
        if fix and _is_asked(question) and not (fix == "am" and g.is_negated(auxiliary)):
            yield _agree(question.subject, auxiliary, fix)


def _is_asked(question: Question) -> bool:
    auxiliary, verb = question.auxiliary, question.verb
    word, asked = g.spelled(auxiliary), g.closing_mark(auxiliary) == "?"
    if question.head.lower_ in g.NOMINATIVES:
        return asked or word != "were"
    if word in g.FINITE_BE:
        if question.head.lower_ in ("you", "it"):
            return asked and word_at(auxiliary, -1) not in g.WH_WORDS - {"where", "how", "why"}
        follows_wh = word_at(auxiliary, -1) in g.WH_WORDS
        adjective_next = (
            verb is not None and verb.tag_ == "JJ" and not auxiliary.nbor(-1 if auxiliary.i else 0).is_alpha
        )
        plain = auxiliary.is_alpha and question.subject[0].tag_ in ("DT", "PRP$") and len(question.subject) > 1
        opens = (follows_wh and word_at(auxiliary, -1) in ("where", "how") and verb is None) or adjective_next
        opens |= auxiliary.i == 0 and verb is not None and verb.tag_ in ("JJ", "VBG")
        return asked and plain and opens and question.subject[0].lower_ not in ("this", "that", "a", "an")
    if verb is None or not asked or (auxiliary.i > 0 and auxiliary.nbor(-1).tag_ in ("NN", "NNS") and word in g.HAVE):
        return False
    if word in g.HAVE:
        return verb.tag_ == "VBN" and word_at(auxiliary, -1) not in ("who", "what")
    return g.is_base(verb.lower_) and (g.mostly_verb(verb.lower_) or verb.tag_ == "VB")


@rule(
    "subject-verb-agreement",
    Category.GRAMMAR,
    wrong={
        "There is three parcels for you.": "There are three parcels for you.",
        "There are a park near my home.": "There is a park near my home.",
        "Is there any shops nearby?": "Are there any shops nearby?",
    },
    right=[
        "There's two of them.",
        "There are a lot of people here.",
        "There are a bed and a desk in my room.",
        "There is ten minutes left.",
        "The food there is two dollars.",
    ],
)
def there_is_or_are(doc: Doc) -> Iterator[Edit]:
    for there in doc:
        if there.lower_ != "there" or there.tag_ != "EX" or g.ends_phrase(there):
            continue
        verb = there.nbor(-1) if word_at(there, -1) in g.FINITE_BE else there.nbor()
        first = g.next_word(max(there, verb))
        if verb.lower_ not in g.FINITE_BE or first is None:
            continue
        if first.lower_ in ("so", "too") and not g.ends_phrase(first):
            first = first.nbor()
        elif doc[first.i : first.i + 3].text == "a lot of" and not g.ends_phrase(first.nbor(2)):
            first = first.nbor(3)
        phrase = noun_phrase_at(first)
        if phrase is None:
            continue
        person = Person.PLURAL if phrase[-1].tag_ == "NNS" and first.tag_ == "CD" else person_of(phrase, phrase[-1])
        if person is Person.SINGULAR:
            listed = any(t.lower_ in ("and", ",", "or", "of") for t in doc[phrase.end : phrase.end + 10])
            if listed or first.lower_ not in ("a", "an", "one"):
                continue
        elif phrase[-1].lower_ in g.DURATIONS or phrase[-1].lower_ in ("dollars", "miles", "kilometers"):
            continue
        if person and (fix := _agreeing(verb, person)):
            yield g.replace_verb(verb, fix, f"there be 要和后面的 {phrase.text} 一致，{verb.lower_} 要改成 {fix}")
