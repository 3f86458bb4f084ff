"""The weekly leaderboard, and what a teacher sees of the class."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from coach.groups.schedule import days_back, week_start
from coach.scheduling.study_day import study_day
from coach.turn import Turn
from domain.groups import Group, Member, PollQuestion, Tally
from store import group_members, group_rounds, group_votes, groups, learners, speaking_sessions
from store.database import Tx

WEEK_DAYS, MONTH_DAYS = 7, 30
_HARDEST_SHOWN = 5


@dataclass(frozen=True)
class Pupil:
    name: str
    days_in_week: int
    days_in_month: int
    right: int  # in the last week, as is `answered`
    answered: int


@dataclass(frozen=True)
class ClassReport:
    pupils: Sequence[Pupil]
    hardest: Sequence[tuple[PollQuestion, int]]  # with how many of these pupils missed it


def placed(tallies: Sequence[Tally], last_place: int) -> list[tuple[int, Tally]]:
    """Equal scores share a place. Nobody is listed for having got nothing right."""
    scores = [tally.right for tally in tallies]
    places = ((scores.index(tally.right) + 1, tally) for tally in tallies if tally.right)
    return [(place, tally) for place, tally in places if place <= last_place]


async def leaderboard(turn: Turn, group: Group) -> tuple[date, list[Tally]]:
    """Monday, and the group's polls since then."""
    start = week_start(group, turn.now)
    async with turn.read() as tx:
        return start.date(), await group_votes.tallies_since(tx, group.id, start)


async def groups_to_ask(turn: Turn, group_id: int | None) -> list[Group]:
    """Where this learner might be an admin. Only Telegram can say whether they are."""
    async with turn.read() as tx:
        found = await groups.of_learner(tx, turn.learner_id) if group_id is None else [await groups.find(tx, group_id)]
    return [group for group in found if group and not group.removed_at]


async def class_report(turn: Turn, group: Group) -> ClassReport:
    """Of the members who agreed to it: the others are not even counted."""
    async with turn.read() as tx:
        members = [member for member in await group_members.everyone(tx, group.id) if member.shares_progress]
        votes = await group_votes.since(tx, group.id, days_back(group, turn.now, WEEK_DAYS - 1))
        ids = {member.learner_id for member in members}
        votes = [vote for vote in votes if vote.learner_id in ids]
        pupils = []
        for member in members:
            ages = await _ages_of_study_days(tx, turn, group, member)
            marks = [vote.is_right for vote in votes if vote.learner_id == member.learner_id]
            week, month = (sum(age < days for age in ages) for days in (WEEK_DAYS, MONTH_DAYS))
            pupils.append(Pupil(member.name, week, month, sum(marks), len(marks)))
        misses = Counter((vote.round_id, vote.number) for vote in votes if not vote.is_right)
        hardest: dict[str, tuple[PollQuestion, int]] = {}
        for (round_id, number), count in misses.most_common(_HARDEST_SHOWN):
            if round_ := await group_rounds.find(tx, round_id):
                hardest.setdefault(round_.questions[number].subject, (round_.questions[number], count))
    return ClassReport(pupils, list(hardest.values()))


async def _ages_of_study_days(tx: Tx, turn: Turn, group: Group, member: Member) -> list[int]:
    """In days, by the member's own clock. Today is 0."""
    timezone = (await learners.get(tx, member.learner_id)).timezone
    days, moments = await group_members.study_times(tx, member.learner_id, days_back(group, turn.now, MONTH_DAYS + 1))
    days |= {session.date for session in await speaking_sessions.everything(tx, member.learner_id)}
    today = study_day(turn.now, timezone)
    return [(today - day).days for day in days | {study_day(moment, timezone) for moment in moments} if day <= today]
