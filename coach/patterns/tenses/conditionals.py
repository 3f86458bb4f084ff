"""Finds the wrong tense after "if", "when" and "wish"."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.edits import Edit, replace
from coach.english.predicates import Clause, clauses, opens_clause
from coach.english.subject_number import likeliest, past, present
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule
from coach.patterns.tenses.past_time import is_perfect

# After these, "if" and "when" open a question, which keeps its "will": "I wonder if it will rain".
_ASKING = word_set(
    """know wonder ask sure see check tell doubt idea say decide find remember confirm guess predict clear unclear
    certain care matter mind curious think worry question depend on about forget announce discuss hear understand
    imagine inform unsure explain learn time day moment come dunno idk knows figure notify advise specify determine"""
)
# "If you will excuse me" and "if it will help" speak of willingness or of a later result.
_COURTESIES = word_set("excuse allow permit pardon follow wait help make forgive just kindly please let listen")


_POLITE_WOULD = word_set("like love prefer rather appreciate be say suggest recommend")
_WITHIN_REACH = word_set("pass tomorrow next soon future someday improve")


def _is_foreseen(clause: Clause, verb: Token) -> bool:
    """Acting now on what is expected later: "if you will be late, let me know"."""
    is_yours = verb.lower_ == "be" and (clause.head.lower_ == "you" or tag_at(verb, 1) == "VBG")
    return is_yours or verb.lower_ == "need" or (clause.head.lower_ == "it" and verb.lower_ in ("save", "take", "fit"))


def _conjunction(clause: Clause) -> str | None:
    first, word = clause.subject[0], clause.opener
    if word == "as" and word_at(first, -2) == "soon":
        return "as soon as"
    if word in ("unless", "until", "before", "after", "once") and first.nbor(-1).dep_ == "mark" and clause.has_pronoun:
        return word
    if word not in ("if", "when"):
        return None
    earlier = list(g.words_before(first.nbor(-1), 8))
    if any(t.lower_ in _ASKING or g.base_of(t.lower_) in _ASKING or t.lower_ in ("as", "even") for t in earlier):
        return None
    if not earlier or opens_clause(first.nbor(-1)):
        main_follows = any(t.text == "," or t.lower_ in g.NOMINATIVES for t in first.doc[clause.verb.i : first.i + 14])
        adds_detail = word == "when" and word_at(first, -2) == ","
        return word if main_follows and not adds_detail else None
    return word if any(g.spelled(t) in ("will", "can", "please", "want", "plan") for t in earlier) else None


@rule(
    "will-in-time-clause",
    wrong={
        "If it will rain tomorrow, we'll stay home.": "If it rains tomorrow, we'll stay home.",
        "I'll text you as soon as I will land.": "I'll text you as soon as I land.",
        "When I will be older, I will move.": "When I am older, I will move.",
    },
    right=[
        "I wonder if it will rain.",
        "Tell me when you will arrive.",
        "If you will excuse me, I must go.",
        "If he won't listen, leave.",
        "If it will help, I can stay.",
        "The day before the exam will be stressful.",
        "If you will be late, let me know.",
        "If it will save time, let's do it.",
    ],
)
def will_after_if_or_when(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        will = clause.verb
        if g.spelled(will) != "will" or g.is_negated(will) or g.ends_phrase(will):
            continue
        verb = will.nbor()
        conjunction = _conjunction(clause)
        if conjunction is None or not g.is_base(verb.lower_) or verb.lower_ in _COURTESIES or will.lower_ != "will":
            continue
        if conjunction == "if" and _is_foreseen(clause, verb):
            continue
        fix = present(verb.lower_, likeliest(clause.person, clause.head))
        reason = f"{conjunction} 引导的从句用一般现在时表示将来，不用 will，要说 {fix}"
        yield g.replace_verbs(g.through(will, verb), fix, reason)


@rule(
    "unreal-conditional",
    wrong={
        "If I am you, I would go.": "If I were you, I would go.",
        "If I were you, I will take the job.": "If I were you, I would take the job.",
        "If I would have known, I would have come.": "If I had known, I would have come.",
        "If I have a million dollars, I would buy a house.": "If I had a million dollars, I would buy a house.",
        "I wish I can fly.": "I wish I could fly.",
    },
    right=[
        "If I was rude, I will apologise.",
        "I wonder if I would have known.",
        "If you have time, I would love a chat.",
        "If I have time, I would like to go.",
        "I wish you a happy birthday.",
        "If I can, I would suggest Monday.",
    ],
)
def unreal_conditional(doc: Doc) -> Iterator[Edit]:
    found = clauses(doc)
    for index, clause in enumerate(found):
        verb, word, first = clause.verb, g.spelled(clause.verb), clause.subject[0]
        if clause.opener == "wish" and word_at(first, -2) in ("i", "really") and clause.head.lower_ == "i":
            if word in ("can", "will") and g.any_of(g.words_after(verb), _WITHIN_REACH):
                yield replace(first.nbor(-1), "hope", "希望有可能实现的事用 hope，不用 wish")
            elif word in ("can", "am", "have", "know", "do") and not is_perfect(verb):
                fix = {"can": "could", "am": "were"}.get(word) or g.inflect(word, "VBD")
                yield g.replace_verb(verb, fix, f"wish 后面说的是与事实相反的愿望，{g.shown(verb)} 要改成 {fix}")
        elif clause.opener == "if":
            result = next((c for c in found[index + 1 : index + 2] if c.subject.start - verb.i < 10), None)
            yield from _supposition(clause, result)


def _supposition(clause: Clause, result: Clause | None) -> Iterator[Edit]:
    verb, word = clause.verb, g.spelled(clause.verb)
    in_your_place = clause.head.lower_ == "i" and word_at(verb, 1) == "you"
    if word == "am" and in_your_place:
        yield g.replace_verb(verb, "were", "“如果我是你”是假设，要说 if I were you")
    if result is None or not opens_clause(clause.subject[0].nbor(-1)) or result.opener != ",":
        return
    then, outcome = g.spelled(result.verb), g.next_word(result.verb)
    is_unreal = (in_your_place and word in ("was", "were")) or (word == "were" and clause.head.lower_ == "i")
    if then == "will" and is_unreal:
        yield g.replace_verb(result.verb, "would", "前面是与事实相反的假设，will 要改成 would")
    elif then == "would" and word == "would" and word_at(verb, 1) == "have" and tag_at(verb, 2) == "VBN":
        yield g.replace_verbs(
            g.through(verb, verb.nbor()), "had", "对过去的假设，if 从句用 had 加过去分词，不用 would have"
        )
    elif then == "would" and _is_imagined(clause) and outcome is not None and outcome.lower_ not in _POLITE_WOULD:
        fix = {"can": "could", "am": "were"}.get(word) or past(word, likeliest(clause.person, clause.head))
        yield g.replace_verb(
            verb, fix, f"后面用了 would，说的是假设，{g.shown(verb)} 要改成 {g.in_place_of(verb, fix)}"
        )


def _is_imagined(clause: Clause) -> bool:
    is_present = g.spelled(clause.verb) in ("have", "am", "can", "win") and not is_perfect(clause.verb)
    return is_present and clause.head.lower_ == "i" and not g.ends_phrase(clause.verb)
