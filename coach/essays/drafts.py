"""Finding an essay's earlier draft, and what the new one gains."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from coach.text.words import lower_words
from domain.essays import Essay, Gains
from domain.findings import Finding

_LEAST_SHARED = 0.35  # of the shorter text's pairs of neighbouring words


def earlier_draft(sentences: Sequence[str], essays: Iterable[Essay]) -> Essay | None:
    """The latest that has much the same wording."""
    own = _pairs(sentences)

    def is_draft(essay: Essay) -> bool:
        other = _pairs(verdict.text for verdict in essay.sentences)
        return len(own & other) > _LEAST_SHARED * min(len(own), len(other))

    return max(filter(is_draft, essays), key=lambda essay: (essay.at, _number(essay)), default=None)


def gains_over(earlier: Essay, essay: Essay) -> Gains:
    before, now = earlier.style, essay.style
    fresh = _without(essay.findings, earlier.findings)
    old_links = set(chain(*before.links.values()))
    return Gains(
        draft=_number(earlier) + 1,
        mended=_without(earlier.findings, essay.findings),
        left=_without(essay.findings, fresh),
        fresh=fresh,
        words=(before.words, now.words),
        level=(earlier.level, essay.level),
        new_hard_words=tuple(word for word in now.hard_words if word not in before.hard_words),
        new_links=tuple(link for link in chain(*now.links.values()) if link not in old_links),
        dropped_worn=tuple(one.phrase for one in before.worn if one.advice not in {w.advice for w in now.worn}),
    )


def _number(essay: Essay) -> int:
    return essay.gains.draft if essay.gains else 1


def _without(findings: Iterable[Finding], others: Iterable[Finding]) -> tuple[Finding, ...]:
    """Each of the others cancels one finding with the same edit."""
    spare, kept = Counter(other.edit_key for other in others), []
    for finding in findings:
        spare[finding.edit_key] -= 1
        if spare[finding.edit_key] < 0:
            kept.append(finding)
    return tuple(kept)


def _pairs(sentences: Iterable[str]) -> set[tuple[str, str]]:
    return {pair for sentence in sentences for pair in pairwise(lower_words(sentence))}
