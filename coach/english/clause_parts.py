"""Finds the rest of a clause, for the rules that move words to its end."""

from spacy.tokens import Span, Token

from coach.english.grammar import NOMINATIVES, WH_WORDS, is_finite, through, words_after
from coach.english.words import word_set

_JOINERS = word_set("and but because so or when if while although then lol haha")
_LONGEST_REST = 9


def plain_rest(word: Token) -> Span | None:
    """What follows up to the end of the clause: empty if nothing does, None if it is too tangled to move words past."""
    last = word
    for following in words_after(word):
        if following.lower_ in _JOINERS:
            if following.lower_ in ("and", "or", "so") and following.head.pos_ != "VERB":
                return None
            break
        has_own_verb = is_finite(following) and following.pos_ == "AUX"
        if has_own_verb or following.lower_ in WH_WORDS | NOMINATIVES or following.i - word.i > _LONGEST_REST:
            return None
        last = following
    return through(word, last)[1:]
