"""Expands the tagger's edit tags into the wordings that each one stands for.

A tag reads `WIDTH:TEMPLATE`: so many words, from the one that carries it, become TEMPLATE. There, `1` to `5` are
those words, `1.past` is a form of one, `make~1` is *make* inflected like it, and the rest is literal.
"""

from collections.abc import Sequence
from itertools import product, zip_longest

from coach.lexicon.sounds import indefinite_article
from coach.patterns.naming.forms import INFLECTIONS, WORD_CLASSES, forms, in_form_of
from coach.patterns.naming.words import listed

KEEP = "keep"
OTHER = "other"  # wrong in a way that no tag mends; without it, the nearest tag would claim such words

ARTICLES = ("a", "an", "the")
PREPOSITIONS = listed("in on at to for of with about from by into as than since during like")
BE = listed("be am is are was were been being isn't aren't wasn't weren't")
AUXILIARIES = listed("do does did don't doesn't didn't have has had haven't hasn't will would won't can could")
PRONOUNS = listed("i me my mine he him his she her we us our they them their you your yours it its myself")
CONFUSED = listed(
    """this these that those many much few little other others another any some anything every all no not who
    which what how there too very so then and or ago after"""
)
_LIGHT_VERBS = "make do take have get go say tell speak talk see watch look hear listen".split()
_ONE_WORD = [
    "",
    *(f"1.{form}" for form in (*INFLECTIONS, *WORD_CLASSES, "possessive", "retyped")),
    *("a", "the", *PREPOSITIONS, *BE, *AUXILIARIES, *PRONOUNS, *CONFUSED),
    *(f"{verb}~1" for verb in _LIGHT_VERBS),
    *(f"{word} 1" for word in "a the in on at to for of with about from as it there i that who and".split()),
    *(f"{word} 1" for word in "be am is are was were been do does did have has will would".split()),
    *(f"{word} 1" for word in "go come my his her our your their".split()),
    *("1 it", "1 to", "1 with", "1 about", "1 for", "1 in", "1 is", "1 are"),
    *("a 1.singular", "to 1.base", "have 1.participle", "has 1.participle", "will 1.base", "have been", "has been"),
    *("am 1.ing", "is 1.ing", "are 1.ing", "was 1.ing", "is 1.participle", "was 1.participle"),
    *("especially", "really", "either", "most", "such", "you're", "they're", "there are", "there is", "a lot of"),
]
_TWO_WORDS = ("2 1", "2.past", "2.ing", "2.s", "2.base", "2.plural", "2.comparative", "2.superlative")
MOVES = ("3:2 3 1", "3:3 1 2", "4:2 3 4 1", "4:4 1 2 3", "4:3 4 1 2", "5:3 4 5 1 2")
# The tags for grammar. The tagger's weights add those that real corrections need, such as `1:any 1`.
TAGS = (
    KEEP,
    OTHER,
    *(f"1:{template}" for template in _ONE_WORD),
    *(f"2:{template}" for template in _TWO_WORDS),
    *MOVES,
)


def width(tag: str) -> int:
    return int(tag[0])


def wordings(tag: str, words: Sequence[str]) -> list[tuple[str, ...]]:
    """What the tag makes of the first of these lower-case words. Later words decide between a and an."""
    size = width(tag)
    if len(words) < size:
        return []
    slots, found = tag[2:].split(), []
    for filled in product(*(_fill(slot, words) for slot in slots)):
        parts = zip_longest(slots, filled, (*filled[1:], *words[size : size + 1])[: len(slots)], fillvalue="")
        wording = tuple(_a_or_an(after) if slot == "a" else new for slot, new, after in parts)
        if wording != tuple(words[:size]):
            found.append(wording)
    return found


def _a_or_an(following: str) -> str:
    return (following and indefinite_article(following)) or "a"


def _fill(slot: str, words: Sequence[str]) -> tuple[str, ...]:
    if slot.endswith("~1"):
        return in_form_of(slot[:-2], words[0])
    if not slot[0].isdigit():
        return (slot,)
    word, form = words[int(slot[0]) - 1], slot[2:]
    return forms(word, form) if form else (word,)
