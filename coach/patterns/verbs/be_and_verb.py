"""Finds a "be" in front of a verb that needs none, or that needs another form after it."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.edits import Edit, replace
from coach.english.inversions import questions
from coach.english.predicates import Clause, clauses, has_later_verb
from coach.english.subject_number import Person, is_somebody, likeliest, past, present
from coach.english.words import can_be, tag_at, word_at, word_set
from coach.patterns.questions.question_auxiliaries import is_liking
from coach.patterns.rule import rule
from coach.patterns.verbs.verb_forms import PAST_ONLY

_STATIVE = word_set(
    """agree disagree want need know believe belong depend prefer hate love hope understand remember mean seem have own
    consist contain exist think feel miss forget cost wish decide enjoy"""
)
_NO_PASSIVE = word_set(
    """happen occur disappear appear die arrive exist belong consist remain come become rise emerge vanish depend
    succeed seem last graduate"""
)
_LASTING = word_set("exist belong consist depend seem")
_FEELINGS = word_set(
    """worry bore tire excite confuse marry satisfy disappoint embarrass scare annoy amaze exhaust impress frighten
    relax allow suppose addict bear engage"""
)
_ALSO_NOUN_FEELINGS = word_set("interest surprise shock stress")
_DONE_TO = word_set(
    """cancel delay finish make build call locate break steal sell write use publish deliver change damage destroy hold
    invite send fix repair solve lock book cover fill block pollute design invent ban include base postpone approve
    speak move reject accept know"""
)
_ACTIVITIES = word_set("work study sleep rain snow dance travel plan shop practice exercise help teach")
_HABITS = word_set("always usually often sometimes never every everyday seldom also ever mainly mostly")
# Each of these stands after "be" as a preposition, an adjective or a noun.
_NOT_VERBS_HERE = word_set("like near live close open welcome please back well down up off out over free fine mean")


_VERBS_AFTER_ALL = {("live", "in"), ("live", "with"), ("live", "alone"), ("live", "near"), ("like", "to")}
_SELDOM_PASSIVE = word_set("fail snow rain stay laugh cry smile wait")
_TWO_OBJECTS = word_set(
    """give tell offer ask call name send teach show pay award hand promise deny grant serve lend owe allow charge sell
    assign bring leave spare refuse get"""
)


def _after_be(clause: Clause) -> tuple[Token, Token] | None:
    """The last "be" of the verb phrase and the word after it."""
    be: Token | None = clause.verb
    while be is not None and g.spelled(be) in g.MODALS | g.HAVE:
        be = g.next_word(be)
    if be is None or g.spelled(be) not in g.BE or (verb := g.next_word(be)) is None:
        return None
    return (be, verb) if g.is_plain_word(verb) and can_be(verb.lower_, "VERB") else None


def _without_be(clause: Clause, be: Token, verb: Token, in_past: bool, why: str) -> Edit:
    base, person = g.base_of(verb.lower_), likeliest(clause.person, clause.head)
    adverbs = [t.text for t in be.doc[be.i + 1 : verb.i] if t.lower_ not in g.NOT]
    tensed = past if in_past else present
    if be.lower_ in ("be", "been"):
        words = [*adverbs, base if be.lower_ == "be" else g.inflect(base, "VBN")]
    elif g.is_negated(be):
        words = [g.negative(tensed("do", person)), *adverbs, base]
    else:
        words = [*adverbs, tensed(base, person)]
    return g.replace_verbs(g.through(be, verb), " ".join(words), why)


def _is_verb_after_be(clause: Clause, verb: Token) -> bool:
    """Rather than a noun or an adjective that is spelt like one: "it is love", "we are free"."""
    word, somebody = verb.lower_, is_somebody(clause.head)
    if word in g.BE or (g.is_base(word) and g.rarely_verb(word)) or g.any_of(g.words_after(verb, 3), ("or",)):
        return False
    if word == "like" and clause.head.lower_ in ("i", "we"):
        is_praise = word_at(verb, -1) == "really" and word_at(verb, 1) in ("your", "it", "this")
        if is_praise or (is_liking(verb) and not word_at(verb, 1).endswith("ing")):
            return True
    if word in _NO_PASSIVE - {"last", "come", "become"} and word_at(verb, -1) == "be":
        return not tag_at(verb, 1).startswith(("NN", "VBN"))  # "it will be die cast"
    if word in _NOT_VERBS_HERE:
        return somebody and (word, word_at(verb, 1)) in _VERBS_AFTER_ALL and tag_at(verb, 2) != "CD"
    if has_later_verb(verb) and not clause.has_pronoun:
        return False
    return _is_bare_verb_after_be(clause, verb) if g.is_base(word) else _is_third_person_after_is(clause, verb)


def _is_third_person_after_is(clause: Clause, verb: Token) -> bool:
    """As in "he is likes tea", and not "it is games"."""
    word = verb.lower_
    is_noun = can_be(word, "NOUN") and not (g.has_object(verb) and g.mostly_verb(word))
    is_noun &= not (is_somebody(clause.head) and (g.mostly_verb(word) or g.base_of(word) in _ACTIVITIES | {"live"}))
    singular = clause.person is Person.SINGULAR and clause.verb.lower_ == "is"
    linking = word in ("looks", "seems", "sounds", "means", "likes", "wants", "needs") and not g.ends_phrase(verb)
    return g.has_form(word, "VBZ") and singular and (not is_noun or (linking and word_at(verb, 1) != "that"))


def _is_bare_verb_after_be(clause: Clause, verb: Token) -> bool:
    """As in "I am agree". A form that is also a participle or an adjective may be right: "it is cut"."""
    word, somebody = verb.lower_, is_somebody(clause.head)
    if g.has_form(word, "VBN") or word in g.UNCHANGING:
        return word == "come" and word_at(verb, 1) == "from"
    if can_be(word, "ADJ") and not g.has_object(verb):
        return False
    if g.only_verb(word):
        return somebody or clause.has_pronoun or word in _DONE_TO | _STATIVE | _NO_PASSIVE
    if somebody:
        heads_noun = tag_at(verb, 1) in ("NN", "NNS") and not g.mostly_verb(word)
        felt = word in _FEELINGS or (word in _ALSO_NOUN_FEELINGS and not heads_noun)
        return felt or g.is_bare_verb(verb) or (word in _ACTIVITIES and not heads_noun)
    return _is_verb_of_thing(clause, verb)


def _is_verb_of_thing(clause: Clause, verb: Token) -> bool:
    """As in "it is rain now" and "the flight was delay". With a thing for its subject, most such words are nouns."""
    word = verb.lower_
    if clause.head.lower_ == "it" and word in ("rain", "snow"):
        return word_at(verb, 1) in ("now", "outside", "heavily", "today", "again")
    if word in ("look", "seem", "sound", "need", "take", "make") and clause.head.lower_ == "it":
        return not g.ends_phrase(verb) and word_at(verb, 1) not in ("or", "that", "and", "out", "away")
    by_agent = word_at(verb, 1) in ("by", "of", "in", "from") or clause.verb.lower_ in g.HAVE | g.MODALS
    was_done = (
        word in ("delay", "damage", "lock", "block", "ban") and g.ends_phrase(verb) and clause.verb.lower_ == "was"
    )
    return word in _DONE_TO and (by_agent or was_done or (word == "call" and tag_at(verb, 1) == "NNP"))


def _form_wanted(clause: Clause, be: Token, verb: Token) -> str | None:
    """VBN or VBG where the verb must change, and None where "be" must go."""
    word, following = verb.lower_, word_at(verb, 1)
    if (word, following) == ("get", "used") and g.spelled(be) in ("am", "is", "are"):
        return "VBG"
    if not g.is_base(word) or (word, following) in (("come", "from"), ("get", "used")):
        return None
    if word in _NO_PASSIVE:
        changes = word in ("come", "become", "rise", "disappear") and g.spelled(be) in ("am", "is", "are")
        return "VBG" if changes else None
    if _is_done_to(clause, be, verb):
        return "VBN"
    if word in _STATIVE | {"look", "sound", "like"} and following not in ("for", "at", "forward", "about", "after"):
        return None
    nearby = [*g.words_before(verb, 4), *g.words_after(verb, 8)]
    if be.lower_ == "been" or g.any_of(nearby, ("now", "still", "when", "while", "currently")):
        return "VBG"
    is_habit = word in ("live", "work") or g.any_of(nearby, _HABITS)
    by_thing = not is_somebody(clause.head) and word not in _ACTIVITIES
    return None if is_habit or by_thing or be.lower_ in ("was", "were", "be") else "VBG"


def _is_done_to(clause: Clause, be: Token, verb: Token) -> bool:
    word, following = verb.lower_, word_at(verb, 1)
    if (word in ("call", "name") and tag_at(verb, 1) == "NNP") or (word, following) == ("use", "to"):
        return True
    if g.has_object(verb) or tag_at(verb, 1) in ("NN", "NNS", "NNP") or word in _ACTIVITIES | {"go"}:
        return False
    if is_somebody(clause.head):
        return word in _FEELINGS | _ALSO_NOUN_FEELINGS | {"invite", "finish"} or following == "by"
    return word in _DONE_TO or following == "by" or be.lower_ in ("be", "been")


def _be_and_bare_verb(doc: Doc) -> Iterator[tuple[Clause, Token, Token, str | None]]:
    for clause in clauses(doc):
        found = _after_be(clause)
        # "All you do is talk" and "what she wants is sleep" are right.
        if found is None or any(t.lower_ in g.DO for t in g.words_before(clause.verb, 4)):
            continue
        be, verb = found
        if be.lower_ in ("'s", "s") and not is_somebody(clause.head) and clause.head.lower_ != "it":
            continue
        if verb.lower_ == "afford":
            continue  # it wants "can", which a phrase row gives
        if _is_verb_after_be(clause, verb):
            yield clause, be, verb, _form_wanted(clause, be, verb)


@rule(
    "extra-be",
    confidence=0.96,
    wrong={
        "I'm agree with you.": "I agree with you.",
        "It is depends on the traffic.": "It depends on the traffic.",
        "This charger is belong to me.": "This charger belongs to me.",
        "I am not agree.": "I don't agree.",
        "I am come from Hunan.": "I come from Hunan.",
        "Are you want some tea?": "Do you want some tea?",
        "He is always comes late.": "He always comes late.",
        "I am really like your idea.": "I really like your idea.",
        "The fish will be die.": "The fish will die.",
    },
    right=[
        "All I do is work.",
        "This is love.",
        "He is like a brother to me.",
        "The show is live.",
        "Call me if you are near my office.",
        "Are you like her?",
        "Is it cost effective?",
        "I'm sleep deprived.",
        "We're live in five.",
        "I'm like watching it right now.",
        "I am really like my mother.",
        "It will be die cast.",
    ],
)
def extra_be(doc: Doc) -> Iterator[Edit]:
    for clause, be, verb, form in _be_and_bare_verb(doc):
        if form is None:
            name = g.spelled(be)
            why = f"{g.base_of(verb.lower_)} 本身就是动词，前面不用加 {name}"
            yield _without_be(clause, be, verb, name in ("was", "were"), why)
    for question in questions(doc):
        be, asked = question.auxiliary, question.verb
        if be.lower_ not in g.FINITE_BE or asked is None or question.head.lower_ not in g.SUBJECT_PRONOUNS:
            continue
        word, pair = asked.lower_, (asked.lower_, word_at(asked, 1))
        is_state = word in _STATIVE - {"love", "hope"} or pair in _VERBS_AFTER_ALL or pair == ("come", "from")
        if (is_state or word == "speak") and g.is_plain_word(asked) and not (word == "mean" and g.ends_phrase(asked)):
            fix = "did" if be.lower_ in ("was", "were") else present("do", question.person or Person.PLURAL)
            yield g.replace_verb(be, fix, f"{word} 是实义动词，提问用 {fix}，不用 {be.lower_}")


@rule(
    "progressive-form",
    wrong={
        "I'm still wait for the plumber.": "I'm still waiting for the plumber.",
        "She is watch TV now.": "She is watching TV now.",
        "What are you talk about?": "What are you talking about?",
        "I'm get used to the food.": "I'm getting used to the food.",
    },
    right=["I am fine.", "We are close.", "It is work, not fun.", "Are you free?"],
)
def ing_after_be(doc: Doc) -> Iterator[Edit]:
    found = [(be, verb) for _, be, verb, form in _be_and_bare_verb(doc) if form == "VBG"]
    for question in questions(doc):
        be, asked = question.auxiliary, question.verb
        if be.lower_ in g.FINITE_BE and asked is not None and question.head.lower_ in g.NOMINATIVES | {"you"}:
            word = asked.lower_
            other_fix = _STATIVE | _FEELINGS | _NOT_VERBS_HERE | _NO_PASSIVE | g.UNCHANGING | {"speak", "finish", "run"}
            if g.is_bare_verb(asked) and word not in other_fix and not can_be(word, "ADJ") and word not in g.BE:
                found.append((be, asked))
    for be, verb in found:
        fix = g.inflect(verb.lower_, "VBG")
        yield replace(verb, fix, f"{g.spelled(be)} 后面表示正在做，{verb.lower_} 要改成 {fix}")


@rule(
    "past-participle",
    wrong={
        "The meeting has been postpone again.": "The meeting has been postponed again.",
        "I am worry about the exam.": "I am worried about the exam.",
        "My bike was stole.": "My bike was stolen.",
    },
    right=["The shop is close.", "The road was cut.", "He is broke.", "Everyone in my dorm is broke."],
)
def participle_after_be(doc: Doc) -> Iterator[Edit]:
    found = [(be, verb) for _, be, verb, form in _be_and_bare_verb(doc) if form == "VBN"]
    for clause in clauses(doc):
        pair = _after_be(clause)
        if pair and pair[1].lower_ in PAST_ONLY and not _is_active(clause, pair[1]):
            is_adjective = pair[1].lower_ in ("broke", "woke") and (
                is_somebody(clause.head) or clause.has_pronoun or clause.head.lower_.endswith(("one", "body"))
            )
            found += [] if is_adjective or pair[1].lower_ in ("was", "were", "rose") else [pair]
    for get in doc:
        if g.base_of(get.lower_) == "get" and word_at(get, 1) in _FEELINGS - {"bear", "worry", "tire", "exhaust"}:
            found.append((get, get.nbor()))
    for be, verb in found:
        fix = g.inflect(g.base_of(verb.lower_), "VBN")
        yield replace(verb, fix, f"{g.spelled(be)} 后面表示被动或状态，{verb.lower_} 要用过去分词 {fix}")


def _is_active(clause: Clause, verb: Token) -> bool:
    """Whether a past form is the sentence's own verb: nothing can be done to it, or it has an object."""
    word, base = verb.lower_, g.base_of(verb.lower_)
    if word in ("went", "came", "fell", "ran", "became", "grew", "swam") or (word, word_at(verb, 1)) == ("broke", "up"):
        return True
    if word in PAST_ONLY:
        return (g.has_object(verb) and base not in _TWO_OBJECTS) or (
            is_somebody(clause.head) and word in ("forgot", "saw", "ate", "knew")
        )
    if not g.has_form(word, "VBD") or word == base or clause.verb.lower_ not in g.FINITE_BE:
        return False
    if base in _SELDOM_PASSIVE or (base == "live" and is_somebody(clause.head)):
        return word_at(verb, 1) not in ("by", "at", "on", "out", "in", "from", "off") or base == "live"
    has_object = word_at(verb, 1) in ("me", "him", "us", "them", "my") and not has_later_verb(verb)
    return has_object and base not in _TWO_OBJECTS and not can_be(word, "ADJ") and verb.tag_ != "JJ"


