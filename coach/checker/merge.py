"""Chooses among overlapping findings, and applies the chosen ones to the text."""

from collections.abc import Iterable

from coach.text.plain import is_shouted
from domain.findings import Finding


def merge(findings: Iterable[Finding]) -> list[Finding]:
    """The surest findings that do not overlap, in the order of the text. A loser gets its turn in the next pass."""
    kept: list[Finding] = []
    for finding in sorted(findings, key=lambda f: (-f.confidence, -len(f.span), f.start)):
        if not any(finding.overlaps(other) for other in kept):
            kept.append(finding)
    return sorted(kept, key=lambda f: f.start)


def apply(text: str, findings: Iterable[Finding], *, natural: bool = False) -> str:
    """The text with merged findings put right; with `natural`, in the better wording where there is one."""
    shouted = is_shouted(text)
    for finding in sorted(findings, key=lambda f: -f.start):
        before, after = text[: finding.start], text[finding.end :]
        fix = (natural and finding.natural) or finding.fix
        fix = fix.upper() if shouted and fix.lower() != finding.span.lower() else fix
        text = before + fix + after if fix else _close_gap(before, finding.span, after)
    return text


def _close_gap(before: str, removed: str, after: str) -> str:
    if before and not before[-1].isspace() and before[-1] not in '"“(（，。！？':
        return before + after
    if not after.startswith(" "):
        return (before if after[:1].isalnum() else before.rstrip(" ")) + after
    after = after.lstrip(" ")
    opened_sentence = removed[0].isupper() and before.rstrip(' "“')[-1:] in ".!?。！？\n"
    return before + (after[:1].upper() + after[1:] if opened_sentence else after)
