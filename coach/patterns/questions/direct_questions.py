"""Finds a direct question with the wrong order, auxiliary or tag. Mandarin asks in the order of a statement."""

from collections.abc import Iterator
from itertools import takewhile

from spacy.tokens import Doc, Span, Token

from coach.english import grammar as g
from coach.english.edits import Edit, insert_before, replace
from coach.english.inversions import questions, wh_phrase_before
from coach.english.predicates import (
    Clause,
    Start,
    clause_at,
    clauses,
    has_later_verb,
    opens_clause,
    opens_sentence,
    subject_at,
)
from coach.english.subject_number import Person, likeliest, past, present
from coach.english.time_phrases import time_of
from coach.english.words import can_be, word_at, word_set
from coach.patterns.rule import rule
from coach.patterns.tenses.past_time import is_perfect
from coach.patterns.verbs.missing_be import lacks_verb
from domain.findings import Severity

_AFTER_HOW = word_set("much many long often old far big soon fast tall")
_AFTER_WHAT = word_set("time kind type sort color colour size")
_CASUAL_AFTER_YOU = word_set("doing going saying talking thinking getting watching calling feeling having reading")
_SUBJECT_OPENERS = g.SUBJECT_PRONOUNS | word_set("the my your his her our their this that these those there")


def _opening_wh(first: Token) -> Span | None:
    """The question words that open the sentence and stop just before this subject."""
    wh = wh_phrase_before(first)
    if (
        wh is None
        or word_at(first, 1) in ("heck", "hell", "fuck", "crap")
        or wh[-1].lower_ in ("d", "'d")
        or not opens_clause(wh[0])
        or (first.lower_ not in _SUBJECT_OPENERS and wh.text.lower() != "why")
    ):
        return None
    if len(wh) > 1:
        if wh[0].lower_ == "how" and wh[1].lower_ not in _AFTER_HOW:
            return None
        if wh[-1].lower_ == "of" or (
            wh[0].lower_ != "how" and wh[-1].tag_ not in ("NN", "NNS") and wh[-1].lower_ != "else"
        ):
            return None
    return wh


def _follows_question(wh: Token) -> bool:
    """The mark may belong to the words before: "Shall we sit inside, where it's warmer?"."""
    first = wh.sent[0]
    is_open = not any(t.text[0] in ".?!" for t in wh.doc[first.i : wh.i])
    return first != wh and is_open and g.spelled(first) in g.AUXILIARIES | g.WH_WORDS


def _is_whole_question(wh: Span, verb: Token, subject: Span) -> bool:
    """Rather than a clause of a longer sentence: "When you come, will you call?", "What he said is true"."""
    mark = g.closing_mark(verb)
    rest = list(takewhile(lambda t: t.text[0] not in ".?!", wh.doc[verb.i + 1 : verb.i + 25]))
    own = g.next_word(verb) if g.spelled(verb) in g.AUXILIARIES else None
    others = [t for t in rest if t != own and (g.is_finite(t) or t.lower_ in g.DO) and word_at(t, -1) != "to"]
    has_break = any(g.is_break(t) for t in rest)
    if wh[0].lower_ == "when":
        looks_back = verb.lower_ in ("was", "were") or word_at(wh[0], -1) == ","
        return mark == "?" and not (others or has_break or looks_back or _follows_question(wh[0]))
    if mark == "?":
        earlier = wh.doc[max(wh.start - 12, 0) : wh.start]
        is_embedded = not opens_sentence(wh[0]) and g.any_of(earlier, g.WH_WORDS | {"know", "tell"})
        is_embedded |= word_at(wh[0], -1) == "," and verb.dep_ in ("relcl", "ccomp") and _follows_question(wh[0])
        return not is_embedded and (not others or word_at(others[0], -1) in g.SUBJECT_PRONOUNS)
    # Chat leaves the mark off, but so does a title: "Why I love Beijing".
    others += [t for t in rest if t.lower_ in ("matters", "depends", "counts")]
    return not mark and subject.text == "you" and not others and not has_break and opens_sentence(wh[0])


