"""Finds a verb that should be past beside a past time. Mandarin marks time with a word and leaves the verb alone."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span, Token

from coach.english import grammar as g
from coach.english.edits import Edit
from coach.english.inversions import questions as inverted_clauses
from coach.english.predicates import Clause, clauses, opens_clause
from coach.english.subject_number import Person, likeliest, past
from coach.english.time_phrases import past_times, time_of
from coach.english.words import word_at, word_set
from coach.patterns.rule import rule

# What is felt or said now about an earlier thing: "I remember the party last night".
ABOUT_THE_PAST = word_set(
    """remember regret appreciate thank hope think guess know mean apologize apologise wish believe recall bet admit
    understand wonder suppose say hear swear promise owe blame mind doubt seem sound look show agree need want"""
)
_ONE_OFF = word_set("arrive come buy start finish leave move graduate get return begin meet send learn")
_BRIEF = word_set("call tell ask say send come see give")
# Single events: in the simple present they do not describe this morning or just now.
SUDDEN = word_set("forget lose buy wake break drop find receive eat drink miss meet fall")


def is_present(verb: Token) -> bool:
    word = g.spelled(verb)
    if word in ("am", "is", "are", "can"):
        return True
    if word in g.MODALS or word in g.UNCHANGING or word == "be" or g.has_form(word, "VBD"):
        return False
    return g.is_base(word) or g.has_form(word, "VBZ")


def main_verb(auxiliary: Token) -> Token:
    """The last verb of "can't come" or "is cancelled"; a verb that stands alone is its own."""
    verb = auxiliary
    while g.spelled(verb) in g.AUXILIARIES | g.BE:
        following = g.next_word(verb)
        if following is None or not (following.pos_ in ("VERB", "AUX") or g.is_bare_verb(following)):
            break
        verb = following
    return verb


def is_perfect(verb: Token) -> bool:
    following = g.next_word(verb)
    if following is None or (not g.has_form(following.lower_, "VBN") and following.lower_ != "got"):
        return False
    return g.spelled(verb) in ("have", "has") and (following.tag_ in ("VBN", "VBD") or g.has_object(following))


def _is_meant_as_perfect(have: Token) -> bool:
    """Also with the participle's ending left off: "I haven't sleep well"."""
    verb = g.next_word(have)
    if verb is None or g.spelled(have) not in ("have", "has"):
        return False
    is_verb = (g.is_negated(have) and g.is_base(verb.lower_)) or (g.is_bare_verb(verb) and g.has_object(verb))
    return is_perfect(have) or (is_verb and not g.rarely_verb(verb.lower_))


def to_past(verb: Token, person: Person, why: str) -> Edit:
    word = g.spelled(verb)
    fix = "could" if word == "can" else past(g.base_of(word), person)
    return g.replace_verb(verb, fix, f"{why}，{g.shown(verb)} 要用过去式 {g.in_place_of(verb, fix)}")


def _quoted(time: Span) -> str:
    return time.text[0].lower() + time.text[1:]


@rule(
    "past-tense",
    confidence=0.95,
    wrong={
        "Yesterday I go to the park.": "Yesterday I went to the park.",
        "We move here two years ago.": "We moved here two years ago.",
        "Sorry, I don't see your message last night.": "Sorry, I didn't see your message last night.",
        "When I was a kid, I live with my grandparents.": "When I was a kid, I lived with my grandparents.",
        "I'm very busy last week.": "I was very busy last week.",
        "Do you watch the game last night?": "Did you watch the game last night?",
        "I forget my keys this morning.": "I forgot my keys this morning.",
        "Just now my boss call me.": "Just now my boss called me.",
    },
    right=[
        "I remember the party last night.",
        "I feel better than yesterday.",
        "I hope you slept well last night.",
        "This is yesterday's bread.",
        "It is the last week of term.",
        "So yesterday I'm walking home and this guy stops me.",
        "I fly to Xi'an this morning.",
        "The story takes place in 1920.",
        "I can't find the pen I bought yesterday.",
        "I'm writing about my order last week.",
        "I can't get over the game last night.",
        "Are you free to talk about the meeting yesterday?",
        "I start my new job in 2099.",
    ],
)
def past_after_time_word(doc: Doc) -> Iterator[Edit]:
    if not past_times(doc):
        return
    for clause in clauses(doc):
        verb = clause.verb
        if clause.is_tensed and is_present(verb) and not _is_meant_as_perfect(verb) and not clause.may_be_subjunctive:
            main = main_verb(verb)
            time = time_of(clause.subject[0], main)
            if time is not None and _dates(time, clause, main):
                yield to_past(verb, likeliest(clause.person, clause.head), f"{_quoted(time)} 表示过去")
    for time in past_times(doc):
        if opens_clause(time[0]) and (be := _be_of(time)) is not None:
            yield to_past(be, Person.PLURAL if be.lower_ == "are" else Person.SINGULAR, f"{_quoted(time)} 表示过去")
    for question in inverted_clauses(doc):
        auxiliary, asked = question.auxiliary, question.verb
        word = g.spelled(auxiliary)
        has_subject = question.head.lower_ in g.SUBJECT_PRONOUNS or word_at(auxiliary, -1) == "how"
        if word not in ("do", "does", "is", "are") or asked is None or not has_subject:
            continue
        time = time_of(auxiliary, asked if asked.pos_ == "VERB" or word in g.DO else question.head)
        if (
            time is not None
            and asked.lower_ not in ABOUT_THE_PAST
            and time.text != "this morning"
            and (word in g.DO or asked.tag_ != "VBG")
        ):
            yield to_past(auxiliary, likeliest(question.person, question.head), f"{_quoted(time)} 表示过去")


