"""Finds mistakes in a question inside a sentence, which goes back to the order of a statement."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span

from coach.english import grammar as g
from coach.english.edits import Edit, replace
from coach.english.inversions import Question, questions, wh_phrase_before
from coach.english.predicates import opens_sentence
from coach.english.subject_number import likeliest, past, present
from coach.english.words import word_at, word_set
from coach.patterns.rule import rule
from coach.patterns.verbs.gerunds import object_is_elsewhere

_EMBEDDING = word_set("know wonder understand remember forget explain idea sure decide ask tell show see learn teach")
_ABSTRACT_HEADS = word_set("matter problem point reason difference best way")


def _embedder(wh: Span) -> str | None:
    first = wh[0]
    before = word_at(first, -1)
    if before == "matter" and word_at(first, -2) == "no":
        return before
    if before in ("yesterday", "today") and word_at(first, -2) == "me":
        first, before = first.nbor(-1), "me"
    if before in ("me", "us", "him", "her", "them", "you"):
        verb = g.base_of(word_at(first, -2))
        # "Tell me what do you want?" may be two sentences with the comma left out.
        return verb if verb in ("tell", "ask", "show", "teach") else None
    verb = g.base_of(before) if before not in _EMBEDDING else before
    if before == "sure" and not g.any_of(g.words_before(first, 4), g.SUBJECT_PRONOUNS):
        return None  # "not sure what do you think?"
    if verb == "know" and word_at(first, -2) == "you" and word_at(first, -3) not in g.DO | g.NOT:
        return None
    if before == "about" and g.base_of(word_at(first, -2)) in ("idea", "question", "think", "talk", "sure", "worry"):
        return before
    if verb == "out" and g.base_of(word_at(first, -2)) in ("find", "figure"):
        return verb
    return verb if verb in _EMBEDDING and first.is_lower else None


@rule(
    "embedded-question",
    confidence=0.96,
    wrong={
        "Do you know where is the nearest bank?": "Do you know where the nearest bank is?",
        "I have no idea what is he talking about.": "I have no idea what he is talking about.",
        "Could you tell me how can I reset it?": "Could you tell me how I can reset it?",
        "I have no idea about what should I do.": "I have no idea about what I should do.",
        "I can't decide which one should I buy.": "I can't decide which one I should buy.",
        "Can you tell me what is the time?": "Can you tell me what the time is?",
        "I wonder why did she quit.": "I wonder why she quit.",
        "I don't know what does it mean.": "I don't know what it means.",
    },
    right=[
        "I don't know what is wrong.",
        "Do you know who is the boss here?",
        "I wonder, why did she quit?",
        "Tell me what is the matter.",
        "I know who did it.",
        "I don't know which is the best.",
        "I asked who had the key.",
        "I see what do you think",
        "I don't know what do you think?",
        "i understand how can i help",
        "long time no see how have you been",
    ],
)
def embedded_question(doc: Doc) -> Iterator[Edit]:
    for question in questions(doc):
        wh = wh_phrase_before(question.auxiliary)
        if (
            wh is not None
            and _embedder(wh)
            and not _is_run_on(wh, question)
            and _is_inverted(wh, question)
            and (edit := _as_statement(question))
        ):
            yield edit


def _is_run_on(wh: Span, question: Question) -> bool:
    """A short remark and then a direct question: "I see what do you think", "no idea where are you now?"."""
    before, earlier = word_at(wh[0], -1), word_at(wh[0], -2)
    if (earlier, before) == ("no", "see"):
        return True
    if question.subject.text.lower() not in ("you", "i"):
        return False
    agrees = earlier == "i" and before in ("see", "know", "understand")
    shrugs = (before in ("idea", "decide") or earlier in g.NOT) and question.subject.text == "you"
    return agrees or (shrugs and g.is_asked(wh[0]))


def _is_inverted(wh: Span, question: Question) -> bool:
    """Not so where the question word is itself the subject: "who did it", "what is the matter"."""
    word, head, verb = g.spelled(question.auxiliary), question.head.lower_, question.verb
    if (
        head in g.NOMINATIVES
        or wh[0].lower_ in ("where", "when", "why")
        or wh.text.lower() in ("how", "what time", "how long", "how old", "how far")
    ):
        return head not in ("me", "him", "us", "them")
    if word in g.DO | g.MODALS:
        return verb is not None and g.is_base(verb.lower_) and (g.mostly_verb(verb.lower_) or verb.tag_ == "VB")
    if (word in g.FINITE_BE and wh[0].lower_ in ("what", "how")) or head == "you":
        named = verb is None and (question.subject[0].tag_ == "PRP$" or _is_plain_thing(question.subject))
        return (
            head in ("you", "it", "this", "that")
            or named
            or (wh.text.lower() == "how much" and question.subject[0].lower_ == "the")
        )
    return False


def _is_plain_thing(subject: Span) -> bool:
    """As in "what is the time", where "the best way" or "the problem" could be what is said of the question word."""
    is_bare = len(subject) == 2 and subject[0].lower_ == "the" and subject[1].tag_ in ("NN", "NNS")
    return is_bare and subject[1].lower_ not in _ABSTRACT_HEADS


def _as_statement(question: Question) -> Edit | None:
    auxiliary, subject, verb = question.auxiliary, question.subject, question.verb
    word, last = g.spelled(auxiliary), subject[-1]
    if word in g.DO and not g.is_negated(auxiliary):
        if verb is None or not g.is_base(verb.lower_):
            return None
        tensed = (past if word == "did" else present)(verb.lower_, likeliest(question.person, question.head))
        fix, last = f"{subject.doc[subject.start : verb.i].text} {tensed}", verb
    elif verb is not None and (verb.lower_ in g.NOMINATIVES | {"that", "you", "which"}):
        return None
    else:
        fix = f"{subject.text} {g.in_place_of(auxiliary, word)}"
    return g.replace_verbs(g.through(auxiliary, last), fix, f"从句里的问题用陈述语序：{fix}")


@rule(
    "embedded-question",
    wrong={
        "Do you think is it useful?": "Do you think it is useful?",
        "I don't know is he coming.": "I don't know if he is coming.",
        "I don't know how to do.": "I don't know what to do.",
    },
    right=["What do you think is it made of wood?", "All I know is he left.", "I know how to do it."],
)
def embedded_yes_or_no(doc: Doc) -> Iterator[Edit]:
    for verb in doc:
        word = verb.lower_
        if word not in ("think", "know", "wonder") or g.ends_phrase(verb):
            continue
        lacks_object = doc[verb.i + 1 : verb.i + 4].text == "how to do" and g.ends_phrase(verb.nbor(3))
        if lacks_object and not object_is_elsewhere(verb):
            yield replace(verb.nbor(), "what", "do 需要宾语，“该怎么办”是 what to do")
        auxiliary, subject = word_at(verb, 1), word_at(verb, 2)
        if auxiliary not in ("is", "are", "was", "will", "can", "should") or subject not in g.SUBJECT_PRONOUNS:
            continue
        asks = word == "think" and word_at(verb, -2) == "do" and opens_sentence(verb.nbor(-2))
        doubts = word != "think" and word_at(verb, -1) in g.NOT and not object_is_elsewhere(verb)
        if asks or (doubts and g.closing_mark(verb) == "."):
            fix = f"{'' if asks else 'if '}{verb.nbor(2).text} {auxiliary}"
            yield replace(doc[verb.i + 1 : verb.i + 3], fix, f"从句里的问题用陈述语序：{fix}")
