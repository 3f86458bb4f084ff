"""Sends the debrief that ends a role-play: what was achieved, the mistakes, and phrases to save."""

from telegram import Update

from coach.conversation.role_play import Debrief, Slip
from coach.conversation.topics import TOPICS
from domain.cards import CardType, Item
from handlers.cards.look_up import save_buttons
from handlers.kit.buttons import button, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.kit.sending import send

AGAIN = "play_again"
_LONGEST_SLIP = 200


async def send_debrief(update: Update, context: Context, debrief: Debrief) -> None:
    topic = TOPICS[debrief.topic]
    goals = topic.play.goals if topic.play else ()
    phrases = [Item(goal.phrase, goal.phrase_chinese, CardType.SENTENCE) for goal in goals]
    text = lines(
        bold(f"{topic.title} · 小结"),
        f"完成目标 {sum(debrief.achieved)}/{len(goals)}",
        *(f"{'✓' if done else '○'} {goal.title}" for goal, done in zip(goals, debrief.achieved, strict=False)),
        "",
        *_slip_lines(debrief),
        "",
        bold("好用的说法"),
        *(f"{at}. {escape(item.english)}\n{escape(item.chinese)}" for at, item in enumerate(phrases, 1)),
    )
    saving = await save_buttons(context, phrases, [f"存第 {at} 句" for at in range(1, len(phrases) + 1)])
    await send(update, text, keyboard(saving, [button("再来一次", AGAIN, topic.key), button("换个场景", AGAIN)]))


def _slip_lines(debrief: Debrief) -> list[str]:
    if not debrief.slips:
        return ["这一场没有被纠正的句子。"]
    more = [f"还有 {debrief.more_slips} 句，见 /mistakes。"] if debrief.more_slips else []
    return [bold("要注意的句子"), *map(_slip_text, debrief.slips), *more]


def _slip_text(slip: Slip) -> str:
    said, correction = (escape(shorten(text, _LONGEST_SLIP)) for text in (slip.said, slip.correction))
    return f"<s>{said}</s>\n→ {correction}" + ("" if slip.complete else "（可能还没改全）")