@rule(
    "question-order",
    Severity.MAJOR,
    confidence=0.96,
    wrong={
        "Where I can buy a SIM card?": "Where can I buy a SIM card?",
        "What time the shop closes?": "What time does the shop close?",
        "How much you paid for it?": "How much did you pay for it?",
        "Why you don't like it?": "Why don't you like it?",
        "How long you have worked here?": "How long have you worked here?",
        "Where you from?": "Where are you from?",
    },
    right=[
        "When you come, will you call me?",
        "What he said is true, right?",
        "How come you know?",
        "What if it rains?",
        "How beautiful it is!",
        "Which bus goes there?",
        "What I need is sleep.",
        "Where the heck is it?",
        "How often you practise matters",
        "Shall we go into the living room, where it's warmer?",
        'Why do they call it "Noodle King" when it doesn\'t sell noodles?',
        "whatd you do today?",
    ],
)
def question_order(doc: Doc) -> Iterator[Edit]:
    return _questions_in_statement_order(doc, casual=False)


@rule(
    "question-order",
    Severity.MINOR,  # fluent speakers drop this "are" in chat
    confidence=0.96,
    wrong={"what you doing this weekend": "what are you doing this weekend"},
    right=["what are you doing this weekend"],
)
def question_without_are(doc: Doc) -> Iterator[Edit]:
    return _questions_in_statement_order(doc, casual=True)


def _questions_in_statement_order(doc: Doc, *, casual: bool) -> Iterator[Edit]:
    for first in doc:
        drops_are = first.lower_ == "you" and word_at(first, 1) in _CASUAL_AFTER_YOU
        if drops_are != casual or (wh := _opening_wh(first)) is None:
            continue
        if first.lower_ == "there":
            if word_at(first, 1) in g.FINITE_BE and g.is_asked(first) and not has_later_verb(first.nbor()):
                be = word_at(first, 1)
                yield replace(doc[first.i : first.i + 2], f"{be} there", f"疑问句要把 {be} 放到 there 前面")
            continue
        clause = clause_at(first, Start.SURE)
        if (
            clause is not None
            and _is_whole_question(wh, clause.verb, clause.subject)
            and (edit := _inverted(wh, clause))
        ):
            yield edit


def _inverted(wh: Span, clause: Clause) -> Edit | None:
    verb, subject, word = clause.verb, clause.subject, g.spelled(clause.verb)
    person = likeliest(clause.person, clause.head)
    adverbs = [t.text for t in verb.doc[subject.end : verb.i]]
    is_auxiliary = word in g.MODALS | g.FINITE_BE or (word in g.DO | g.HAVE and g.is_negated(verb)) or is_perfect(verb)
    if is_auxiliary:
        fix = " ".join([g.in_place_of(verb, word), subject.text, *adverbs])
        return replace(
            g.through(subject[0], g.whole_word(verb)[-1]),
            fix,
            f"疑问句要把 {g.shown(verb)} 放到主语 {subject.text} 前面",
        )
    if clause.has_pronoun and word == "not" and (main := g.next_word(verb)) is not None and g.is_bare_verb(main):
        fix = f"{g.negative(present('do', person))} {subject.text}"
        return replace(g.through(subject[0], verb), fix, f"否定疑问句要用助动词：{wh.text.lower()} {fix}")
    described = word in ("so", "from", "not") or (verb.tag_ in ("VBG", "JJ") and not g.is_base(word) and word != "gon")
    if described and clause.has_pronoun:
        be = present("be", person)
        return insert_before(subject, be, f"这个问句缺少 be 动词，{subject.text} 前要加 {be}")
    is_verb = clause.is_tensed or (
        can_be(word, "VERB") and not word.endswith("ing") and (clause.has_pronoun or g.mostly_verb(word))
    )
    if not is_verb or word in ("got", "been", "gon", "wanna") or not verb.is_lower:
        return None
    base = g.base_of(word)
    in_past = (g.has_form(word, "VBD") and word != base) or time_of(subject[0], verb) is not None
    do = "did" if in_past else present("do", person)
    fix = " ".join([do, subject.text, *adverbs, base])
    return replace(
        g.through(subject[0], verb), fix, f"疑问句要在主语 {subject.text} 前加助动词 {do}，动词用原形 {base}"
    )


