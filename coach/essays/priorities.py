"""The three things to do first, by what each would cost in an exam."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from heapq import nlargest
from operator import itemgetter

from coach.essays.forms import Form
from coach.patterns import describe
from domain.essays import Essay
from domain.findings import Finding, Severity

_SHOWN, _MOST_PATTERNS = 3, 2  # the sentences have shown the faults already, so one place is kept for the whole
_FEWEST_LINK_KINDS, _FEWEST_STRUCTURES, _WORDS_A_HARD_WORD = 3, 4, 50
_MANY_PLAIN_OPENINGS = 3
_WORDS_FOR_PARAGRAPHS = 120
_A_LITTLE_OVER = 1.15
_FAULT_COST = {Severity.MINOR: 0.5, Severity.CLEAR: 2.0, Severity.MAJOR: 2.5}
_MOST_FAULT_COST = 9


class Aim(Enum):
    CONTENT = auto()  # the endpoint's next step
    LENGTHEN = auto()
    SHORTEN = auto()
    PATTERN = auto()
    DOUBTED = auto()
    PARAGRAPHS = auto()
    WORN = auto()
    LINKS = auto()
    OPENINGS = auto()
    REPEATS = auto()
    STRUCTURES = auto()
    WORDS = auto()
    CHECK_CONTENT = auto()  # which nothing here has judged


@dataclass(frozen=True)
class Priority:
    aim: Aim
    findings: tuple[Finding, ...] = ()  # of one pattern


def priorities(essay: Essay, form: Form | None) -> list[Priority]:
    """Fewer than three only when little can be found."""
    faults = nlargest(_MOST_PATTERNS, _of_faults(essay), key=itemgetter(0))
    whole = [(cost, Priority(aim)) for aim, cost in _of_whole(essay, form).items() if cost]
    return [priority for _, priority in nlargest(_SHOWN, [*faults, *whole], key=itemgetter(0))]


def _of_faults(essay: Essay) -> Iterator[tuple[float, Priority]]:
    by_pattern = defaultdict(list)
    for finding in essay.findings:
        by_pattern[finding.pattern].append(finding)
    for pattern, found in by_pattern.items():
        cost = min(sum(_FAULT_COST[finding.severity] for finding in found), _MOST_FAULT_COST)
        # A broad pattern holds unrelated faults, and teaches no one thing.
        yield cost / 2 if describe(pattern).is_broad else cost, Priority(Aim.PATTERN, tuple(found))


def _of_whole(essay: Essay, form: Form | None) -> dict[Aim, float]:
    """On the scale of the faults: 2 is one clear error, and 0 is nothing to do."""
    style, judgement = essay.style, essay.judgement
    paragraphs = form.fewest_paragraphs if form else 2 * (style.words >= _WORDS_FOR_PARAGRAPHS)
    is_argument = paragraphs > 2 or form is None  # a letter needs fewer links
    return {
        Aim.CONTENT: (20 if judgement.is_off_task else 5) if judgement else 0,
        Aim.LENGTHEN: (10 if form.is_short(style.words) else 3) if form and style.words < form.fewest_words else 0,
        Aim.SHORTEN: 2.2 * bool(form and form.most_words and style.words > _A_LITTLE_OVER * form.most_words),
        Aim.PARAGRAPHS: (4.5 if style.paragraphs == 1 else 1.5) * (style.paragraphs < paragraphs),
        Aim.WORN: min(1.3 * len(style.worn), 5),
        Aim.LINKS: max(_FEWEST_LINK_KINDS - len(style.links), 0) * (1.4 if is_argument else 0.5),
        Aim.OPENINGS: 2.1 * (style.plain_openings >= _MANY_PLAIN_OPENINGS),
        Aim.REPEATS: min(1.2 * len(style.repeated), 3),
        Aim.DOUBTED: min(sum(not verdict.blocked and not verdict.complete for verdict in essay.sentences), 3),
        Aim.STRUCTURES: 0.9 * max(_FEWEST_STRUCTURES - len(style.structures), 0),
        Aim.WORDS: 1.1 * (len(style.hard_words) < style.words / _WORDS_A_HARD_WORD),
        Aim.CHECK_CONTENT: 0 if judgement else 0.4,
    }
