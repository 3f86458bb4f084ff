"""Runs the groups' timed work: the daily question, a round's next step, and messages held back by the rate limit."""

import asyncio

from telegram import Bot

from coach.services import Coach
from handlers.groups.quiz import advance


async def tick(bot: Bot, coach: Coach) -> None:
    quiz = coach.groups.quiz
    await quiz.start_dailies(coach.database, coach.clock())
    due = await quiz.due(coach.database, coach.clock())
    work = [*(advance(bot, coach, round_id) for round_id in due), coach.groups.outbox.flush(coach.clock)]
    for failure in await asyncio.gather(*work, return_exceptions=True):  # one group's trouble holds up no other
        if failure:
            raise failure
