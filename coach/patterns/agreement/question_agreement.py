"""Finds faulty agreement where the subject is not just before its verb: questions, "there is", relative clauses."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span, Token

from coach.english import grammar as g
from coach.english.edits import Edit
from coach.english.inversions import Question, questions
from coach.english.nominals import UNCOUNTABLE
from coach.english.predicates import noun_phrase_at, opens_sentence
from coach.english.subject_number import PEOPLE, Person, person_of, present
from coach.english.words import tag_at, word_at
from coach.patterns.agreement.agreement import agree, agreeing
from coach.patterns.agreement.third_person import add_s, is_present_base
from coach.patterns.rule import rule


@rule(
    "subject-verb-agreement",
    wrong={
        "Do your sister like spicy food?": "Does your sister like spicy food?",
        "Where does they live?": "Where do they live?",
        "Is you ready?": "Are you ready?",
        "Have she finished?": "Has she finished?",
        "Have your mother worked in Shanghai?": "Has your mother worked in Shanghai?",
    },
    right=[
        "Do she and Tom know?",
        "Do your homework now.",
        "Do it again, will you?",
        "Have a nice day!",
        "Have the car washed, will you?",
        "Aren't I lucky?",
        "Were he here, he would help.",
        "Were I to leave, who would cook?",
        "What do the letters BBC stand for?",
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
        fix = present(word, person) if lacks_s else agreeing(auxiliary, person)
        if fix and _is_asked(question) and not (fix == "am" and g.is_negated(auxiliary)):
            yield agree(question.subject, auxiliary, fix)


def _is_asked(question: Question) -> bool:
    auxiliary, verb = question.auxiliary, question.verb
    word, asked = g.spelled(auxiliary), g.closing_mark(auxiliary) == "?"
    if question.head.lower_ in g.NOMINATIVES:
        return word != "were" or g.is_asked(auxiliary)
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
        is_participle = verb.tag_ in ("VBN", "VBD") and g.has_form(verb.lower_, "VBN")
        return is_participle and g.is_asked(verb) and word_at(auxiliary, -1) not in ("who", "what")
    return g.is_base(verb.lower_) and (g.mostly_verb(verb.lower_) or verb.tag_ == "VB")


@rule(
    "subject-verb-agreement",
    wrong={
        "There is three parcels for you.": "There are three parcels for you.",
        "There are a park near my home.": "There is a park near my home.",
        "Is there any shops nearby?": "Are there any shops nearby?",
        "There are a lot of traffic today.": "There is a lot of traffic today.",
    },
    right=[
        "There's two of them.",
        "There are a lot of people here.",
        "There are a bed and a desk in my room.",
        "There is ten minutes left.",
        "The food there is two dollars.",
        "There are traffic lights here.",
        "It would be easier if there were a station here.",
        "I wish there were a gym nearby.",
    ],
)
def there_is_or_are(doc: Doc) -> Iterator[Edit]:
    for there in doc:
        presents = there.lower_ == "here" and opens_sentence(there)
        if not (presents or (there.lower_ == "there" and there.tag_ == "EX")) or g.ends_phrase(there):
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
        if person is Person.SINGULAR and phrase[-1].lower_ in UNCOUNTABLE and len(phrase) == 1:
            if word_at(phrase[-1], 1) in ("and", ",", "or"):
                continue
        elif person is Person.SINGULAR:
            listed = any(t.lower_ in ("and", ",", "or", "of") for t in doc[phrase.end : phrase.end + 10])
            if listed or first.lower_ not in ("a", "an", "one"):
                continue
        elif phrase[-1].lower_ in g.DURATIONS or phrase[-1].lower_ in ("dollars", "miles", "kilometers"):
            continue
        if person and (fix := agreeing(verb, person)) and not (fix == "was" and g.is_supposed(there)):
            yield g.replace_verb(
                verb, fix, f"{there.lower_} be 要和后面的 {phrase.text} 一致，{verb.lower_} 要改成 {fix}"
            )


@rule(
    "subject-verb-agreement",
    wrong={
        "I have a friend who live in Canada.": "I have a friend who lives in Canada.",
        "I don't like people who talks loudly.": "I don't like people who talk loudly.",
        "I want a job that let me travel.": "I want a job that lets me travel.",
        "The book that I bought are good.": "The book that I bought is good.",
    },
    right=[
        "He is one of the friends who live in Canada.",
        "She is a mother of two kids who works at night.",
        "I have a brother and a sister who live abroad.",
        "I told my parents that works for me.",
        "I asked the kids who wants cake.",
    ],
)
def around_relative_clause(doc: Doc) -> Iterator[Edit]:
    for pronoun in doc:
        if pronoun.lower_ not in ("who", "that", "which") or tag_at(pronoun, -1) not in ("NN", "NNS"):
            continue
        noun = pronoun.nbor(-1)
        phrase = doc[noun.left_edge.i : pronoun.i]
        person, verb = person_of(phrase, noun), g.next_word(pronoun)
        if person is None or verb is None or not _is_only_antecedent(phrase):
            continue
        is_own = pronoun.dep_ in ("nsubj", "nsubjpass") and pronoun.head.dep_ == "relcl" and pronoun.head.head == noun
        if is_own or (pronoun.lower_ == "who" and noun.lemma_.lower() in PEOPLE):
            yield from _agreement_with(phrase, person, verb)
        main = noun.head
        if noun.dep_ in ("nsubj", "nsubjpass") and main.dep_ == "ROOT" and opens_sentence(phrase[0]):
            finite = next((t for t in main.lefts if t.dep_ in ("aux", "auxpass")), main)
            is_next = noun.right_edge.i + 1 == finite.i and word_at(finite, -1) not in g.SUBJECT_PRONOUNS
            if is_next and g.is_finite(finite) and not any(t.dep_ == "conj" for t in noun.rights):
                yield from _agreement_with(phrase, person, finite)


def _is_only_antecedent(phrase: Span) -> bool:
    """No other noun, as in "the mother of two kids who…", could be meant, and no verb is asking "who"."""
    before = g.base_of(word_at(phrase[0], -1))
    joined = tag_at(phrase[0], -1) in ("IN", "CC", ",", "VBG", "NN") and not opens_sentence(phrase[0])
    is_cleft = word_at(phrase[0], -2) == "it"
    return not joined and not is_cleft and before not in ("ask", "tell", "show") and len(phrase) < 6


def _agreement_with(subject: Span, person: Person, verb: Token) -> Iterator[Edit]:
    lets = verb.lower_ == "let" and word_at(verb, 1) in ("me", "you") and tag_at(subject[0], -1) in ("VB", "VBP")
    if person is Person.SINGULAR and (is_present_base(verb) or lets):
        yield add_s(subject, verb)
    elif verb.is_alpha and g.is_finite(verb) and (fix := agreeing(verb, person)):
        yield agree(subject, verb, fix)
