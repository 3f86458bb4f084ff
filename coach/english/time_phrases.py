"""Finds phrases that name a past time, and the clause that each belongs to."""

from datetime import UTC, datetime, timedelta

from spacy.tokens import Doc, Span, Token

from coach.english import grammar as g
from coach.english.predicates import once_per_doc, opens_clause
from coach.english.words import tag_at, word_at, word_set

_PERIODS = (
    g.WEEKDAYS
    | g.MONTHS
    | word_set("night week weekend month year summer winter spring autumn fall semester term time christmas evening")
)

_FIRST_YEAR = 1900
YOUTH = word_set("young little small child kid student boy girl teenager baby younger")
# After these a time word is a noun, or the start of a span that reaches the present.
_NOT_ADVERBIAL_AFTER = word_set(
    """since from than of about for until till like as by to with the my our your his her their its this that is was a
    after before unlike versus vs on at in over"""
)
CLAUSE_WORDS = g.WH_WORDS | word_set("that because but so if although though while than as")
_STATES = word_set("like love want need know think hope believe remember miss hate prefer feel live work have mean")


_AMOUNT_WORDS = g.DURATIONS | word_set("a an few several many some long time half couple about just not almost")


@once_per_doc
def past_times(doc: Doc) -> list[Span]:
    found = []
    for token in doc:
        phrase = _past_time_at(token)
        if phrase is None or word_at(phrase[-1], 1) in ("'s", "'", "of", "-", "s"):
            continue
        if word_at(phrase[0], -1) not in _NOT_ADVERBIAL_AFTER:
            found.append(phrase)
    return found


def _past_time_at(token: Token) -> Span | None:
    doc, word, following = token.doc, token.lower_, word_at(token, 1)
    if word == "yesterday":
        if (word_at(token, -3), word_at(token, -2), word_at(token, -1)) == ("the", "day", "before"):
            return doc[token.i - 3 : token.i + 1]
        return doc[token.i : token.i + 1 + (following in ("morning", "afternoon", "evening", "night"))]
    if word == "last" and following in _PERIODS and token.pos_ != "VERB":
        return doc[token.i : token.i + 2]
    if word == "ago":
        first = token
        for earlier in g.words_before(token, 5):
            if not (earlier.like_num or earlier.lower_ in _AMOUNT_WORDS):
                break
            first = earlier
        return g.through(first, token)
    if word == "in" and following.isdecimal() and len(following) == 4 and _is_past_year(int(following)):
        return doc[token.i : token.i + 2] if tag_at(token, 2) not in ("NN", "NNS") else None
    if (word, following) == ("just", "now") or (word, following, word_at(token, 2)) == ("the", "other", "day"):
        return doc[token.i : token.i + 2 + (word == "the")]
    if word == "this" and following == "morning":
        return doc[token.i : token.i + 2]
    if word == "when" and following in g.NOMINATIVES and word_at(token, 2) in ("was", "were"):
        for last in doc[token.i + 3 : token.i + 6]:
            is_age = (last.like_num and word_at(last, 1) != "years") or last.lower_ == "old"
            if (
                (last.lower_ in YOUTH and word_at(last, 1) not in YOUTH)
                or is_age
                or last.lower_ in ("school", "college")
            ):
                return g.through(token, last)
    return None


def _is_past_year(year: int) -> bool:
    """Two days' grace, so that a year is over in every time zone before it counts as past."""
    return _FIRST_YEAR <= year < (datetime.now(UTC) - timedelta(days=2)).year


def time_of(first: Token, verb: Token) -> Span | None:
    """The past time that belongs to the clause from `first`: just before it, or after the verb with no verb between."""
    for time in past_times(verb.doc):
        if 0 <= first.i - time.end <= 4 and _is_aside(verb.doc[time.end : first.i]):
            if _is_fronted(time):
                return time
        elif 0 < time.start - verb.i <= 12 and _reaches(verb, time):
            return time
    return None


def _is_aside(words: Span) -> bool:
    """Nothing, a comma, or the "after work" of "yesterday after work I…"."""
    if words.text in ("", ","):
        return True
    return words[0].lower_ in ("after", "at", "in", "on") and all(
        t.tag_ in ("IN", "DT", "NN", "CD", ",") for t in words
    )


def _is_fronted(time: Span) -> bool:
    if time.text.lower() == "last time" and word_at(time[0], -1) not in ("", ".", "but"):
        return False
    # "So last night I get home and…" opens a story told in the present.
    return (opens_clause(time[0]) or word_at(time[0], -1) == "because") and word_at(time[0], -1) != "so"


def _reaches(verb: Token, time: Span) -> bool:
    between = verb.doc[verb.i + 1 : time.start]
    is_event = g.base_of(g.spelled(verb)) not in _STATES | {"be"}
    for token in between:
        word = token.lower_
        joined = token.nbor() if word == "and" else token
        if is_event and word_at(joined, -1) == "and" and (joined.pos_ != "VERB" or _is_plain_present(joined)):
            continue
        if g.is_break(token) or word in CLAUSE_WORDS or word in g.NOMINATIVES or word in ("and", "since", "from"):
            return False
        if token.pos_ in ("VERB", "AUX") and word_at(token, -1) not in ("to", "go"):
            return False
        if word in ("about", "for", "of", "after", "with") and g.base_of(g.spelled(verb)) in _STATES | {"be"}:
            return False
    if _dates_a_noun(verb, between) or (word_at(time[-1], 1), word_at(time[-1], 2)) == ("and", "today"):
        return False
    following = next(g.words_after(time[-1], 1), None)
    opens_next_clause = following is not None and (following.lower_ in g.SUBJECT_PRONOUNS or g.is_finite(following))
    return not opens_next_clause


def _dates_a_noun(verb: Token, between: Span) -> bool:
    """As in "I'm writing about my order last week" and "I love your post yesterday"."""
    if verb.lower_ in ("like", "love") and word_at(verb, 1) == "your":
        return True
    links = ("about", "after", "over", "double", "twice", *(("on", "up") if verb.tag_ == "VBG" else ()))
    return any(t.lower_ in links and word_at(t, 1) in ("the", "my", "your", "our", "that") for t in between)


def _is_plain_present(verb: Token) -> bool:
    return g.is_base(verb.lower_) and verb.lower_ not in g.UNCHANGING and not g.has_form(verb.lower_, "VBD")
