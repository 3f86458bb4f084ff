"""Recognises phrases that look like a verb out of place only because chat drops hyphens and commas."""

from spacy.tokens import Token

from coach.english.words import can_be, tag_at, word_at, word_set

_PHRASAL_NOUNS = word_set(
    """take-out take-away take-off make-up make-believe check-in check-out check-up check-ups pick-up drop-off stand-up
    buy-in drive-in drive-through walk-in walk-ins eat-in sit-down sing-along sing-alongs follow-up sign-up log-in"""
)
_COMPOUND_NOUNS = word_set(
    """read-access write-access read-receipts wait-time wait-times call-log call-logs call-history show-notes play-time
    play-dough play-testing play-store build-tools build-times swim-lessons swim-practice swim-class return-trip
    return-trips return-ticket return-tickets return-flight return-flights pay-cut pay-cuts pay-rise pay-slips
    pull-request pull-requests push-notifications watch-history watch-list wish-list use-cases start-time start-date"""
)
_SECOND_HALVES = word_set("deprived obsessed based effective related oriented driven saving friendly")
_REMARKS = word_set(
    """see-you have-fun take-care tell-me wish-me trust-me count-me believe-me thank-you guess-what feel-free hope-you
    come-get come-on go-ahead"""
)


def _pair(first: Token) -> str:
    return f"{first.lower_}-{word_at(first, 1)}"


def opens_compound_noun(token: Token) -> bool:
    """Whether the word starts a compound noun: "stand up comedy" and "write access", but not "pick up my son"."""
    has_object = tag_at(token, 2) in ("DT", "PRP$", "PRP") or word_at(token, 2) == "for"
    return _pair(token) in _COMPOUND_NOUNS or (_pair(token) in _PHRASAL_NOUNS and not has_object)


def opens_compound_adjective(token: Token) -> bool:
    """Whether the word starts a compound adjective, as in "sleep deprived" and "cost effective"."""
    return word_at(token, 1) in _SECOND_HALVES and tag_at(token, -1) != "TO" and not token.lower_.endswith("ly")


def is_filler(token: Token) -> bool:
    """Whether the word is a filler: "he sort of was", "she has like the best dog", "ya know", "cause I like it"."""
    if token.lower_ == "cause":
        return word_at(token, 1) in ("i", "he", "she", "we", "they", "its") or tag_at(token, 2) in ("VBP", "VBZ", "MD")
    if token.lower_ == "like":
        return token.tag_ == "UH" and (
            word_at(token, 1) in (",", "...") or word_at(token, -1) in ("has", "have", "had")
        )
    return _pair(token) == "sort-of" or (word_at(token, -1), token.lower_) == ("ya", "know")


def may_own_next(noun: Token) -> bool:
    """Whether the noun may be a possessive that has lost its apostrophe: "toms phone", "this guys name"."""
    return noun.lower_.endswith("s") and not noun.lower_.endswith(("ss", "us")) and can_be(word_at(noun, 1), "NOUN")


def opens_remark(token: Token) -> bool:
    """Whether the word starts a sentence of its own with no mark before it: "I'm in see you there"."""
    return _pair(token) in _REMARKS
