"""Finds an adverb in the wrong place."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.clause_parts import plain_rest
from coach.english.edits import Edit, mid_sentence, replace
from coach.english.grammar import (
    BE,
    DETERMINERS,
    DO,
    HAVE,
    MODALS,
    NOMINATIVES,
    NOT,
    OBJECT_PRONOUNS,
    SUBJECT_PRONOUNS,
    TIME_NOUNS,
    WH_WORDS,
    base_of,
    ends_phrase,
    mostly_verb,
    spelled,
    through,
    words_after,
    words_before,
)
from coach.english.nominals import is_hyphenated, opens_clause
from coach.english.words import can_be, is_only, tag_at, word_at, word_set
from coach.patterns.rule import rule
from domain.findings import Severity

_FREQUENCY = word_set("always usually often never seldom rarely sometimes")
_FEELINGS = word_set("like love enjoy miss want hate need")
_RESOLVING = word_set("vow promise swear decide learn try hope")
_LINKING = word_set("be seem look become remain sound")


def _is_main_verb(word: Token) -> bool:
    is_auxiliary = spelled(word) in BE | MODALS | DO | HAVE or not word.is_alpha
    return not is_auxiliary and can_be(word.lower_, "VERB") and (word.pos_ == "VERB" or mostly_verb(word.lower_))


@rule(
    "adverb-position",
    wrong={
        "I go always to the gym.": "I always go to the gym.",
        "She drinks often coffee.": "She often drinks coffee.",
        "I like also this song.": "I also like this song.",
    },
    right=[
        "I go often to the gym.",
        "I am always late.",
        "I think sometimes we need a rest.",
        "I said never again.",
        "I vowed never to intentionally hurt an animal.",
    ],
)
def adverb_after_verb(doc: Doc) -> Iterator[Edit]:
    for adverb in doc[2:-1]:
        if adverb.lower_ not in _FREQUENCY | {"also"} or ends_phrase(adverb) or is_hyphenated(adverb):
            continue
        verb, after = adverb.nbor(-1), adverb.nbor()
        if word_at(verb, -1) not in NOMINATIVES or not _is_main_verb(verb) or not opens_clause(verb.nbor(-1)):
            continue
        if base_of(verb.lower_) in _LINKING | {"think", "say", "know", "guess", "mean", "find", "believe"}:
            continue
        is_object = (
            after.lower_ in DETERMINERS - {"every", "that"} or after.pos_ == "NOUN" or is_only(after.lower_, "NOUN")
        )
        is_object = is_object and not {after.lower_, word_at(after, 1)} & TIME_NOUNS
        is_fixed = adverb.lower_ in ("always", "usually", "never") and after.tag_ in ("IN", "TO", "JJ")
        is_fixed &= not (after.lower_ == "to" and base_of(verb.lower_) in _RESOLVING)
        if is_object or (is_fixed and tag_at(after, 1) != "VB"):
            yield replace(through(verb, adverb), f"{adverb.text} {verb.text}", f"{adverb.text} 要放在 {verb.text} 前面")


@rule(
    "adverb-position",
    wrong={
        "I also am a student.": "I am also a student.",
        "He always is late.": "He is always late.",
        "I never will forget it.": "I will never forget it.",
        "I only can stay an hour.": "I can only stay an hour.",
    },
    right=["He is late, as he always is.", "I never was good at maths.", "We all are.", "I always have tea."],
)
def adverb_before_auxiliary(doc: Doc) -> Iterator[Edit]:
    for adverb in doc[1:-2]:
        word, verb = adverb.lower_, word_at(adverb, 1)
        if word in ("always", "usually", "often", "also"):
            is_misplaced = verb in ("am", "is", "are") or (word == "always" and verb in ("can", "will"))
        else:
            is_misplaced = (word, verb) in (("never", "will"), ("only", "can"))
        if not is_misplaced or word_at(adverb, -1) not in SUBJECT_PRONOUNS or not opens_clause(adverb.nbor(-1)):
            continue
        auxiliary = adverb.nbor()
        is_elliptical = ends_phrase(auxiliary) or tag_at(auxiliary, 1) in ("IN", "CC", "WRB")
        if not is_elliptical and word_at(auxiliary, 1) not in NOT and word_at(auxiliary, 1) != "be":
            yield replace(through(adverb, auxiliary), f"{verb} {word}", f"{word} 要放在 {verb} 后面")


@rule(
    "adverb-position",
    wrong={
        "Always I get up early.": "I always get up early.",
        "Always he is late.": "He is always late.",
        "Always it rains in June.": "It always rains in June.",
        "Just I want to sleep.": "I just want to sleep.",
        "Almost I forgot my keys.": "I almost forgot my keys.",
    },
    right=[
        "Usually I get up early.",
        "As always I was late.",
        "Sometimes he is late.",
        "Just you wait.",
        "It was just I who knew.",
        "Almost everyone came.",
    ],
)
def adverb_before_subject(doc: Doc) -> Iterator[Edit]:
    for adverb in doc[:-2]:
        if adverb.lower_ not in ("always", "just", "almost") or not opens_clause(adverb):
            continue
        word, subject = adverb.lower_, adverb.nbor()
        if subject.lower_ in NOMINATIVES | {"it"} and subject.whitespace_ and _goes_with_verb(word, subject):
            yield replace(through(adverb, subject), f"{subject.text} {word}", f"{word} 不放在句首，要放在主语后面")


def _goes_with_verb(adverb: str, subject: Token) -> bool:
    verb = subject.nbor()
    if adverb == "almost":
        return verb.tag_ == "VBD" and _is_main_verb(verb)
    if adverb == "just":  # "Just I know" may mean that nobody else does
        return base_of(verb.lower_) in _FEELINGS | {"take", "cost"} and word_at(subject, -2) != ","
    return subject.lower_ != "it" or verb.tag_ in ("VBZ", "VBD")


@rule(
    "very-much-position",
    wrong={
        "I like very much this song.": "I like this song very much.",
        "She speaks very well English.": "She speaks English very well.",
        "I miss so much my family.": "I miss my family so much.",
    },
    right=["I like this song very much.", "I want so much more.", "I need so much help.", "I know very well the risk."],
)
def adverb_before_object(doc: Doc) -> Iterator[Edit]:
    for verb in doc[:-3]:
        adverb = f"{word_at(verb, 1)} {word_at(verb, 2)}"
        if adverb in ("very much", "so much", "a lot"):
            is_object = word_at(verb, 3) in DETERMINERS - {"that", "every"} | OBJECT_PRONOUNS
            is_object = is_object or (adverb == "very much" and tag_at(verb, 3).startswith("NN"))
            fits = is_object and base_of(verb.lower_) in _FEELINGS - {"want", "need"}
        else:
            fits = adverb == "very well" and base_of(verb.lower_) in ("speak", "play") and tag_at(verb, 3)[:2] == "NN"
        if fits and (rest := plain_rest(verb.nbor(2))) and len(rest) < 5 and rest[-1].lower_ not in TIME_NOUNS:
            reason = f"{adverb} 不能插在动词和宾语之间，要放到 {rest.text} 后面"
            yield replace(through(verb.nbor(), rest[-1]), f"{rest.text} {adverb}", reason)


@rule(
    "very-much-position",
    Severity.MINOR,
    wrong={"I very much like this song.": "I like this song very much."},
    right=["I very much hope that you can come.", "I would very much like to come.", "I very much want to go."],
)
def very_much_before_verb(doc: Doc) -> Iterator[Edit]:
    for very in doc[1:-3]:
        if (very.lower_, word_at(very, 1)) != ("very", "much") or word_at(very, -1) not in NOMINATIVES:
            continue
        rest = plain_rest(very.nbor(2)) if base_of(word_at(very, 2)) in ("like", "love", "miss") else None
        if rest and len(rest) < 4 and rest[0].lower_ != "to":
            fix = f"{very.nbor(2).text} {rest.text} very much"
            yield replace(through(very, rest[-1]), fix, f"very much 通常放在宾语 {rest.text} 后面")


@rule(
    "enough-position",
    wrong={
        "He isn't enough old to drive.": "He isn't old enough to drive.",
        "The room is enough big.": "The room is big enough.",
    },
    right=["There is enough hot water.", "We have enough left to share.", "Is there enough light to read?"],
)
def enough_before_adjective(doc: Doc) -> Iterator[Edit]:
    for enough in doc[1:-1]:
        if enough.lower_ != "enough" or not can_be((adjective := enough.nbor()).lower_, "ADJ"):
            continue
        before = [spelled(word) for word in words_before(enough, 3)]
        is_predicate = set(before[:2]) & BE and "there" not in before and before[0] in BE | NOT | SUBJECT_PRONOUNS
        is_last = ends_phrase(adjective) or word_at(adjective, 1) in ("to", "for")
        if is_predicate and is_last and adjective.pos_ != "NOUN" and adjective.lower_ not in ("left", "light"):
            yield replace(
                through(enough, adjective), f"{adjective.text} enough", f"enough 要放在 {adjective.text} 后面"
            )


def _negation_before(word: Token) -> Token | None:
    """The "not" of a simple statement, whose only verb phrase it negates."""
    clause = []
    for before in words_before(word, 12):
        clause.append(before)
        if opens_clause(before):
            break
    if not clause or clause[-1].lower_ not in SUBJECT_PRONOUNS | {"my"}:
        return None
    if any(
        w.lower_ in WH_WORDS | SUBJECT_PRONOUNS - {"it", "you"} | {"and", "to", "that", "only", "just"}
        for w in clause[:-1]
    ):
        return None
    if sum(w.pos_ == "VERB" and can_be(w.lower_, "VERB") for w in clause) > 1 or word_at(clause[-1], -1) in (
        "if",
        "when",
    ):
        return None
    return next((w for w in clause if w.lower_ in NOT), None)


@rule(
    "too-either",
    wrong={
        "I don't like coriander too.": "I don't like coriander either.",
        "She can't swim, too.": "She can't swim, either.",
    },
    right=["Don't you like it too?", "It isn't too hot.", "I can't wait to see you too.", "I hope he isn't ill too."],
)
def too_in_negative(doc: Doc) -> Iterator[Edit]:
    for too in doc[2:]:
        if too.lower_ != "too" or not ends_phrase(too) or word_at(too, 1) in ("?", "-", ","):
            continue
        negation = _negation_before(too.nbor(-1) if word_at(too, -1) == "," else too)
        if negation is not None and word_at(negation, 1) not in ("wait", "want", "mean", "need", "have", "too"):
            yield replace(too, "either", "否定句里的“也”用 either，不用 too")


@rule(
    "all-position",
    Severity.MINOR,
    wrong={"They all are my friends.": "They are all my friends.", "We both are tired.": "We are both tired."},
    right=["Yes, we all are.", "They are all my friends.", "We all have one."],
)
def all_before_be(doc: Doc) -> Iterator[Edit]:
    for word in doc[1:-2]:
        if word.lower_ in ("all", "both") and word_at(word, -1) in ("we", "they") and word_at(word, 1) == "are":
            be = word.nbor()
            if opens_clause(word.nbor(-1)) and not ends_phrase(be) and word_at(be, 1) not in NOT:
                yield replace(through(word, be), f"are {word.lower_}", f"{word.lower_} 通常放在 are 后面")


@rule(
    "all-not",
    Severity.MINOR,
    wrong={"We all don't like it.": "None of us like it.", "They both can't swim.": "Neither of them can swim."},
    right=["We don't all like it.", "We all like it.", "Not all of us came."],
)
def all_before_not(doc: Doc) -> Iterator[Edit]:
    for subject in doc[:-4]:
        pronoun = {"we": "us", "they": "them"}.get(subject.lower_)
        if not pronoun or word_at(subject, 1) not in ("all", "both") or word_at(subject, 3) not in NOT:
            continue
        auxiliary = spelled(subject.nbor(2))
        has_either = any(word.lower_ in ("either", "yet") for word in words_after(subject))
        if auxiliary in ("do", "can", "will") and opens_clause(subject) and not has_either:
            none = "none" if word_at(subject, 1) == "all" else "neither"
            fix = f"{none} of {pronoun}" if auxiliary == "do" else f"{none} of {pronoun} {auxiliary}"
            reason = f"“都不”要说 {none} of {pronoun}，不说 {mid_sentence(through(subject, subject.nbor(3)))}"
            yield replace(through(subject, subject.nbor(3)), fix, reason)
