"""Finds a negative with a missing or wrong auxiliary, and double negatives. 不 and 没 need no auxiliary."""

from collections.abc import Iterator

from spacy.tokens import Doc

from coach.english import grammar as g
from coach.english.edits import Edit, replace
from coach.english.predicates import Start, clauses, has_later_verb
from coach.english.subject_number import is_somebody, likeliest, past, present
from coach.english.time_phrases import time_of
from coach.english.words import tag_at, word_at
from coach.patterns.rule import rule
from coach.patterns.verbs.missing_be import lacks_verb
from domain.findings import Severity

_ANY = {"nothing": "anything", "nobody": "anybody", "nowhere": "anywhere", "no": "any"}


@rule(
    "negation",
    Severity.MAJOR,
    confidence=0.94,
    wrong={
        "I not like coffee.": "I don't like coffee.",
        "She no have time.": "She doesn't have time.",
        "I not went there.": "I didn't go there.",
        "I don't sure.": "I am not sure.",
        "I don't can swim.": "I can't swim.",
        "I still not finished my report.": "I still haven't finished my report.",
    },
    right=["I suggest that he not go.", "Why did he not go?", "I no longer smoke.", "I not only sing but dance."],
)
def negative_auxiliary(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        first, person = clause.verb, likeliest(clause.person, clause.head)
        if first.lower_ in ("not", "no") and not g.ends_phrase(first) and clause.start is Start.SURE:
            verb = first.nbor(2 if word_at(first, 1) == "really" and not g.ends_phrase(first.nbor()) else 1)
            word, base = verb.lower_, g.base_of(verb.lower_)
            is_definite = clause.subject[0].tag_ in ("DT", "PRP$") and word != "like"
            has_subject = clause.has_pronoun or ((is_definite or is_somebody(clause.head)) and not has_later_verb(verb))
            is_verb = (g.mostly_verb(word) and (word == base or verb.tag_ in ("VBD", "VBZ"))) or word in (
                "work",
                "study",
                "care",
                "love",
            )
            if has_subject and is_verb and base != "be" and word not in g.MODALS and not clause.may_be_subjunctive:
                in_past = (word != base and verb.tag_ == "VBD") or time_of(clause.subject[0], verb) is not None
                if (
                    word != base
                    and g.has_form(word, "VBN")
                    and (word_at(first, -1) == "still" or g.any_of(g.words_after(verb), ("yet",)))
                ):
                    fix = g.negative(present("have", person))
                    yield replace(first, fix, f"“还没……”用现在完成时，{first.lower_} 要改成 {fix}")
                    continue
                do = g.negative("did" if in_past else present("do", person))
                fix = " ".join([do, *(t.text for t in doc[first.i + 1 : verb.i]), base])
                yield replace(g.through(first, verb), fix, f"否定实义动词 {base} 要用 {do}，不能只加 {first.lower_}")
        elif first.lower_ in g.DO and g.is_negated(first) and (main := g.next_word(first)) is not None:
            if main.lower_ in ("can", "should", "will") and word_at(main, -1) in g.NOT and g.is_base(word_at(main, 1)):
                fix = g.negative(main.lower_)
                yield replace(g.through(first, main), fix, f"{main.lower_} 的否定是 {fix}，不用 {g.shown(first)}")
            elif lacks_verb(main) and main.lower_ != "ok":
                fix = f"{(past if first.lower_ == 'did' else present)('be', person)} not"
                yield replace(g.through(first, first.nbor()), fix, f"{main.lower_} 不是动词，否定要用 {fix}")


@rule(
    "double-negative",
    wrong={
        "I didn't hear nothing.": "I didn't hear anything.",
        "We don't have no money.": "We don't have any money.",
        "I can't hardly hear you.": "I can hardly hear you.",
    },
    right=[
        "I can't say no to cake.",
        "Whether he comes or not makes no difference.",
        "I didn't come here for nothing.",
        "We can't just do nothing.",
        "I won't take no for an answer.",
        "I can't eat nothing but salad.",
    ],
)
def double_negative(doc: Doc) -> Iterator[Edit]:
    for token in doc:
        if token.lower_ not in g.NOT | {"never"} or g.ends_phrase(token) or not token.i:
            continue
        verb, auxiliary = token.nbor(), token.nbor(-1)
        if auxiliary.lower_ == "or":  # whether or not
            continue
        if verb.lower_ == "hardly" and g.spelled(auxiliary) in ("can", "could"):
            yield replace(g.through(auxiliary, token), g.spelled(auxiliary), "hardly 本身就是否定，前面不再加 not")
        if verb.pos_ != "VERB" or g.ends_phrase(verb) or verb.lower_ in ("think", "mean", "believe", "sure"):
            continue
        word = verb.nbor(2 if word_at(verb, 1) in g.OBJECT_PRONOUNS and not g.ends_phrase(verb.nbor()) else 1)
        if (
            word.lower_ not in _ANY
            or has_later_verb(word)
            or word_at(word, 1) == "but"
            or verb.lower_ in ("cost", "doing")
            or (verb.lower_ == "do" and g.spelled(auxiliary) in g.MODALS)
        ):
            continue
        if word.lower_ != "no" or (tag_at(word, 1) in ("NN", "NNS") and g.base_of(verb.lower_) not in ("say", "tell")):
            fix = "anyone" if word_at(word, 1) == "one" else _ANY[word.lower_]
            words = g.through(word, word.nbor() if fix == "anyone" else word)
            yield replace(words, fix, f"前面已经有否定词，{words.text} 要改成 {fix}")
