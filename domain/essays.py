"""An essay as it was marked. It waits behind its buttons for a week, which is how a second draft finds the first."""

from dataclasses import dataclass
from datetime import datetime

from domain.findings import Finding, Verdict


@dataclass(frozen=True)
class SetTask:
    form: str  # the key of an exam's kind of essay
    number: int  # among that form's tasks
    at: datetime


@dataclass(frozen=True)
class Repeated:
    word: str
    times: int
    others: str = ""  # words to try instead


@dataclass(frozen=True)
class Worn:
    phrase: str  # as it was written
    advice: str


@dataclass(frozen=True)
class Style:
    words: int
    paragraphs: int  # less any title, greeting and signature
    different_words: int
    hard_words: tuple[str, ...]  # of B2 and above, used rightly; the hardest first
    structures: tuple[str, ...]  # keys of the CEFR estimate's structures, each once
    links: dict[str, tuple[str, ...]]  # the linking words of each kind that it has
    plain_openings: int  # sentences that open with and, but or so
    repeated: tuple[Repeated, ...]
    worn: tuple[Worn, ...]


@dataclass(frozen=True)
class Judgement:
    """The endpoint's, in Chinese."""

    task: str
    ideas: str
    organisation: str
    next_step: str
    is_off_task: bool = False


@dataclass(frozen=True)
class Gains:
    """Of a draft over the one before. Each pair is before and now."""

    draft: int  # 2 for a second draft
    mended: tuple[Finding, ...]
    left: tuple[Finding, ...]
    fresh: tuple[Finding, ...]
    words: tuple[int, int]
    level: tuple[float, float]
    new_hard_words: tuple[str, ...]
    new_links: tuple[str, ...]
    dropped_worn: tuple[str, ...]


@dataclass(frozen=True)
class Essay:
    at: datetime
    paragraphs: tuple[tuple[Verdict, ...], ...]  # a verdict a sentence
    level: float  # A1 = 1.0 … C2 = 6.0
    style: Style
    form: str | None = None  # whose length and scale apply
    task: SetTask | None = None
    missed_task: bool = False  # one was set, and the essay has none of its words
    judgement: Judgement | None = None
    gains: Gains | None = None

    @property
    def sentences(self) -> list[Verdict]:
        return [verdict for paragraph in self.paragraphs for verdict in paragraph]

    @property
    def findings(self) -> list[Finding]:
        return [finding for verdict in self.sentences for finding in verdict.findings]
