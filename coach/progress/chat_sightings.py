"""A corrected message, or any other checked text, as evidence for the mistake bank."""

from datetime import date, datetime

from coach.text.language import sentences
from domain.events import Event
from domain.findings import Finding, Verdict
from domain.mistakes import Evidence, Origin, Sighting

_LONGEST_EXAMPLE = 300


def mistakes_in(event: Event, day: date) -> list[Sighting]:
    return mistakes_of(event.verdict, Origin.CHAT, event.created_at, day, event.id)


def mistakes_of(verdict: Verdict, origin: Origin, at: datetime, day: date, ref: int | None = None) -> list[Sighting]:
    return [
        Sighting(
            finding.pattern,
            Evidence.MISTAKE,
            origin,
            day.isoformat(),
            at,
            day,
            *example_of(verdict, finding),
            finding.reason,
            ref=ref,
            complete=verdict.complete,
        )
        for finding in verdict.findings
    ]


def example_of(verdict: Verdict, finding: Finding) -> tuple[str, str]:
    """The finding's own sentence, as typed and as corrected."""
    wrong, right = verdict.text, verdict.correction or verdict.text.replace(finding.span, finding.fix, 1)
    typed, mended = sentences(wrong), sentences(right)
    if len(typed) == len(mended):
        holding = [pair for pair in zip(typed, mended, strict=True) if pair[0] != pair[1] and finding.span in pair[0]]
        wrong, right = min(holding, key=lambda pair: _distance(verdict.text, pair[0], finding), default=(wrong, right))
    return (wrong, right) if len(wrong) <= _LONGEST_EXAMPLE else (finding.span, finding.fix)


def _distance(text: str, sentence: str, finding: Finding) -> int:
    start = text.find(sentence)
    return max(start - finding.start, finding.start - start - len(sentence), 0)
