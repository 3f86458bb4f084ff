"""Adding a message to its day's totals, or taking it out again."""

from collections import Counter
from dataclasses import asdict

from coach.assessment.vocabulary import clear_errors
from domain.events import UNSCORED, Assessment
from domain.study_days import StudyDay


def with_message(day: StudyDay, assessment: Assessment, sign: int = 1) -> StudyDay:
    verdict = assessment.verdict
    scores = asdict(assessment.scores) if assessment.scores != UNSCORED else {}
    return StudyDay(
        day.day,
        messages=day.messages + sign,
        corrected=day.corrected + sign * verdict.is_mistaken,
        faulty=day.faulty + sign * bool(clear_errors(verdict)),
        scored=day.scored + sign * bool(scores),
        score_sums=_plus(day.score_sums, scores, sign),
        categories=_plus(day.categories, Counter(finding.category.value for finding in verdict.findings), sign),
    )


def _plus(totals: dict[str, int], more: dict[str, int], sign: int) -> dict[str, int]:
    return {name: total for name in totals | more if (total := totals.get(name, 0) + sign * more.get(name, 0))}