@rule(
    "question-order",
    confidence=0.96,
    wrong={
        "What means this word?": "What does this word mean?",
        "How to pronounce your name?": "How do you pronounce your name?",
        "How to get to the station?": "How do I get to the station?",
        "Do you can swim?": "Can you swim?",
        "Do you busy now?": "Are you busy now?",
    },
    right=["What means the most to you?", "How to cook rice", "I know how to swim.", "Do you clean your room?"],
)
def wrong_auxiliary(doc: Doc) -> Iterator[Edit]:
    for token in doc:
        pair = (token.lower_, word_at(token, 1))
        if (
            pair not in (("what", "means"), ("how", "to"))
            or g.closing_mark(token) != "?"
            or g.ends_phrase(token.nbor())
        ):
            continue
        if not opens_sentence(token) or has_later_verb(token.nbor(2)):
            continue
        if pair[0] == "how":
            fix = "do you" if word_at(token, 2) in ("say", "spell", "pronounce", "write", "read") else "do I"
            yield replace(token.nbor(), fix, f"how to… 不能单独作问句，要说 how {fix}…")
        elif (phrase := subject_at(token.nbor(2))) and word_at(phrase[0][-1], 1) == "?":
            fix = f"does {phrase[0].text} mean"
            yield replace(g.through(token.nbor(), phrase[0][-1]), fix, f"问意思要说 what {fix}")
    for question in questions(doc):
        do, verb, subject = question.auxiliary, question.verb, question.subject
        if do.lower_ not in g.DO or verb is None or subject.text.lower() not in g.NOMINATIVES | {"you"}:
            continue
        if (
            verb.lower_ in ("can", "will", "could", "should", "would")
            and verb.i == subject.end
            and not g.is_negated(do)
            and not g.is_negated(verb)
        ):
            fix = f"{verb.lower_} {subject.text}"
            yield replace(g.through(do, verb), fix, f"用 {verb.lower_} 提问时把它放到主语前，不加 {do.lower_}")
        elif word_at(do, -1) == "often" and verb.tag_ == "VBG":
            yield replace(verb, g.base_of(verb.lower_), f"前面已经有 {do.lower_}，{verb.lower_} 要用原形")
        elif lacks_verb(verb) or (verb.tag_ == "VBG" and verb.lower_.endswith("ing") and not g.is_base(verb.lower_)):
            be = (past if do.lower_ == "did" else present)("be", question.person or Person.PLURAL)
            yield g.replace_verb(do, be, f"{verb.lower_} 前面要有 be 动词，提问用 {be}，不用 {do.lower_}")


@rule(
    "question-tag",
    wrong={
        "You're coming with us, isn't it?": "You're coming with us, aren't you?",
        "She likes tea, isn't it?": "She likes tea, doesn't she?",
        "You can't swim, is it?": "You can't swim, can you?",
    },
    right=["It's cold, isn't it?", "I think it's fine, isn't it?", "You know, that is odd, isn't it?"],
)
def question_tag(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        if not clause.has_pronoun or clause.head.lower_ in ("it", "i") or not opens_sentence(clause.head):
            continue
        verb = clause.verb
        rest = list(g.words_after(verb))
        tag = doc[verb.i + len(rest) + 1 : verb.i + len(rest) + 6].text.lower().replace("n't", "")
        if not tag.startswith((", is it?", ", isnt it?")) or not clause.is_tensed or any(g.is_finite(t) for t in rest):
            continue
        word = g.spelled(verb)
        if word not in g.MODALS | g.FINITE_BE and not is_perfect(verb) and not (word in g.DO and g.is_negated(verb)):
            word = "did" if verb.tag_ == "VBD" else present("do", likeliest(clause.person, clause.head))
        denied = any(t.lower_ in g.NOT | {"never"} for t in doc[clause.head.i : verb.i + 2])
        fix = f"{word if denied else g.negative(word)} {clause.head.lower_}"
        start = verb.i + len(rest) + 2
        yield replace(
            doc[start : g.whole_word(doc[start]).end + 1], fix, f"反意疑问句要和前面的主语、动词一致，这里是 {fix}"
        )
