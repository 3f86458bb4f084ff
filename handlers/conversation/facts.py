"""Shows and erases, from /settings, what the chat partner remembers of the learner."""

from telegram import Update

from coach.conversation import facts
from handlers.kit.buttons import button, in_rows, keyboard, number
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines
from handlers.kit.sending import show

FACTS = "facts"
_ALL = "all"
_ABOUT = "聊天时你说起名字、工作、家人、宠物和计划，我会记下几句原话，只用在私聊里。"


async def on_facts(update: Update, context: Context, value: str) -> None:
    if value:
        await facts.erase(context.turn, None if value == _ALL else number(value))
    kept = await facts.listed(context.turn)
    listing = [f"{at}. {escape(fact.text)}" for at, fact in enumerate(kept.values(), 1)] or ["现在什么都没记。"]
    erasing = (button(f"忘掉 {at}", FACTS, fact_id) for at, fact_id in enumerate(kept, 1))
    last_row = [*([button("全部忘掉", FACTS, _ALL)] if kept else []), button("返回", "settings")]
    await show(update, lines(bold("我记得的事"), _ABOUT, "", *listing), keyboard(*in_rows(erasing, 4), last_row))
