"""Sets tasks, marks essays, and puts their mistakes in the bank."""

import asyncio
from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import islice
from random import Random

from coach.assessment.cefr import estimate
from coach.assessment.mender import Report
from coach.engines.metered import MeteredEndpoint
from coach.essays.drafts import earlier_draft, gains_over
from coach.essays.forms import forms, task_of, wording_of
from coach.essays.judgement import judge
from coach.essays.style import style_of
from coach.essays.submission import Submission
from coach.practice.gate import Gate
from coach.progress import mistake_bank
from coach.progress.recording import record_written
from coach.scheduling.study_day import study_day
from coach.turn import Turn
from domain.essays import Essay, SetTask
from domain.exercises import ExerciseKind, ExerciseResult
from domain.findings import Finding, Strictness
from domain.mistakes import Origin
from store import exercises, learners, offers, waivers
from store.database import Tx

LIMIT_S = 45.0  # for checking and rewriting, which leaves time to send all within a minute
_TASK_STANDS_FOR, _DRAFTS_KEPT_FOR = timedelta(days=2), timedelta(days=7)
_LONGEST_OPENING = 200


@dataclass(frozen=True)
class MarkedEssay:
    offer_id: int
    essay: Essay


class Essays:
    def __init__(self, gate: Gate, endpoint: MeteredEndpoint) -> None:
        self._gate = gate
        self._endpoint = endpoint

    async def set_task(self, turn: Turn, form: str) -> SetTask:
        """One of those that the learner has been set least often this week."""

        async def write(tx: Tx) -> SetTask:
            earlier = await offers.since(tx, turn.learner_id, turn.now - _DRAFTS_KEPT_FOR, SetTask)
            times, rng = Counter(one.number for one in earlier if one.form == form), Random(f"{turn.key}:{turn.now}")
            number = min(range(len(forms()[form].tasks)), key=lambda number: (times[number], rng.random()))
            await offers.add(tx, turn.learner_id, task := SetTask(form, number, turn.now), turn.now)
            return task

        return await turn.once("set task", SetTask, write)

    async def recall(self, turn: Turn) -> MarkedEssay | None:
        """Ask before `mark`, so that a replay does not mark again."""
        recalled: MarkedEssay | None = await turn.recall("mark essay", MarkedEssay)
        return recalled

    async def mark(self, turn: Turn, sent: Submission, report: Report, form: str | None = None) -> MarkedEssay:
        """Unless it is named, the form is that of the essay's task, its earlier draft or the target exam."""
        async with turn.read() as tx:
            learner = await learners.get(tx, turn.learner_id)
            marked = await offers.since(tx, learner.id, turn.now - _DRAFTS_KEPT_FOR, Essay)
            tasks = await offers.since(tx, learner.id, turn.now - _TASK_STANDS_FOR, SetTask)
        earlier = earlier_draft(sent.sentences, marked)
        task = None if sent.task else (earlier and earlier.task) or _answered(tasks, sent.text)
        awaited = None if task or earlier or sent.task else _unanswered(tasks, marked)
        likely = [form, task and task.form, earlier and earlier.form, awaited and awaited.form, learner.target_exam]
        form = next((key for key in likely if key and key in forms()), None)
        ours = {verdict.correction for verdict in earlier.sentences if verdict.correction} if earlier else set()
        readings, judgement = await asyncio.gather(
            self._gate.assess_sentences(turn, sent.sentences, Strictness.EXAM, LIMIT_S, ours, report),
            judge(
                self._endpoint,
                turn,
                sent.text,
                forms()[form].name if form else "",
                wording_of(task) if task else sent.task,
            ),
        )
        in_order = iter(readings)
        paragraphs = [list(islice(in_order, len(paragraph))) for paragraph in sent.paragraphs]
        level = estimate([reading.sample for reading in readings], chat=False, has_set_length=form is not None)
        essay = Essay(
            turn.now,
            tuple(tuple(reading.verdict for reading in paragraph) for paragraph in paragraphs),
            level.score if level else 1.0,
            style_of(paragraphs, task_of(task).is_cue) if task else style_of(paragraphs),
            form,
            task,
            awaited is not None,
            judgement,
        )
        essay = replace(essay, gains=gains_over(earlier, essay) if earlier else None)
        return await turn.once("mark essay", MarkedEssay, lambda tx: _keep(tx, turn, essay))

    async def disputable(self, turn: Turn, essay: Essay) -> dict[int, Finding]:
        """One finding for each edit that has not been disputed, by its place among the essay's."""
        async with turn.read() as tx:
            waived = await waivers.of(tx, turn.learner_id)
        firsts = {finding.edit_key: place for place, finding in reversed(list(enumerate(essay.findings)))}
        return {place: essay.findings[place] for place in sorted(firsts[key] for key in firsts.keys() - waived)}

    async def dispute(self, turn: Turn, essay: Essay, disputed: Finding) -> None:
        """我没写错: the edit leaves the bank, whichever draft put it there, and is never made again."""

        async def write(tx: Tx) -> bool:
            await waivers.add(tx, turn.learner_id, [disputed.edit_key])
            drafts = await offers.since(tx, turn.learner_id, turn.now - _DRAFTS_KEPT_FOR, Essay)
            for verdict in {verdict for draft in (essay, *drafts) for verdict in draft.sentences}:
                for finding in (one for one in verdict.findings if one.edit_key == disputed.edit_key):
                    await mistake_bank.withdraw_written(tx, turn.learner_id, Origin.ESSAY, verdict, finding)
            return True

        await turn.once("dispute essay", bool, write)


def _answered(tasks: list[SetTask], text: str) -> SetTask | None:
    """The latest whose subject the text has."""
    return _latest([task for task in tasks if task_of(task).is_answered_by(text)])


def _unanswered(tasks: list[SetTask], marked: list[Essay]) -> SetTask | None:
    """The latest that was set since the last essay."""
    last: datetime | None = max((essay.at for essay in marked), default=None)
    return _latest([task for task in tasks if last is None or task.at > last])


def _latest(tasks: list[SetTask]) -> SetTask | None:
    return max(reversed(tasks), key=lambda task: task.at, default=None)


async def _keep(tx: Tx, turn: Turn, essay: Essay) -> MarkedEssay:
    """A mistake that an earlier draft has put in the bank is not counted twice."""
    learner, sentences = await learners.get(tx, turn.learner_id), essay.sentences
    known = {finding.edit_key for finding in essay.gains.left} if essay.gains else set()
    fresh = (replace(one, findings=tuple(f for f in one.findings if f.edit_key not in known)) for one in sentences)
    await record_written(tx, learner, Origin.ESSAY, dict.fromkeys(fresh), turn.now)
    opening = " ".join(verdict.text for verdict in sentences)[:_LONGEST_OPENING].strip()
    score = round(100 * sum(verdict.is_right for verdict in sentences) / len(sentences))
    day = study_day(turn.now, learner.timezone)
    await exercises.add_results(tx, learner.id, [ExerciseResult(ExerciseKind.ESSAY, turn.now, day, opening, score)])
    return MarkedEssay(await offers.add(tx, learner.id, essay, turn.now), essay)
