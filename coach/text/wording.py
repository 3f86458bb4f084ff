"""Normalises the words of cards and answers, so that they can be compared."""

import re
import unicodedata

from coach.text.language import CHINESE
from domain.cards import CardType, Item

BLANK = "____"
PLACEHOLDERS = frozenset({"sb", "sth", "sb's", "one's", "oneself", "doing"})
ARTICLES = frozenset({"a", "an", "the"})
PARTICLES = frozenset(
    """about across after against along around as at away back by down for from in into of off on onto out over
    than through to towards under up upon with without""".split()
)
FUNCTION_WORDS = (
    ARTICLES
    | PARTICLES
    | PLACEHOLDERS
    | frozenset(
        """i you he she it we they me him her us them my your his its our their this that there be am is are was were
        and or but so if no not""".split()
    )
)

# Quotes, accents, primes, and the stress and tone marks of phone keyboards.
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘‛＇ʼʻʽ´`｀′‵ʹˈˊˋꞌ", "'"))
_GAP_AFTER_APOSTROPHE = re.compile(r"(?<=[a-z]') (?=(?:t|s|m|d|re|ve|ll)\b)", re.IGNORECASE)
_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_ASIDE = re.compile(r"\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]|【[^【】]*】|<[^<>]*>")
_GLOSS_BREAK = re.compile(r"[；;，,、/|\n]")
_PART_OF_SPEECH_LABEL = re.compile(r"(?<![A-Za-z])(?:n|v|vt|vi|a|adj|adv|prep|conj|phr)\.")
_GLOSS_FILLER = re.compile(r"某人|某物|某事|[^\u3400-\u9fffa-z0-9]")


def straight_apostrophes(text: str) -> str:
    """The text with every look-alike as an apostrophe, and without the space that a wide one leaves: "don’ t"."""
    return _GAP_AFTER_APOSTROPHE.sub("", text.translate(_APOSTROPHES))


def folded(text: str) -> str:
    """The text without case, width or accents, and with straight apostrophes."""
    if text.isascii() and "'" not in text and "`" not in text:
        return text.lower()
    letters = unicodedata.normalize("NFKD", straight_apostrophes(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).casefold()


def tokens(text: str) -> list[str]:
    """The folded words, without hyphens or punctuation."""
    return _TOKEN.findall(folded(text))


def content_words(text: str) -> list[str]:
    return [word for word in tokens(text) if word not in FUNCTION_WORDS]


def has_chinese(text: str) -> bool:
    return CHINESE.search(text) is not None


def without_asides(text: str) -> str:
    return _ASIDE.sub("", text).strip()


def glosses(chinese: str) -> list[str]:
    """Each meaning as written, less labels such as "n."."""
    text = _ASIDE.sub(lambda aside: _GLOSS_BREAK.sub("或", aside[0]), _PART_OF_SPEECH_LABEL.sub("；", chinese))
    return [gloss.strip() for gloss in _GLOSS_BREAK.split(text) if gloss.strip()]


def gloss_keys(chinese: str) -> set[str]:
    """What is left to compare of each meaning: 收拾（行李） gives 收拾 and 收拾行李, and 失业的 gives 失业."""
    readings = (reading for gloss in glosses(chinese) for reading in (gloss, without_asides(gloss)))
    bare = (_GLOSS_FILLER.sub("", unicodedata.normalize("NFKC", reading).lower()) for reading in readings)
    return {re.sub(r"(?<!^目)(?<=.)的$|(?<=..)[地了]$", "", key) for key in bare if key}


def is_sentence(item: Item) -> bool:
    """Whether the item is a sentence, by its type or by its look, since imported decks call everything a word."""
    ends_like_one = item.english.rstrip("\"'”’ ").endswith((".", "!", "?")) and not item.english.endswith(
        ("sb.", "sth.", "...")
    )
    return item.type is CardType.SENTENCE or (ends_like_one and len(item.english.split()) >= 4)
