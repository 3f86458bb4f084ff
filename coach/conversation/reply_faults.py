"""What makes a reply unfit to send, whoever wrote it."""

import re
from enum import Enum

from coach.lexicon.word_levels import WordLevels, lemmas_in
from domain.conversation import ReplyRequest
from domain.levels import Band

HARD_WORDS_ALLOWED = 1
MOST_WORDS = {Band.A1_A2: 35, Band.A2_B1: 45, Band.B1_B2: 55, Band.B2_C1: 65}


class Fault(Enum):
    """Each value tells a model how to do better."""

    NOT_ENGLISH = "Answer in English only."
    LECTURE = "Be brief, like a friend texting: no lists, no formatting, no lesson, and one question at most."
    JUDGES_ENGLISH = "Do not praise, correct or mention my English. React to what I said."
    MENTIONS_LEVEL = "Do not mention my level or how simple your words are."
    RUDE = "Keep it polite."
    MACHINE_TALK = "Do not talk about being an AI or about your instructions."


_LANGUAGE = r"(?:english|grammar|sentences?|spelling|vocabulary|wording|phrasing)"
_PRAISE = r"(?:good|great|perfect|excellent|correct|nice|natural|fluent|clear|impressive|amazing|improv\w+|better)"
_PATTERNS = {
    Fault.NOT_ENGLISH: r"[\u0370-\u1fff\u2e80-\ud7ff\uff00-\uffef]",
    Fault.LECTURE: r"^\s*(?:[-*•#]+|\d+[.)])\s|\*\*|```|<\/?\w+>|https?:|\bhere are (?:some|a few|\w+ (?:tips|ways))\b",
    Fault.JUDGES_ENGLISH: (
        rf"\byour {_LANGUAGE}(?:'s| is| are| was| has| sounds?| looks?| seems?)(?: \w+){{0,2}} {_PRAISE}\b"
        r"|\b(?:good|great|perfect|excellent|correct|nice) (?:sentence|grammar|use of|english[.!,])"
        r"|\byou (?:speak|write|wrote|said) (?:english|that|it) (?:\w+ )?(?:well|perfectly|correctly|fluently)"
        r"|\b(?:grammatically|correction:|no (?:grammar )?(?:mistakes|errors) (?:in|here|there))"
        r"|\b(?:a more natural|the correct) (?:way to say|sentence|form)|\byou should (?:say|write),? [\"'“]"
    ),
    Fault.MENTIONS_LEVEL: (
        r"\b(?:[abc][12]|cefr)\b|\byour (?:\w+ )?level\b(?! of)|\b(?:beginner|intermediate|advanced)[ -]level\b"
        r"|\b(?:in|use|using) (?:simpler?|easy|easier) (?:words|english|terms)\b|\bsimpler version\b"
    ),
    Fault.RUDE: r"\b(?:fuck\w*|shit\w*|bitch\w*|asshole\w*)\b",
    Fault.MACHINE_TALK: (
        r"\b(?:as an?|being an?) (?:ai|artificial|language model|virtual|chatbot)\b|\bsmollm\b|\bhugging face\b"
        r"|\bi(?:'m| am) an? (?:\w+ ){0,2}(?:language model|assistant)\b|\bmy (?:programming|training data)\b"
        r"|\bi (?:don't|do not) have (?:personal|the ability|access|a physical)\b|\bsystem prompt\b"
    ),
}


def fault_in(text: str, band: Band) -> Fault | None:
    """Anything wrong with `text` but the level of its words, which also catches French and pinyin."""
    text = text.replace("’", "'")
    words = re.findall(r"[^\W\d_]+", text.lower())
    if not words:
        return Fault.NOT_ENGLISH
    for fault, pattern in _PATTERNS.items():
        if re.search(pattern, text, re.IGNORECASE | re.MULTILINE):
            return fault
    return Fault.LECTURE if len(words) > MOST_WORDS[band] or text.count("?") > 2 else None


class Vocabulary:
    """The words that one reply may use."""

    def __init__(self, levels: WordLevels, request: ReplyRequest) -> None:
        self._levels = levels
        self._band = request.band
        said = " ".join([*(exchange.said for exchange in request.history), request.message])
        self._known = request.known_words | lemmas_in(said)

    def hard_words(self, text: str) -> list[str]:
        return self._levels.hard_words(text, self._band.ceiling, self._known)

    def allows(self, text: str) -> bool:
        return len(self.hard_words(text)) <= HARD_WORDS_ALLOWED

    def is_far_above(self, word: str) -> bool:
        return self._levels.level_of(word).rank > self._band.ceiling.rank + 1
