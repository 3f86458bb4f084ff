"""Where English wants the -ing form: after some verbs, after prepositions, and as a subject."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.correction.rules import grammar as g
from coach.correction.rules.base import Edit, replace, rule
from coach.correction.rules.grammar import word_at, word_set
from coach.correction.rules.predicates import opens_sentence
from domain.findings import Category

_TAKE_GERUND = word_set(
    "enjoy finish mind avoid keep practice practise consider suggest recommend imagine quit deny risk dislike"
)
_PHRASES_WITH_GERUND = {("give", "up"), ("feel", "like"), ("keep", "on"), ("have", "trouble"), ("have", "difficulty")}
_PREPOSITIONS = word_set("for of about without by at in on from after before with")
_TO_AS_PREPOSITION = word_set("forward addicted accustomed devoted committed dedicated opposed")
_PASTIMES = word_set("shopping swimming hiking fishing camping skiing jogging running sightseeing skating climbing")
_SAYINGS = word_set("let do be have please thank see say guess think hope bet mean suppose seem look sound wish like")
_JUDGING = word_set("is was makes helps takes costs keeps gives requires isn't")
# Nouns that the list of verb-like words would otherwise claim: "for show", "on call", "in need".
_NOUNS_AFTER_PREPOSITION = word_set(
    """show call need use hope pay play turn return check worry drink reply walk run drive look finish start stop hold
    catch hate like live want leave stay visit watch wash mean cut hit share pass stand move try go win build cook
    smile fly wish fix ride miss invite draw talk wait"""
)


def _ing(verb: Token) -> str:
    return g.inflect(verb.lower_, "VBG")


def infinitive_after(token: Token) -> Token | None:
    """The verb of a "to do" that follows this token."""
    if word_at(token, 1) != "to" or g.ends_phrase(token.nbor()):
        return None
    verb = token.nbor(2)
    is_verb = g.is_bare_verb(verb) or (verb.tag_ == "VB" and g.is_base(verb.lower_) and g.is_plain_word(verb))
    return verb if is_verb else None


def acts_as_verb(token: Token) -> bool:
    """Not a noun ("my plan"), nor a passive ("is considered")."""
    earlier = g.previous_word(token)
    if g.tag_at(token, -1) in ("DT", "PRP$", "JJ", "POS") and word_at(token, -1) not in ("all", "both"):
        return False
    if token.tag_ == "VBN" and (earlier is None or g.spelled(earlier) not in g.HAVE):
        return earlier is not None and earlier.lower_ in g.NOMINATIVES
    if earlier is not None and earlier.lower_ in g.NOMINATIVES | {"you"}:
        return True
    return token.pos_ == "VERB" and not (
        token.lower_.endswith("ed") and earlier is not None and g.spelled(earlier) in g.BE
    )


def object_is_elsewhere(verb: Token) -> bool:
    """As in "the things I need keep growing" or "what do you suggest to fix it"."""
    earlier = list(g.words_before(verb, 7))
    if any(t.lower_ in ("what", "which", "whatever", "who", "all", "everything", "anything", "as") for t in earlier):
        return True
    subject = next((t for t in earlier if t.lower_ in g.NOMINATIVES | {"you"}), None)
    follows_noun = subject is not None and g.tag_at(subject, -1) in ("NN", "NNS", "WDT")
    return (
        follows_noun and subject is not None and word_at(subject, -1) not in g.TIME_NOUNS | {"yesterday", "today"}
    ) or (verb.dep_ == "relcl" and subject is not None)


@rule(
    "gerund",
    Category.GRAMMAR,
    wrong={
        "I really enjoy to cook.": "I really enjoy cooking.",
        "Do you mind to wait outside?": "Do you mind waiting outside?",
        "He keeps ask me for money.": "He keeps asking me for money.",
        "She spends hours to choose a filter.": "She spends hours choosing a filter.",
        "I like go shopping.": "I like going shopping.",
        "Let's go to shopping.": "Let's go shopping.",
    },
    right=[
        "He is considered to be the best.",
        "Keep to the left.",
        "What do you suggest to fix it?",
        "I practise to improve.",
        "I have a mind to go.",
        "I go to swimming lessons.",
        "I like walks in the park.",
    ],
)
def gerund_after_verb(doc: Doc) -> Iterator[Edit]:
    for token in doc:
        base = g.base_of(token.lower_)
        if (base, word_at(token, 1)) in _PHRASES_WITH_GERUND and acts_as_verb(token):
            yield from _gerund_after(token.nbor(), f"{base} {word_at(token, 1)}", to_may_be_purpose=base == "give")
        elif base in _TAKE_GERUND and acts_as_verb(token) and not object_is_elsewhere(token):
            yield from _gerund_after(token, base, to_may_be_purpose=base in ("practice", "practise", "quit"))
        elif base in ("like", "love", "hate", "prefer", "stop") and not g.ends_phrase(token):
            earlier, verb = g.previous_word(token), token.nbor()
            has_subject = earlier is not None and (
                earlier.lower_ in g.NOMINATIVES | {"you"} or word_at(token, -1) in g.NOT and earlier.lower_ in g.DO
            )
            if (
                has_subject
                and verb.lower_ not in ("prefer", "want", "enjoy")
                and _is_surely_verb(verb)
                and not object_is_elsewhere(token)
            ):
                yield replace(verb, _ing(verb), f"{base} 后面不能直接跟动词原形，{verb.lower_} 要改成 {_ing(verb)}")
        elif base in ("spend", "waste") and token.pos_ == "VERB":
            yield from _time_spent(token)
        elif base == "go" and word_at(token, 1) in ("to", "for") and word_at(token, 2) in _PASTIMES:
            pastime = token.nbor(2)
            if not g.tag_at(pastime, 1).startswith("NN") or word_at(pastime, 1) in ("yesterday", "today", "tomorrow"):
                reason = f"固定说法是 go {pastime.lower_}，中间不加 {word_at(token, 1)}"
                yield replace(doc[token.i + 1 : token.i + 3], pastime.text, reason)


def _is_surely_verb(token: Token) -> bool:
    """Where a noun could stand as well."""
    word = token.lower_
    if not g.is_bare_verb(token) or word in g.MODALS | {"please", "like", "live", "back", "well", "up", "down", "out"}:
        return False
    if g.can_be(word, "ADJ") and not g.has_object(token):
        return False
    return not g.has_form(word, "VBN") or g.has_object(token) or word == "read"


def _gerund_after(last: Token, name: str, *, to_may_be_purpose: bool) -> Iterator[Edit]:
    if g.ends_phrase(last):
        return
    verb = infinitive_after(last)
    if verb is not None and not (to_may_be_purpose and verb.lower_ not in ("speak", "smoke", "write", "play")):
        reason = f"{name} 后面的动词用 -ing 形式，to {verb.lower_} 要改成 {_ing(verb)}"
        yield replace(g.through(last.nbor(), verb), _ing(verb), reason)
    elif _is_surely_verb(verb := last.nbor()) and word_at(last, -1) != "never":
        if name != "keep" or verb.lower_ not in ("watch", "hope", "hold", "count", "track", "pace", "score", "guard"):
            yield replace(verb, _ing(verb), f"{name} 后面的动词用 -ing 形式，{verb.lower_} 要改成 {_ing(verb)}")


def _time_spent(spend: Token) -> Iterator[Edit]:
    for token in g.words_after(spend, 5):
        if token.lower_ in g.DURATIONS | {"time", "weekend", "afternoon", "evening", "morning", "night"}:
            if (verb := infinitive_after(token)) and verb.lower_ not in ("be", "get", "make"):
                reason = (
                    f"“花时间做某事”是 {g.base_of(spend.lower_)} + 时间 + doing，to {verb.lower_} 要改成 {_ing(verb)}"
                )
                yield replace(g.through(token.nbor(), verb), _ing(verb), reason)
            return


@rule(
    "gerund",
    Category.GRAMMAR,
    wrong={
        "Thanks for pick me up!": "Thanks for picking me up!",
        "She is good at draw.": "She is good at drawing.",
        "He left without say goodbye.": "He left without saying goodbye.",
        "I'm looking forward to meet you.": "I'm looking forward to meeting you.",
        "I'm used to get up early.": "I'm used to getting up early.",
    },
    right=[
        "I used to get up early.",
        "This knife is used to cut bread.",
        "She is on call tonight.",
        "The people I work with know me well.",
        "Come on get up!",
        "He stepped forward to help me.",
        "I go home after work every day.",
    ],
)
def gerund_after_preposition(doc: Doc) -> Iterator[Edit]:
    for token in doc:
        word = token.lower_
        if word == "to" and token.i and (phrase := _phrase_ending_in_to(token)):
            verb = infinitive_after(token.nbor(-1))
            if verb is not None and (verb.lower_ not in ("work", "school") or g.has_object(verb)):
                yield replace(verb, _ing(verb), f"{phrase} 里的 to 是介词，{verb.lower_} 要改成 {_ing(verb)}")
        elif word in _PREPOSITIONS and not g.ends_phrase(token) and _governs_verb(token, verb := token.nbor()):
            yield replace(verb, _ing(verb), f"介词 {word} 后面的动词用 -ing 形式，{verb.lower_} 要改成 {_ing(verb)}")


def _phrase_ending_in_to(to: Token) -> str | None:
    before = word_at(to, -1)
    earlier = [g.base_of(g.spelled(t)) for t in g.words_before(to.nbor(-1), 4)]
    if before == "forward":
        return "look forward to" if "look" in earlier[:2] else None
    if before == "used":
        be = g.previous_word(to.nbor(-1))
        if be is not None and g.base_of(g.spelled(be)) == "get":
            return "get used to"
        is_habit = (
            be is not None and g.spelled(be) in ("am", "is", "are") and word_at(be, -1) in ("i", "we", "he", "she")
        )
        return "be used to" if is_habit else None
    return f"{before} to" if before in ("addicted", "accustomed") else None


def _governs_verb(preposition: Token, verb: Token) -> bool:
    word, before = verb.lower_, word_at(preposition, -1)
    if not g.is_base(word) or not g.is_plain_word(verb) or word in g.MODALS | {"please", "like", "let"}:
        return False
    skilled = (preposition.lower_, before) in (("at", "good"), ("at", "bad"), ("in", "interested"))
    if skilled and (g.mostly_verb(word) or word in ("paint", "dance")):
        return not g.tag_at(verb, 1).startswith("NN") or g.only_verb(word) or word in ("play", "make", "take", "watch")
    if not _is_surely_verb(verb):
        return False
    clear = g.has_object(verb) or (
        word_at(verb, 1) in ("to", "late", "up") and word not in ("need", "return", "reply", "use")
    )
    clear |= before in ("thanks", "you", "sorry") and word in ("reply", "wait", "share", "listen", "come")
    if not clear and (word in _NOUNS_AFTER_PREPOSITION or g.can_be(word, "ADJ") or g.has_form(word, "VBD")):
        return False
    if not g.mostly_verb(word) and (verb.pos_ != "VERB" and word_at(verb, 1) not in g.OBJECT_PRONOUNS):
        return False
    earlier = list(g.words_before(preposition, 8))
    may_be_adverb = preposition.lower_ in ("on", "in", "by", "before", "after", "about")
    if may_be_adverb and (
        g.base_of(before) in ("come", "go", "hold", "hang", "log", "sign", "drop", "stop", "move", "check", "get")
        or before in ("on", "now")
    ):
        return preposition.lower_ in ("before", "after")
    stranded = any(t.dep_ in ("relcl", "csubj", "acl") or t.lower_ in ("what", "who", "all") for t in earlier)
    return not (stranded and g.tag_at(preposition, -1).startswith(("VB", "JJ")) and word_at(preposition, -2) != "what")


@rule(
    "gerund-subject",
    Category.GRAMMAR,
    confidence=0.92,
    wrong={
        "Eat too much sugar is bad for you.": "Eating too much sugar is bad for you.",
        "Learn to drive is hard.": "Learning to drive is hard.",
        "I think learn English is useful.": "I think learning English is useful.",
        "Raise a child in Shanghai costs a fortune.": "Raising a child in Shanghai costs a fortune.",
    },
    right=[
        "Work is hard.",
        "Make sure the door is locked.",
        "Tell me dinner is ready.",
        "Hope your day is good.",
        "Watch straps are cheap.",
        "Check the oven is off.",
        "Travel insurance is useful.",
    ],
)
def gerund_subject(doc: Doc) -> Iterator[Edit]:
    for first in doc:
        word = first.lower_
        if (
            word not in _DOINGS
            or first.is_upper
            or not (opens_sentence(first) or word_at(first, -1) in ("think", "because"))
        ):
            continue
        if (
            g.ends_phrase(first)
            or word_at(first, 1) in g.NOT | {"-", "of", "you"}
            or g.closing_mark(first) == "?"
            and word in g.AUXILIARIES
        ):
            continue
        if not g.only_verb(word) and not g.has_object(first) and not _has_complement(first):
            continue
        for token in g.words_after(first, 9):
            if token.lower_ in _JUDGING or (token.lower_ == "can" and word_at(token, 1) in ("help", "make", "improve")):
                if word_at(token, -1) not in g.SUBJECT_PRONOUNS | {"that", "this", "there"}:
                    yield replace(first, _ing(first), f"动词作主语要用 -ing 形式，{word} 要改成 {_ing(first)}")
                break
            if g.is_finite(token) or token.lower_ in g.WH_WORDS | g.NOMINATIVES or token.pos_ in ("SCONJ", "CCONJ"):
                break


def _has_complement(verb: Token) -> bool:
    following = word_at(verb, 1)
    if following in ("abroad", "alone", "english", "too", "early", "late", "up", "overtime", "hard"):
        return verb.lower_ not in ("make", "work") or following in ("abroad", "overtime", "hard", "too")
    if verb.lower_ in ("live", "go", "swim", "run", "get"):
        return g.tag_at(verb, 1) in ("IN", "TO") or (following in _JUDGING and verb.lower_ == "swim")
    return verb.lower_ in ("play", "watch", "drink", "make", "take", "do", "keep", "buy", "find", "have") and (
        g.tag_at(verb, 1) in ("NN", "NNS", "NNP", "JJ") and following not in ("sure", "time", "strap", "note", "care")
    )


_DOINGS = word_set(
    """eat drink learn read write speak play watch live study travel work raise buy rent take make do go get drive ride
    swim run walk cook sleep stay keep find use have listen teach smoke wear spend save lose become be sing meet sit
    wake climb help talk wait"""
)
