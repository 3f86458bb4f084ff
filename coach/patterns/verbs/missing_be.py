"""Finds a missing "be" before an adjective or a place, where Mandarin needs no verb."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.edits import Edit, insert_before, replace
from coach.english.predicates import DAY_WORDS, Clause, Start, clauses, has_later_verb, opens_clause, opens_sentence
from coach.english.subject_number import is_somebody, likeliest, past, present
from coach.english.time_phrases import time_of
from coach.english.words import can_be, tag_at, word_at, word_set
from coach.patterns.rule import rule
from coach.patterns.verbs.verb_forms import is_modal, needs_be, verbs_after_auxiliaries
from domain.findings import Severity

# The dictionary has these as verbs or adverbs too, but with no object after them they describe the subject.
_ADJECTIVES = word_set(
    "busy free fine late ready sure ok okay right wrong slow full clean dry calm quiet cool warm thin sick happy good"
)
_FELT = word_set("tired bored interested excited scared satisfied disappointed embarrassed confused exhausted")
_NOT_PREDICATES = word_set(
    """better best likely just only first last next later very much many more most little less own same other such alone
    kind sort past half long further sure pretty real well kinda super early daily all enough myself"""
)
_OPINIONS = word_set("amazing delicious beautiful expensive cheap terrible boring interesting difficult good bad nice")
ALSO_ADVERBS = word_set("fast hard late slow quick high low loud")
_IN_ADVERBIALS = word_set("fact turn least last first time no")
_SUBORDINATES = g.WH_WORDS | g.SUBJECT_PRONOUNS | word_set("that because but so if and")
_ALSO_CHANGES = word_set("dry cool clean slow")
_VERDICTS = word_set("necessary unnecessary possible impossible unlikely wise unwise odd")
_OATHS = word_set("fucking freaking frigging")


def _is_adjective(token: Token) -> bool:
    word = token.lower_
    if not g.is_plain_word(token) or (g.has_object(token) and word != "worth"):
        return False
    if word in _ADJECTIVES | _FELT:
        return word_at(token, 1) not in ("up", "down", "out", "off") and tag_at(token, 1) not in (
            "VBP",
            "VBD",
            "VB",
            "VBZ",
        )
    if word in _NOT_PREDICATES or not can_be(word, "ADJ"):
        return False
    return (
        not can_be(word, "VERB")
        and (token.pos_ in ("ADJ", "ADV") or not can_be(word, "NOUN"))
        and not word.endswith(("ward", "ably"))
    )


def lacks_verb(first: Token) -> bool:
    """Whether what follows "do" is an adjective, so that "do" should be "be"."""
    described = describes(first)
    if described is None or tag_at(described, 1).startswith("VB"):
        return False
    return not g.is_base(described.lower_) or described.lower_ in ("busy", "ready", "free")


def describes(first: Token) -> Token | None:
    """The adjective of a predicate that starts here: "very angry", "not sure", "a little tired"."""
    graded = False
    for token in (first, *g.words_after(first, 4)):
        word = token.lower_
        if (word, word_at(token, 1)) in (("so", "far"), ("straight", "up")):
            return None
        if word == "pretty" and g.ends_phrase(token):
            return token
        if word in g.DEGREE_ADVERBS or word in ("not", "more", "much") or word in g.MID_ADVERBS:
            graded |= word in g.DEGREE_ADVERBS
        elif (word, word_at(token, 1)) not in (("a", "little"), ("a", "bit")) and word_at(token, -1) != "a":
            is_graded = (
                graded
                and (token.tag_ == "JJ" or can_be(word, "ADJ"))
                and not g.mostly_verb(word)
                and word not in _NOT_PREDICATES
            )
            if not (_is_adjective(token) or (is_graded and not g.has_object(token))):
                return None
            modifies_noun = tag_at(token, 1) in ("NN", "NNS", "NNP") and word_at(token, 1) not in DAY_WORDS
            return None if modifies_noun else token
    return None


def _lacks_be(clause: Clause) -> Token | None:
    """The word that needs "be" before it."""
    verb, first = clause.verb, clause.subject[-1].nbor()
    by_pronoun = clause.has_pronoun and clause.head.lower_ in g.NOMINATIVES
    joined = by_pronoun and clause.opener == "and" and first.lower_ in g.DEGREE_ADVERBS
    if (
        (clause.start is not Start.SURE and not joined)
        or g.is_asked(verb)
        or clause.opener in ("than", "as", "nor", "or")
    ):
        return None
    if by_pronoun and tag_at(clause.head, -1) in ("NN", "NNP", "DT") and clause.opener not in DAY_WORDS:
        return None
    if by_pronoun and first.tag_ == "VBP" and first.lower_ in _ALSO_CHANGES:
        return None  # "they crack when they dry"
    if (described := describes(first)) is not None:
        later = next((t for t in g.words_after(described) if g.is_finite(t) or t.lower_ in _SUBORDINATES), None)
        is_subject = later is not None and later.lower_ not in _SUBORDINATES
        return described if not is_subject and (by_pronoun or _is_described(clause, described)) else None
    word = g.next_word(verb) if verb.lower_ == "not" else verb
    if word is None or has_later_verb(verb):
        return None
    if by_pronoun:
        return word if _follows_be(word) else None
    if clause.head.lower_ == "it" and word.lower_ in ("raining", "snowing"):
        return word if opens_clause(clause.head) else None
    is_mine = clause.subject[0].lower_ == "my" and is_somebody(clause.head) and opens_sentence(clause.subject[0])
    return word if is_mine and word.lower_ in ("a", "an") and _follows_be(word) else None


def _is_described(clause: Clause, adjective: Token) -> bool:
    """Rather than a fragment, such as "something very spicy" or "the one close to my home"."""
    first, head, degree = clause.subject[0], clause.head.lower_, word_at(adjective, -1)
    graded = g.any_of(first.doc[clause.subject.end : adjective.i], g.DEGREE_ADVERBS | {"not"})
    last = clause.subject[-1]
    if can_be(last.lower_, "VERB") and last.tag_ != "NN" and g.any_of([adjective], ALSO_ADVERBS):
        return False  # "the battery drains really fast"
    if last.lower_.endswith("ing") and word_at(last, -1) == "'s":
        return False
    if g.has_form(last.lower_, "VBZ") and (tag_at(last, -1) == "NN" or word_at(last, -1) in ("this", "that")):
        return False
    if len(clause.subject) == 1:
        if head == "it" and _is_formal_object(clause, adjective):
            return False
        if head == "it" or (head == "you" and clause.opener == "think"):
            return True
        compared = word_at(adjective, 1) == "than" and clause.head.tag_ == "NNP"
        is_named = head in ("you", "this", "that") or clause.head.tag_ in ("NN", "NNP")
        return compared or (is_named and degree == "very") or (head in ("this", "that") and degree in ("so", "too"))
    if first.tag_ not in ("DT", "PRP$") or first.lower_ in ("a", "an", "no", "all") or head in ("one", "ones"):
        return False
    stands_alone = g.ends_phrase(adjective) or word_at(adjective, 1) in ("but", "today")
    is_paired = word_at(adjective, 1) == "and" and tag_at(adjective, 2) == "JJ" and word_at(adjective, 3) in ("", ".")
    stands_alone |= is_paired
    return (
        graded
        or (first.tag_ == "PRP$" and is_somebody(clause.head))
        or (stands_alone and adjective.lower_ in _OPINIONS)
    )


def _is_formal_object(clause: Clause, adjective: Token) -> bool:
    """Schools teach "I think it necessary to go", and it is right."""
    is_judged = g.base_of(clause.opener) in ("think", "believe")
    return is_judged and (word_at(adjective, 1) in ("to", "for", "that") or adjective.lower_ in _VERDICTS)


def _follows_be(token: Token) -> bool:
    """A verb in -ing, a place, an age or a noun, none of which can follow a subject directly."""
    word, following = token.lower_, word_at(token, 1)
    if word in ("at", "in"):
        # "We in the library study" has its verb, in the Mandarin order.
        has_verb = any(
            g.is_bare_verb(t) or t.lower_ in ("study", "work", "sleep")
            for t in g.words_after(token)
            if tag_at(t, -1).startswith("NN")
        )
        return tag_at(token, 1) in ("NN", "DT", "NNP", "PRP$") and following not in _IN_ADVERBIALS and not has_verb
    if word in ("a", "an"):
        return following not in ("little", "bit", "lot", "few", "while", "long")
    in_progress = g.has_form(word, "VBG") and not g.is_base(word) and token.is_lower and word not in _OATHS
    return in_progress or word == "from" or (token.like_num and following == "years")


def be_for(clause: Clause, in_past: bool) -> str:
    in_past = in_past or time_of(clause.subject[0], clause.verb) is not None
    return (past if in_past else present)("be", likeliest(clause.person, clause.head))


@rule(
    "missing-be",
    Severity.MAJOR,
    confidence=0.93,
    wrong={
        "I afraid of dogs.": "I am afraid of dogs.",
        "My boss very angry about it.": "My boss is very angry about it.",
        "The rent here too expensive for me.": "The rent here is too expensive for me.",
        "I not sure.": "I am not sure.",
        "She cooking dinner now.": "She is cooking dinner now.",
        "Yesterday I very tired.": "Yesterday I was very tired.",
        "He 20 years old.": "He is 20 years old.",
        "It raining outside.": "It is raining outside.",
        "The food delicious and cheap.": "The food is delicious and cheap.",
    },
    right=[
        "You ok?",
        "I clean my room on Sundays.",
        "I sure hope so.",
        "That makes it very easy.",
        "Something very spicy.",
        "We free the birds.",
        "A bit too sweet for me.",
        "My favourite so far",
        "I straight up forgot",
        "These paints get hard when they dry.",
        "I think it necessary to learn English.",
        "I think it very important for us to exercise.",
        "We believe it possible.",
    ],
)
def missing_be(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        if clause.head.lower_ not in g.INDEFINITES - {"everything", "everyone"} and (word := _lacks_be(clause)):
            if word.tag_ == "VBG" and word_at(word, -1) in ("always", "usually", "often", "never", "sometimes"):
                fix = present(g.base_of(word.lower_), likeliest(clause.person, clause.head))
                yield replace(word, fix, f"{word_at(word, -1)} 说的是习惯，用一般现在时 {fix}")
                continue
            be, last = be_for(clause, in_past=False), clause.subject[-1]
            yield replace(last, f"{last.text} {be}", f"{word.lower_} 不能单独作谓语，前面要加 {be}")


@rule(
    "missing-be",
    Severity.MAJOR,
    wrong={
        "Everything will fine.": "Everything will be fine.",
        "When will you back?": "When will you be back?",
        "The meeting will held on Friday.": "The meeting will be held on Friday.",
        "I don't want to late.": "I don't want to be late.",
        "Don't afraid.": "Don't be afraid.",
        "I will back here after lunch.": "I will be back here after lunch.",
    },
    right=["They will fine you.", "I will back you up.", "I will clean.", "You should slow down.", "I can sure try."],
)
def missing_be_after_auxiliary(doc: Doc) -> Iterator[Edit]:
    pairs = [(a, v) for a, v in verbs_after_auxiliaries(doc) if is_modal(a) or _forbids(a)]
    pairs += [
        (t, t.nbor())
        for t in doc
        if t.lower_ == "to" and g.base_of(word_at(t, -1)) in ("want", "need", "have") and not g.ends_phrase(t)
    ]
    for auxiliary, first in pairs:
        word = first.lower_
        described = describes(first)
        if described is not None and described.lower_ in (
            "clean",
            "dry",
            "cool",
            "warm",
            "slow",
            "calm",
            "free",
            "thin",
        ):
            described = (
                described if described != first or (word == "free" and not tag_at(first, 1).startswith("NN")) else None
            )
        returns = word == "back" and (
            g.ends_phrase(first) or word_at(first, 1) in ("from", "soon", "at", "in", "tomorrow", "here", "later", "by")
        )
        if described is not None and (
            tag_at(described, 1).startswith("VB") or (word_at(auxiliary, -1) == "i" and word == "right")
        ):
            continue
        if word == "there" and any(token.lower_ == "be" for token in g.words_after(first, 3)):
            continue
        if word == "able" and g.spelled(auxiliary) in ("can", "could"):
            continue
        if described is not None or returns or needs_be(first):
            name = g.shown(auxiliary)
            yield insert_before(first, "be", f"{name} 后面要跟动词原形，{(described or first).lower_} 前要加 be")


def _forbids(auxiliary: Token) -> bool:
    return auxiliary.lower_ == "do" and g.is_negated(auxiliary) and opens_clause(auxiliary)
