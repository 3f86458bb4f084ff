"""Finds a pronoun in the wrong form (subject, object, possessive or reflexive), or one that doubles the subject."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, replace
from coach.english.nominals import (
    BE,
    FEMALE,
    MALE,
    PEOPLE,
    POSSESSIVES,
    ends_clause,
    opens_clause,
    opens_sentence,
    singular_of,
    subject_of,
)
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule
from domain.findings import Severity

_OBJECT_OF = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_SUBJECT_OF = {form: "I" if subject == "i" else subject for subject, form in _OBJECT_OF.items()}
_POSSESSIVE_OF = {"i": "my", "me": "my", "he": "his", "him": "his", "she": "her", "we": "our", "us": "our"}
_POSSESSIVE_OF |= {"they": "their", "you": "your"}
_STANDING_ALONE = {"my": "mine", "your": "yours", "our": "ours", "their": "theirs", "her": "hers"}
_BEFORE_NOUN = {alone: possessive for possessive, alone in _STANDING_ALONE.items()}
_REFLEXIVE_OF = {"me": "myself", "us": "ourselves", "him": "himself", "her": "herself"}
_DONE_TO_ONESELF = word_set("enjoy introduce hurt cut teach ask tell express improve protect blame")
_DONE_ALONE = word_set("do make cook learn finish raise travel solve fix study build")
_STOPS = ("", ".", "!", "?")
_ONLY_PREPOSITIONS = word_set("with to for at from about of without on by")
_TAKE_A_PERSON = word_set("help love like miss ask tell call give meet see invite teach thank visit let want send")
_OWNED = (
    MALE | FEMALE | word_set("name hometown birthday parents family job hobby phone house room friend boss teacher")
)
_FINITE = word_set("VBZ VBP VBD MD")


@rule(
    "pronoun-case",
    confidence=0.97,
    wrong={
        "I went there with she.": "I went there with her.",
        "Can you help he?": "Can you help him?",
        "Him is my teacher.": "He is my teacher.",
        "I miss she so much.": "I miss her so much.",
    },
    right=[
        "I know he is right.",
        "She is taller than I.",
        "I see they left.",
        "Who did you talk to she asked.",
        "Me too.",
        "All of them are here.",
    ],
)
def pronoun_case(doc: Doc) -> Iterator[Edit]:
    for pronoun in doc:
        word = pronoun.lower_
        if word in _OBJECT_OF and pronoun.i and _is_object(pronoun):
            fix = _OBJECT_OF[word]
            yield Edit(pronoun.idx, pronoun.idx + len(word), fix, f"{word_at(pronoun, -1)} 后面要用宾格 {fix}")
        elif word in _SUBJECT_OF and opens_sentence(pronoun) and not pronoun.is_upper and _has_verb(pronoun):
            yield replace(pronoun, _SUBJECT_OF[word], f"作主语要用主格 {_SUBJECT_OF[word]}，不用 {word}")


def _is_object(pronoun: Token) -> bool:
    before = pronoun.nbor(-1)
    is_governed = before.lower_ in _ONLY_PREPOSITIONS or (before.pos_ == "VERB" and before.lemma_ in _TAKE_A_PERSON)
    is_governed = is_governed or (before.lower_ == "gave")
    if not is_governed or (pronoun.text == "i" and ends_clause(pronoun)):
        return False
    if before.lemma_ == "let" or word_at(pronoun, 1) in (*_STOPS, "too"):
        return True
    has_verb_soon = any(
        word.tag_ in _FINITE or word.tag_ == "VB" for word in pronoun.doc[pronoun.i + 1 : pronoun.i + 5]
    )
    return (
        tag_at(pronoun, 1) in ("DT", "TO", "IN", "RB")
        and not has_verb_soon
        and word_at(pronoun, 1) not in ("all", "both", "like")
    )


def _has_verb(pronoun: Token) -> bool:
    after = word_at(pronoun, 2 if word_at(pronoun, 1) == "also" else 1)
    if pronoun.lower_ == "her":
        return after in ("is", "was", "has")
    return after in ("is", "was", "are", "were", "am", "has", "have", "will", "can", "want", "think", "went")


@rule(
    "pronoun-case",
    Severity.MINOR,
    wrong={"Me and my sister went shopping.": "My sister and I went shopping."},
    right=["Me and my big mouth!", "He saw me and my sister."],
)
def me_and_as_subject(doc: Doc) -> Iterator[Edit]:
    for me in doc[:-4]:
        is_pair = me.lower_ == "me" and opens_sentence(me) and (word_at(me, 1), word_at(me, 2)) == ("and", "my")
        if is_pair and tag_at(me, 3) in ("NN", "NNS") and tag_at(me, 4) in _FINITE:
            fix = f"my {word_at(me, 3)} and I"
            yield replace(doc[me.i : me.i + 4], fix, f"正式英语里作主语要说 {fix}")


@rule(
    "possessive",
    confidence=0.97,
    wrong={
        "He name is Tom.": "His name is Tom.",
        "I went with me sister.": "I went with my sister.",
        "A friend of me runs it.": "A friend of mine runs it.",
        "This book is my.": "This book is mine.",
        "Mine phone is broken.": "My phone is broken.",
        "This is my, not yours.": "This is mine, not yours.",
        "Is this your?": "Is this yours?",
    },
    right=[
        "Thank you teacher!",
        "It is a photo of me.",
        "Is that her?",
        "Oh my.",
        "They name their cats after poets.",
        "Come with me brother!",
        "A friend of mine phones every day.",
    ],
)
def possessive_pronoun(doc: Doc) -> Iterator[Edit]:
    for pronoun in doc:
        word, after = pronoun.lower_, word_at(pronoun, 1)
        if word in _POSSESSIVE_OF and after in _OWNED and _owns_next_word(pronoun):
            fix = _POSSESSIVE_OF[word]
            fix = fix.capitalize() if opens_sentence(pronoun) and pronoun.text[0].isupper() else fix
            # The noun is part of the edit, or it would be taken for a verb in the same pass.
            noun = pronoun.nbor()
            reason = f"表示“谁的 {after}”要用 {fix.lower()}，不用 {pronoun.text}"
            yield Edit(pronoun.idx, noun.idx + len(noun), f"{fix} {noun.text}", reason)
        elif word in _BEFORE_NOUN and after in _OWNED and word_at(pronoun, -1) != "of" and opens_clause(pronoun):
            yield replace(pronoun, _BEFORE_NOUN[word], f"名词 {after} 前要用 {_BEFORE_NOUN[word]}，不用 {word}")
        elif alone := _standing_alone(pronoun):
            yield replace(pronoun, alone, f"后面没有名词时，表示所属要用 {alone}，不用 {word}")


def _owns_next_word(pronoun: Token) -> bool:
    if word_at(pronoun, 2) in ("is", "was", "'s") or (
        word_at(pronoun, 2) == "are" and word_at(pronoun, 1) == "parents" and pronoun.lower_ in ("he", "she", "i")
    ):
        return opens_clause(pronoun)
    if word_at(pronoun, -1) in ("is", "'s") and word_at(pronoun, -2) in ("what", "where", "when", "how"):
        return True
    is_kin = word_at(pronoun, 1) in MALE | FEMALE or word_at(pronoun, 1) in ("parents", "family")
    is_addressed = pronoun.lower_ in ("me", "you", "us") and word_at(pronoun, -2) not in ("went", "live", "lives")
    return is_kin and word_at(pronoun, -1) == "with" and not is_addressed


def _standing_alone(pronoun: Token) -> str | None:
    word, before = pronoun.lower_, word_at(pronoun, -1)
    if before == "of" and word_at(pronoun, -2).removesuffix("s") in ("friend", "classmate", "colleague", "roommate"):
        is_whole = word_at(pronoun, 1) not in ("all", "both", "and")
        return {"me": "mine", "him": "his", "us": "ours", "them": "theirs"}.get(word) if is_whole else None
    is_predicate = (
        before in BE or before in ("than", "not") or (before in ("this", "that", "it") and word_at(pronoun, -2) == "is")
    )
    is_last = word_at(pronoun, 1) in _STOPS or (word_at(pronoun, 1), word_at(pronoun, 2)) == (",", "not")
    return _STANDING_ALONE.get(word) if word != "her" and is_predicate and is_last else None


@rule(
    "reflexive",
    wrong={
        "We really enjoyed us there.": "We really enjoyed ourselves there.",
        "Let me introduce me.": "Let me introduce myself.",
        "I did it by me.": "I did it by myself.",
        "I hurt me yesterday.": "I hurt myself yesterday.",
    },
    right=["I took it with me.", "We enjoyed them.", "I asked him to help me.", "I got me a new bike."],
)
def reflexive(doc: Doc) -> Iterator[Edit]:
    for pronoun in doc[2:]:
        if pronoun.lower_ in _REFLEXIVE_OF and (doer := _doer(pronoun)) is not None:
            subject = _SUBJECT_OF[pronoun.lower_].lower()
            if doer.lower_ in (subject, pronoun.lower_) and not any(word.is_punct for word in doc[doer.i : pronoun.i]):
                fix = _REFLEXIVE_OF[pronoun.lower_]
                yield replace(pronoun, fix, f"这里指的是主语自己，{pronoun.text} 要改成 {fix}")


def _doer(pronoun: Token) -> Token | None:
    """The subject of the clause, where the pronoun stands in a place that can only point back to it."""
    before = pronoun.nbor(-1)
    if before.lower_ == "by":
        verb = before.head
        is_done_alone = verb.lemma_ in _DONE_ALONE and verb.tag_ != "VBN" and word_at(pronoun, 1) in _STOPS
        return subject_of(verb) if is_done_alone else None
    if pronoun.lower_ not in ("me", "us") or before.lemma_ not in _DONE_TO_ONESELF:
        return None
    is_wish = before.dep_ == "xcomp" and before.head.i == before.i - 2 and before.head.lemma_ in ("want", "need", "try")
    doer = subject_of(before.head if is_wish else before)
    return doer if doer is not None and before.i - doer.i <= 4 else None


@rule(
    "doubled-subject",
    wrong={
        "My mother she is a doctor.": "My mother is a doctor.",
        "My parents they live in Wuhan.": "My parents live in Wuhan.",
    },
    right=["The man he met was kind.", "My mother, she is amazing.", "I told my mother she was right."],
)
def doubled_subject(doc: Doc) -> Iterator[Edit]:
    for pronoun in doc[2:-1]:
        noun, owner = pronoun.nbor(-1), pronoun.nbor(-2)
        if owner.lower_ not in POSSESSIVES or not opens_clause(owner) or pronoun.nbor().lower_[0] == "'":
            continue
        if pronoun.lower_ == "they":
            repeats = singular_of(noun.lower_) in PEOPLE
        else:
            repeats = noun.lower_ in PEOPLE if pronoun.lower_ in ("he", "she") else False
            repeats = repeats or (pronoun.lower_ == "it" and noun.tag_ == "NN" and word_at(pronoun, 1) in ("is", "has"))
        if repeats:
            reason = f"{owner.lower_} {noun.text} 已经是主语，不用再加 {pronoun.text}"
            yield replace(doc[noun.i : pronoun.i + 1], noun.text, reason)
