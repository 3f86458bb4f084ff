"""Find the names in a text without an entity model. The tagger alone will not do: phone capitals are unreliable."""

from spacy.tokens import Doc, Token

from coach.assessment.vocabulary.common_words import is_also_a_name, is_common_word
from coach.lexicon.pinyin import is_pinyin
from coach.lexicon.spelling_data import dictionary_words, informal_words, zipf_frequencies

_PLACE_WORDS = frozenset(
    """airport avenue bay beach bridge city college district garden gate hill hospital hotel island lake mount mountain
    museum palace park province river road square station street temple tower university""".split()
)
_FIRST_WORDS = frozenset("new mount lake saint north south east west".split())
_TITLES = frozenset("mr mrs ms miss dr mr. mrs. ms. dr. xiao lao".split())
_MODIFIERS = frozenset({"det", "poss", "nummod", "amod"})
_EVERYDAY_ZIPF = 4.3


def name_places(doc: Doc) -> set[int]:
    """The indexes of the tokens that are names or parts of one."""
    words = [token for token in doc if token.is_alpha and token.is_ascii]
    trusts_capitals = _capitals_mean_something(words)
    found = {token.i for token in words if _is_name(token, trusts_capitals)}
    for token in words:
        if token.i - 1 in found and _ends_name(token, trusts_capitals):
            found.add(token.i)
    for token in reversed(words):
        if token.i + 1 in found and _begins_name(token):
            found.add(token.i)
    return found


def _capitals_mean_something(words: list[Token]) -> bool:
    """They do not in a text that is ALL CAPITALS, or Has One On Every Word."""
    return not all(token.text[0].isupper() for token in words) or all(token.pos_ == "PROPN" for token in words)


def _is_name(token: Token, trusts_capitals: bool) -> bool:
    word = token.lower_
    if word == "i":
        return False
    if _is_before_place_word(token) and (word in _FIRST_WORDS - {"new"} or not is_common_word(word)):
        return True
    if not is_common_word(word):
        is_listed = word in dictionary_words() or word in informal_words()
        return token.text[0].isupper() or is_pinyin(word) or (is_listed and token.pos_ in ("PROPN", "NOUN"))
    if trusts_capitals and token.is_title and not _opens_sentence(token):
        return token.pos_ in ("PROPN", "NOUN", "ADJ") or is_also_a_name(word)
    if token.i and token.nbor(-1).lower_ in _TITLES and token.pos_ in ("PROPN", "NOUN") and _is_name_like(token):
        return True
    if is_also_a_name(word):
        return _stands_as_name(token)
    return token.pos_ == "PROPN" and _is_rare_pinyin(word) and _is_bare(token)


def _is_before_place_word(token: Token) -> bool:
    """With no article, unlike "a beautifull park" and "the north gate"."""
    if token.i + 1 == len(token.doc) or token.nbor().lower_ not in _PLACE_WORDS:
        return False
    return not any(child.dep_ in ("det", "poss") for child in token.nbor().lefts)


def _opens_sentence(token: Token) -> bool:
    before = token.doc[max(token.i - 1, 0)]
    return bool(token.is_sent_start) or before.is_space or not (before.text[-1].isalnum() or before.text == ",")


def _stands_as_name(token: Token) -> bool:
    """Not "pay the bill", "mark the date" or "to be frank"."""
    if token.pos_ in ("VERB", "AUX"):
        return token.pos_ == "VERB" and _zipf(token.lower_) < _EVERYDAY_ZIPF and not any(token.children)
    if token.pos_ == "ADJ":
        return token.dep_ != "acomp" or token.head.tag_ != "VB"
    return _is_bare(token)


def _is_bare(token: Token) -> bool:
    return not any(child.dep_ in _MODIFIERS for child in token.children)


def _is_name_like(token: Token) -> bool:
    return token.nbor(-1).lower_ != "miss" or token.pos_ == "PROPN"


def _ends_name(token: Token, trusts_capitals: bool) -> bool:
    """ "zhongshan park", "harry potter" and "li ping", but not "Chinese food"."""
    if token.lower_ in _PLACE_WORDS:
        return not (trusts_capitals and token.nbor(-1).is_title and token.is_lower and token.nbor(-1).pos_ == "ADJ")
    is_rare = _zipf(token.lower_) < _EVERYDAY_ZIPF
    if is_pinyin(token.nbor(-1).lower_) and _is_rare_pinyin(token.lower_):
        return True
    return is_rare and token.pos_ in ("PROPN", "NOUN") and is_also_a_name(token.nbor(-1).lower_)


def _begins_name(token: Token) -> bool:
    """ "new york", and "Central Park" at the start of a sentence."""
    if token.lower_ in _FIRST_WORDS:
        return token.pos_ == "PROPN"
    if token.is_title and token.nbor().is_title:
        return token.pos_ == "PROPN" and token.dep_ in ("compound", "amod")
    return _is_rare_pinyin(token.lower_) and is_pinyin(token.nbor().lower_)


def _is_rare_pinyin(word: str) -> bool:
    return len(word) <= 5 and is_pinyin(word) and _zipf(word) < _EVERYDAY_ZIPF


def _zipf(word: str) -> float:
    return zipf_frequencies().get(word, 0)
