"""From a finished test to a speaking session. Nothing here is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from statistics import fmean

from coach.assessment.signals import Reading
from coach.exercises.mock_bands import bands, level_of, total
from coach.exercises.mock_sets import LONG_TURN, mock_sets
from coach.speaking.report import free_label
from coach.speaking.report_text import rewritten
from coach.speaking.slip_keys import with_pattern
from domain.exercises import Mock, MockAnswer
from domain.findings import Category, Finding, Verdict
from domain.speaking import MOCK_TOPIC, SCORED, Slip, SpeakingSession, Tag
from domain.voice import Fluency

_TAGS = {
    Category.WORD_CHOICE: Tag.VOCABULARY,
    Category.COLLOCATION: Tag.VOCABULARY,
    Category.UNNATURAL_EXPRESSION: Tag.UNNATURAL,
    Category.CLARITY: Tag.UNNATURAL,
}


@dataclass(frozen=True)
class Debrief:
    session: SpeakingSession
    fluency: Fluency | None
    long_turn_s: int
    corrections: tuple[Verdict, ...]
    unsure_sentences: int


def debrief_of(mock: Mock, readings: Sequence[Sequence[Reading]], today: date) -> Debrief | None:
    """`readings` has each answer's sentences. None if too little was said to measure anything."""
    pairs = list(zip(mock.answers, readings, strict=True))
    sure = [reading for answer, read in pairs for reading in read if not _is_unsure(reading, answer)]
    fluency = total([answer.fluency for answer in mock.answers if answer.fluency])
    found = bands(fluency, [reading.sample for reading in sure], words_said(mock))
    if not found:
        return None
    # One criterion alone is no band.
    band = round(2 * fmean(found.values())) / 2 if len(found) > 1 else None
    transcript, slips = _annotated(mock, readings)
    scores = {name: round(found[name]) if name in found else None for name in SCORED}
    level = level_of(band) if band else "NA"
    session = SpeakingSession(0, today, level, band, scores, transcript, slips, topic=MOCK_TOPIC + mock.set_name)
    return Debrief(
        replace(session, report=rewritten(session)),
        fluency,
        round(long_turn_seconds(mock)),
        tuple(reading.verdict for read in readings for reading in read if reading.verdict.is_mistaken),
        sum(map(len, readings)) - len(sure),
    )


def words_said(mock: Mock) -> int:
    return sum(len(answer.text.split()) for answer in mock.answers)


def long_turn_seconds(mock: Mock) -> float:
    questions = mock_sets()[mock.set_name].questions
    return sum(one.fluency.seconds for one in mock.answers if one.fluency and questions[one.question].part == LONG_TURN)


def _is_unsure(reading: Reading, answer: MockAnswer) -> bool:
    """Mostly made of words that may be misheard, which would pass for a rich vocabulary and flawless grammar."""
    text = reading.verdict.text
    doubted = {word for stretch in answer.unsure if stretch in text for word in stretch.split()}
    return 2 * len(doubted) > len(text.split())


def _annotated(mock: Mock, readings: Sequence[Sequence[Reading]]) -> tuple[str, tuple[Slip, ...]]:
    questions, lines = mock_sets()[mock.set_name].questions, []
    slips: list[Slip] = []
    for answer, read in zip(mock.answers, readings, strict=True):
        asked = f"Examiner: {questions[answer.question].text}"
        lines += [] if asked in lines else [asked]
        lines.append("Me: " + " ".join(_tagged(reading.verdict, slips) for reading in read))
    return "\n".join(lines), tuple(slips)


def _tagged(verdict: Verdict, slips: list[Slip]) -> str:
    """The sentence with a tag after each fault, whose slip is added to `slips`."""
    text, done, parts = verdict.text, 0, []
    for end, finding in sorted(((_end_of(one, text), one) for one in verdict.findings), key=lambda pair: pair[0]):
        tag = _TAGS.get(finding.category, Tag.GRAMMAR)
        slip = Slip(tag, free_label(tag, slips), _note(finding, text, end), reason=finding.reason)
        slips.append(with_pattern(slip, finding.pattern))
        parts += [text[done:end], f"[{slip.label}]"]
        done = end
    return "".join([*parts, text[done:]])


def _end_of(finding: Finding, text: str) -> int:
    """A finding of a later pass has its place in a text that earlier passes changed."""
    starts = [at for at in range(len(text)) if text.startswith(finding.span, at)]
    return min(starts, key=lambda at: abs(at - finding.start)) + len(finding.span) if starts else len(text)


def _note(finding: Finding, text: str, end: int) -> str:
    """A deletion takes in a neighbour, as a fix line needs words on both sides. So does one unnatural word."""
    is_lone_word = _TAGS.get(finding.category) is Tag.UNNATURAL and " " not in finding.span
    if finding.fix.strip() and not is_lone_word:
        return f"{finding.span} -> {finding.fix}"
    after, before = text[end:].split()[:1], text[: end - len(finding.span)].split()[-1:]
    if after and (word := after[0].strip(".,?!")):
        return f"{finding.span} {word} -> {f'{finding.fix} {word}'.strip()}"
    return f"{' '.join([*before, finding.span])} -> {' '.join([*before, finding.fix]).strip()}"
