from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Category(StrEnum):
    SPELLING = "spelling"
    WORD_CHOICE = "word_choice"
    COLLOCATION = "collocation"
    GRAMMAR = "grammar"
    TENSE_ASPECT = "tense_aspect"
    ARTICLE = "article"
    PREPOSITION = "preposition"
    WORD_ORDER = "word_order"
    SENTENCE_STRUCTURE = "sentence_structure"
    REGISTER = "register"
    CLARITY = "clarity"
    PUNCTUATION = "punctuation"
    UNNATURAL_EXPRESSION = "unnatural_expression"


class Severity(IntEnum):
    MINOR = 1  # a small point of style, register, precision or punctuation
    CLEAR = 2  # any teacher would mark it
    MAJOR = 3  # hurts meaning or fluency, or sounds very unnatural


class Strictness(StrEnum):
    LENIENT = "lenient"
    NATURAL = "natural"
    EXAM = "exam"

    def blocks(self, severity: Severity) -> bool:
        return severity >= _MILDEST_BLOCKED[self]


_MILDEST_BLOCKED = {
    Strictness.LENIENT: Severity.MAJOR,
    Strictness.NATURAL: Severity.CLEAR,
    Strictness.EXAM: Severity.MINOR,
}


@dataclass(frozen=True)
class Finding:
    """One edit: `span`, which stands at `start` in the text that was checked, should read `fix`.

    A span is never empty, so that it can be shown alone: an insertion takes in a neighbour ("park" → "the park").
    """

    start: int
    span: str
    fix: str
    category: Category
    pattern: str  # stored with the learner's mistakes, so a key is never renamed
    severity: Severity
    confidence: float
    reason: str  # Chinese, about these words, with no final stop
    natural: str | None = None  # a better replacement for the span than the minimal fix

    @property
    def end(self) -> int:
        return self.start + len(self.span)

    def overlaps(self, other: "Finding") -> bool:
        return self.start < other.end and other.start < self.end

    @property
    def edit_key(self) -> str:
        """The same edit in another message has the same key."""
        return f"{self.span.lower()}→{self.fix.lower()}"


@dataclass(frozen=True)
class Scores:
    grammar: int
    vocabulary: int
    naturalness: int
    clarity: int
    total: int


@dataclass(frozen=True)
class Verdict:
    """What the gate made of one message."""

    text: str
    strictness: Strictness
    correction: str | None = None
    natural_version: str | None = None
    findings: tuple[Finding, ...] = ()  # those that block
    tolerated: tuple[Finding, ...] = ()  # those below the profile, which only lower the scores
    # False when a fault may be left in the correction, or in a text that passed. None if that was never judged.
    complete: bool | None = True

    @property
    def blocked(self) -> bool:
        return self.correction is not None

    @property
    def is_right(self) -> bool:
        """It passed and no word of it is doubted, which makes it evidence of right use."""
        return not self.blocked and bool(self.complete)

    @property
    def is_mistaken(self) -> bool:
        """A block that only gives the English for a Chinese word is no mistake."""
        return bool(self.findings)

    @property
    def mended(self) -> tuple[Finding, ...]:
        """All that the correction puts right. That may include faults that would not have blocked alone."""
        if self.correction is None:
            return ()
        gone = (f for f in self.tolerated if f.severity > Severity.MINOR or f.span not in self.correction)
        return (*self.findings, *gone)