@rule(
    "passive-of-intransitive",
    confidence=0.96,
    wrong={
        "The accident was happened near our school.": "The accident happened near our school.",
        "What was happened?": "What happened?",
        "My keys were disappeared.": "My keys disappeared.",
        "The team is consisted of five people.": "The team consists of five people.",
        "My phone was fell into the sink.": "My phone fell into the sink.",
    },
    right=[
        "What's happened?",
        "He is gone.",
        "She's arrived.",
        "He was succeeded by his son.",
        "It was last year.",
        "He was laughed off the stage.",
    ],
)
def passive_of_intransitive(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        found = _after_be(clause)
        if found is None or found[0].lower_ in ("'s", "s"):
            continue
        be, verb = found
        word, base = verb.lower_, g.base_of(verb.lower_)
        no_passive = base in _NO_PASSIVE and word.endswith("ed") and word_at(verb, 1) not in ("by", "upon")
        if no_passive or _is_active(clause, verb):
            why = f"{base} 是不及物动词，没有被动语态" if no_passive else f"{word} 本身就是谓语"
            in_past = g.spelled(be) in ("was", "were") or base not in _LASTING
            yield _without_be(clause, be, verb, in_past, f"{why}，前面不用加 {g.spelled(be)}")
    for be in doc:
        relative = word_at(be, -1) in ("what", "which", "who")
        if relative and be.lower_ in g.FINITE_BE and word_at(be, 1) in ("happened", "occurred", "died", "disappeared"):
            word = word_at(be, 1)
            yield replace(
                doc[be.i : be.i + 2], word, f"{g.base_of(word)} 是不及物动词，没有被动语态，前面不用加 {be.lower_}"
            )
