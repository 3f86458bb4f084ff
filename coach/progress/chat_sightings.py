"""A corrected message as evidence for the mistake bank."""

from datetime import date

from coach.text.language import sentences
from domain.events import Event
from domain.findings import Finding, Verdict
from domain.mistakes import Evidence, Origin, Sighting

_LONGEST_EXAMPLE = 300


def mistakes_in(event: Event, day: date) -> list[Sighting]:
    return [
        Sighting(
            finding.pattern,
            Evidence.MISTAKE,
            Origin.CHAT,
            day.isoformat(),
            event.created_at,
            day,
            *_example(event.verdict, finding),
            finding.reason,
            ref=event.id,
            complete=event.verdict.complete,
        )
        for finding in event.verdict.findings
    ]


def _example(verdict: Verdict, finding: Finding) -> tuple[str, str]:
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