def _be_of(time: Span) -> Token | None:
    """The verb of "yesterday is my birthday" or "last night there is a storm"."""
    following = [t for t in time.doc[time.end : time.end + 5] if t.text != ","]
    words = [t.lower_ for t in following]
    if words[:2] in (["there", "is"], ["there", "are"]):
        return following[1]
    is_dated = words[:1] == ["is"] and (words[1:2] in (["my"], ["our"], ["very"], ["so"]) or set(words) & g.WEEKDAYS)
    return following[0] if is_dated and time[0].lower_ == "yesterday" else None


def _dates(time: Span, clause: Clause, main: Token) -> bool:
    """Whether the time is when this clause happened."""
    verb, base, fronted = clause.verb, g.base_of(g.spelled(main)), time.start < main.i
    by_person = clause.head.lower_ in g.NOMINATIVES or clause.subject[0].tag_ == "PRP$"
    if time.text.lower() in ("this morning", "just now"):
        timetabled = base == "meet" and (not g.has_object(main) or any(t.lower_ == "at" for t in g.words_after(main)))
        is_over = base in SUDDEN or (fronted and time[0].lower_ == "just" and base in _BRIEF)
        is_over |= (base, word_at(main, 1), word_at(main, 2)) == ("get", "up", "late")
        return verb == main and is_over and by_person and not timetabled
    if time[0].lower_ == "in" and not by_person:
        return False
    if clause.opener == "if" or (word_at(verb, -1) in ("still", "always", "often", "usually") and not fronted):
        return False
    if fronted:
        return main.tag_ != "VBG" and base not in ("remember", "think", "guess", "believe", "mean", "swear")
    if base == "be" and clause.head.lower_ == "it" and time[-1].lower_ == "ago":
        return False
    if base == "be":
        return clause.head.lower_ not in ("this", "that", "these", "here") and word_at(verb, 1) not in (
            "the",
            "my",
            "like",
        )
    return base not in ABOUT_THE_PAST or (base in ("say", "want", "need", "hear") and word_at(main, 1) == "to")


@rule(
    "perfect-with-past-time",
    confidence=0.95,
    wrong={
        "She has left the office ten minutes ago.": "She left the office ten minutes ago.",
        "I've been to Xiamen last year.": "I went to Xiamen last year.",
        "I haven't seen him yesterday.": "I didn't see him yesterday.",
        "When have you arrived?": "When did you arrive?",
        "I haven't sleep well last night.": "I didn't sleep well last night.",
    },
    right=[
        "I have lived here since last year.",
        "I have lost the pen I bought yesterday.",
        "He must have left an hour ago.",
        "I have had two coffees this morning.",
        "When have I ever lied to you?",
        "Have you seen the news about the fire last night?",
    ],
)
def perfect_with_past_time(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc) if past_times(doc) else ():
        have, verb = clause.verb, g.next_word(clause.verb)
        if verb is None or not _is_meant_as_perfect(have):
            continue
        time = time_of(clause.subject[0], main_verb(have))
        if time is None or time.text.lower() in ("this morning", "just now") or verb.lower_ in ("heard", "forgotten"):
            continue
        base, last = g.base_of(verb.lower_), verb
        if base == "be" and word_at(verb, 1) == "to":
            base = "go"
        adverbs = [t.text for t in doc[have.i + 1 : verb.i] if t.lower_ not in g.NOT]
        simple = past(base, likeliest(clause.person, clause.head))
        if g.is_negated(have):
            words = [g.negative(simple), *adverbs] if base == "be" else ["didn't", *adverbs, base]
        else:
            words = [*adverbs, simple]
        fix = " ".join(words)
        yield g.replace_verbs(
            g.through(have, last), fix, f"{_quoted(time)} 是明确的过去时间，不用现在完成时，要说 {fix}"
        )
    for question in inverted_clauses(doc):
        have, verb = question.auxiliary, question.verb
        if have.lower_ not in ("have", "has") or verb is None or verb.tag_ != "VBN" or verb.i != question.subject.end:
            continue
        base = g.base_of(verb.lower_)
        asks_when = word_at(have, -1) == "when" and word_at(have, -2) != "since" and base in _ONE_OFF
        time = time_of(have, verb)
        if base != "be" and not g.is_negated(have) and (asks_when or (time is not None and time[0].lower_ != "this")):
            fix = f"did {question.subject.text} {base}"
            yield g.replace_verbs(g.through(have, verb), fix, f"问的是过去某个时间的事，用一般过去时 {fix}")
