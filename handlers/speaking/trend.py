"""/trend: shows how the learner's speaking scores have changed."""

import asyncio

from telegram import Update

from coach.speaking.chart import trend_chart
from coach.speaking.trend import trend_of
from handlers.kit.buttons import button, keyboard
from handlers.kit.context import Context
from handlers.kit.files import send_picture
from handlers.kit.sending import send, typing
from handlers.speaking.diagnosis_text import trend_text


async def on_trend(update: Update, context: Context, _argument: str) -> None:
    speaking, practise = context.coach.speaking, keyboard([button("练一次口语", "speak")])
    sessions = await speaking.sessions(context.turn)
    if not sessions:
        await send(update, "还没有口语记录。用 /speak 练一次，把报告贴回来，就能看到趋势了。", practise)
        return
    trend, in_english = trend_of(sessions), (await speaking.preferences(context.turn)).in_english
    async with typing(update):
        png = await asyncio.to_thread(trend_chart, trend, in_english=in_english)
    await send_picture(update, png, "trend.png")
    await send(update, trend_text(trend, in_english=in_english), practise)
