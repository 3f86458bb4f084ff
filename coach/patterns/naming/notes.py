"""Finds the pattern that a remark in a speaking report describes: of grammar, fluency or pronunciation."""

import re
from dataclasses import dataclass

from coach.patterns.record import records
from coach.text.words import lower_words
from domain.speaking import Tag


@dataclass(frozen=True)
class Delivery:
    """A fault of speech itself, which typed chat cannot have and review does not drill."""

    key: str
    title: str
    english_title: str
    cue: str


_FLUENCY = (
    Delivery("fluency-filler", "um、er 这类填充词", "Fillers", r"filler|\b(?:u[mh]+|erm?|you know)\b|填充|口头禅"),
    Delivery("fluency-hesitation", "停顿、犹豫太久", "Long pauses", r"hesita|paus|silen|search|stall|停顿|犹豫|卡"),
    Delivery("fluency-restart", "说到一半改口", "False starts", r"restart|false start|self.correct|abandon|改口"),
    Delivery("fluency-repetition", "重复同一个词", "Repeated words", r"repe[at]|stutter|重复"),
    Delivery("fluency-pace", "语速和节奏", "Pace", r"\b(?:slow|fast|pace|speed|choppy|rush)|语速"),
    Delivery("fluency-other", "说得不连贯", "Broken flow", ""),
)
_PRONUNCIATION = (
    Delivery("pronunciation-th", "th 的发音", "The th sound", r"\bth\b|[θð]"),
    Delivery("pronunciation-v-w", "v 和 w 不分", "V and w", r"\bv\W+(?:\w+\W+){0,3}w\b|\bw\W+(?:\w+\W+){0,3}v\b"),
    Delivery("pronunciation-l-r", "l 和 r 不分", "L and r", r"\bl\W+(?:\w+\W+){0,3}r\b|\br\W+(?:\w+\W+){0,3}l\b"),
    Delivery("pronunciation-l-n", "l 和 n 不分", "L and n", r"\bl\W+(?:\w+\W+){0,3}n\b|\bn\W+(?:\w+\W+){0,3}l\b"),
    Delivery("pronunciation-stress", "重音位置", "Word stress", r"stress|重音"),
    Delivery("pronunciation-endings", "词尾的音", "Word endings", r"final|ending|dropped|extra vowel|词尾|尾音"),
    Delivery("pronunciation-vowels", "元音和长短音", "Vowels", r"vowel|元音|长音|短音|[ɪæʊː]"),
    Delivery("pronunciation-intonation", "语调", "Intonation", r"intonation|monoton|\bflat\b|语调"),
    Delivery("pronunciation-linking", "连读", "Linking", r"linking|connected|连读"),
    Delivery("pronunciation-other", "个别词的发音", "Single words", ""),
)
DELIVERIES = {delivery.key: delivery for delivery in (*_FLUENCY, *_PRONUNCIATION)}
# What was meant and what was heard, as letters.
_SWAPS = {
    "pronunciation-th": [("th", sound) for sound in ("s", "ss", "z", "d", "f", "t", "se")],
    "pronunciation-v-w": [("v", "w"), ("w", "v")],
    "pronunciation-l-r": [("l", "r"), ("r", "l")],
    "pronunciation-l-n": [("l", "n"), ("n", "l")],
    "pronunciation-vowels": [("ee", "i"), ("ea", "i")],
}


def delivery_of(tag: Tag, note: str) -> Delivery:
    note = note.lower()
    kinds = _FLUENCY if tag is Tag.FLUENCY else _PRONUNCIATION
    named = next(kind for kind in kinds if re.search(kind.cue, note))
    if tag is Tag.FLUENCY or named.cue:
        return named
    words = set(lower_words(note))
    for key, swaps in _SWAPS.items():
        if any(old in word and word.replace(old, new, 1) in words for word in words for old, new in swaps):
            return DELIVERIES[key]
    return named


def grammar_pattern(remark: str) -> str | None:
    cues = sorted((pattern.cue.rank, pattern.cue.words, key) for key, pattern in records().items() if pattern.cue)
    return next((key for _, words, key in cues if re.search(words, remark, re.IGNORECASE)), None)
