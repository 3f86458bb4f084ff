"""Helpers for verbs and the words around them. They go by the dictionary, as the parser mistags faulty text."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache

from spacy.tokens import Span, Token
from wordfreq import zipf_frequency

from coach.english.chat_phrases import opens_compound_adjective, opens_compound_noun
from coach.english.edits import Edit, replace
from coach.english.words import CACHED_WORDS, is_only, parts_of_speech, tag_at, word_at, word_set
from coach.lexicon.inflection import listed_forms

MODALS = word_set("can could will would shall should may might must")
FINITE_BE = word_set("am is are was were")
BE = FINITE_BE | {"be", "been", "being"}
DO = word_set("do does did")
HAVE = word_set("have has had")
AUXILIARIES = MODALS | FINITE_BE | DO | HAVE
NOT = word_set("not n't nt")
WH_WORDS = word_set("what where when why how who whom whose which")
NOMINATIVES = word_set("i he she we they")
SUBJECT_PRONOUNS = NOMINATIVES | {"you", "it"}
OBJECT_PRONOUNS = word_set("me you him her it us them")
INDEFINITES = word_set(
    "everyone everybody everything someone somebody something anyone anybody anything nobody nothing"
)
DETERMINERS = word_set("a an the my your his her its our their this that these those some any every each another no")
MID_ADVERBS = word_set(
    """always usually often sometimes never seldom rarely also just really still only even already ever actually finally
    probably definitely certainly suddenly hardly almost normally generally simply totally recently barely truly
    absolutely completely accidentally quickly immediately eventually basically honestly mostly mainly strongly
    currently constantly frequently occasionally gradually"""
)
DEGREE_ADVERBS = word_set("very so too really quite pretty extremely super rather")
# Their past is spelt like their base, so "he put" may be right.
UNCHANGING = word_set(
    """put cut hit let set read cost hurt quit shut spread bet beat fit upset split burst cast broadcast wet shed spit
    knit reset forecast bid rid"""
)
# The dictionary lists these as nouns or adjectives too, but with no determiner they are nearly always verbs.
_MOSTLY_VERBS = word_set(
    """go like want need make take get give come see say tell know think feel look find keep leave meet pay buy sell eat
    drink read write run swim walk talk play try use wait watch wear win visit stay start stop call cook drive live hate
    hope miss move pick put catch carry hold wash ride sing cry laugh smile jump throw send spend show turn join save
    build lose ask pass draw climb wake sit stand fly wish worry mean check bring fix reply finish push pull hear listen
    cut hit let do have share forget follow invite return relax"""
)
_SPELLED_OUT = {"'m": "am", "m": "am", "'re": "are", "re": "are", "'ve": "have", "ve": "have", "'ll": "will"}
_SPELLED_OUT |= {"ll": "will", "ca": "can", "wo": "will", "sha": "shall"}
_NEGATIVES = {"am": "am not", "can": "can't", "will": "won't", "may": "may not"}
_PREFERRED_FORMS = {("bear", "VBN"): "borne", ("wake", "VBD"): "woke", ("wake", "VBN"): "woken", ("lie", "VBD"): "lied"}
_UNREAL = word_set("if wish wished wishes though suppose only rather imagine unless")
_RAREST_ZIPF = 2.8  # just below the end of the short frequency list


@lru_cache(CACHED_WORDS)
def _inflections(base: str) -> Mapping[str, tuple[str, ...]]:
    forms = dict(listed_forms(base, "VERB"))
    return {"VBN": forms.get("VBD", (base,))} | forms


def is_base(word: str) -> bool:
    return word in parts_of_speech(word).get("VERB", ())


def base_of(word: str) -> str:
    return parts_of_speech(word).get("VERB", (word,))[0]


def inflect(base: str, form: str) -> str:
    """The verb in the form with this Penn tag: VBZ, VBD, VBN or VBG."""
    return _PREFERRED_FORMS.get((base, form)) or _inflections(base).get(form, (base,))[0]


def has_form(word: str, form: str) -> bool:
    return any(word in _inflections(base).get(form, ()) for base in parts_of_speech(word).get("VERB", ()))


def only_verb(word: str) -> bool:
    return is_only(word, "VERB")


def mostly_verb(word: str) -> bool:
    return only_verb(word) or base_of(word) in _MOSTLY_VERBS


@lru_cache(CACHED_WORDS)
def rarely_verb(base: str) -> bool:
    """Whether the word is seldom a verb, like "summer" or "near": its -ed and -ing forms are 100 times rarer."""
    inflected = max(zipf_frequency(inflect(base, form), "en", "small", _RAREST_ZIPF) for form in ("VBD", "VBG"))
    return zipf_frequency(base, "en", "small") - inflected > 2


def is_bare_verb(token: Token) -> bool:
    """Whether the word is a base form that is no noun here: it is mostly a verb, or an object follows."""
    word = token.lower_
    if not is_base(word) or rarely_verb(word) or not is_plain_word(token) or opens_compound_noun(token):
        return False
    by_object = has_object(token) and (token.pos_ == "VERB" or word_at(token, 1) not in ("the", "a", "an", "this"))
    return mostly_verb(word) or by_object


def is_plain_word(token: Token) -> bool:
    """Whether the word is neither a name nor part of a hyphenated or clipped word."""
    joined = word_at(token, 1) in ("-", "/", "na", "ta") and not token.whitespace_
    return token.is_lower and not joined and word_at(token, -1) != "-" and not opens_compound_adjective(token)


def has_object(verb: Token) -> bool:
    following = word_at(verb, 1)
    if following in ("you", "it"):
        return tag_at(verb, 2) not in ("VBP", "VBZ", "VBD", "MD")
    if following in ("this", "that", "these", "those", "every", "each", "some", "any", "no", "a", "an", "the"):
        is_adverbial = {word_at(verb, 2), word_at(verb, 3)} & TIME_NOUNS or word_at(verb, 2) in ("best", "most")
        return following not in ("that", "every") and not is_adverbial
    return following in OBJECT_PRONOUNS or following in DETERMINERS or following.endswith(("self", "selves"))


WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = word_set("january february march april may june july august september october november december")
DURATIONS = word_set(
    "second seconds minute minutes hour hours day days week weeks month months year years decade decades ages while"
)
TIME_NOUNS = (
    WEEKDAYS
    | DURATIONS
    | word_set("morning afternoon evening night weekend time times spring summer autumn winter semester term lot bit")
)


def through(first: Token, last: Token) -> Span:
    return first.doc[first.i : last.i + 1]


def is_break(token: Token) -> bool:
    """Whether the token is punctuation, an emoji, Chinese or a new line."""
    text = token.text
    return not text.isascii() or not (text[-1].isalnum() or text[0].isalnum() or text in ("-", "'", "$", "%", "&"))


def ends_phrase(token: Token) -> bool:
    return token.i + 1 == len(token.doc) or is_break(token.nbor())


def words_after(token: Token, limit: int = 20) -> Iterator[Token]:
    """The words up to the next break. The limit keeps every rule linear."""
    for following in token.doc[token.i + 1 : token.i + 1 + limit]:
        if is_break(following):
            return
        yield following


def words_before(token: Token, limit: int = 20) -> Iterator[Token]:
    """The words back to the last break, nearest first."""
    for index in range(token.i - 1, max(token.i - 1 - limit, -1), -1):
        if is_break(token.doc[index]):
            return
        yield token.doc[index]


def next_word(token: Token) -> Token | None:
    """What follows, past "not" and the adverbs that sit inside a verb phrase."""
    return next((t for t in words_after(token, 4) if t.lower_ not in MID_ADVERBS and t.lower_ not in NOT), None)


def previous_word(token: Token) -> Token | None:
    return next((t for t in words_before(token, 4) if t.lower_ not in MID_ADVERBS and t.lower_ not in NOT), None)


def closing_mark(token: Token) -> str:
    """The mark that ends this sentence, or "" where the learner left it off."""
    return next((t.text[0] for t in token.doc[token.i : token.i + 40] if t.text[0] in ".?!"), "")


def is_asked(token: Token) -> bool:
    """Whether this part of the sentence, with no comma between, ends in a question mark."""
    return word_at(token, len(list(words_after(token))) + 1).startswith("?")


def any_of(tokens: Iterable[Token], words: Container[str]) -> bool:
    return any(token.lower_ in words for token in tokens)


def is_supposed(token: Token) -> bool:
    """Whether the word comes after "if" or "wish", where "were" suits any subject."""
    earlier = list(words_before(token, 12))
    return any_of(earlier[:4], _UNREAL) or (word_at(token, -1) == "and" and any_of(earlier, _UNREAL))


def is_finite(token: Token) -> bool:
    return token.tag_ in ("VBP", "VBZ", "VBD", "MD") or token.lower_ in FINITE_BE


def spelled(token: Token) -> str:
    """The word in full: "am" for 'm, "can" for the first half of can't."""
    word = token.lower_
    if not _is_clitic(token) and word_at(token, 1) not in NOT:
        return word
    if word in ("'s", "s") and token.tag_ == "VBZ":
        following = next_word(token)
        return "has" if following is not None and following.lower_ in ("been", "got", "had") else "is"
    return _SPELLED_OUT.get(word, word)


def is_negated(auxiliary: Token) -> bool:
    return word_at(auxiliary, 1) in NOT


def negative(auxiliary: str) -> str:
    return _NEGATIVES.get(auxiliary, f"{auxiliary}n't")


def whole_word(verb: Token) -> Span:
    """The verb with the n't that is written as part of it."""
    return through(verb, verb.nbor() if is_negated(verb) and not verb.whitespace_ else verb)


def shown(verb: Token) -> str:
    """The verb as a reason quotes it."""
    return spelled(verb) if _is_clitic(verb) else whole_word(verb).text.lower()


def in_place_of(verb: Token, new: str) -> str:
    return negative(new) if len(whole_word(verb)) == 2 else new


def replace_verbs(verbs: Span, new: str, reason: str) -> Edit:
    """Like `replace`, but a contraction is taken whole: I'm → I was."""
    if not _is_clitic(verbs[0]):
        return replace(verbs, new, reason)
    host = verbs[0].nbor(-1)
    return replace(through(host, verbs[-1]), f"{host.text} {new}".rstrip(), reason)


def replace_verb(verb: Token, new: str, reason: str) -> Edit:
    return replace_verbs(whole_word(verb), in_place_of(verb, new), reason)


def _is_clitic(token: Token) -> bool:
    return token.i > 0 and not token.nbor(-1).whitespace_ and token.nbor(-1).text[-1].isalnum()
