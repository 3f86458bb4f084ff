"""/topic: things to talk about, and role-plays."""

from collections.abc import Awaitable, Callable

from telegram import InlineKeyboardMarkup, Update

from coach.conversation.service import Answer
from coach.conversation.topics import TOPICS, Topic
from domain.exams import EXAMS, exam_named
from handlers.conversation.chat import speak
from handlers.conversation.debrief import send_debrief
from handlers.kit.buttons import button, in_rows, keyboard, number
from handlers.kit.context import Context
from handlers.kit.markup import bold, lines
from handlers.kit.sending import send, show
from handlers.review.round_text import summary_text

_Say = Callable[[Update, str, InlineKeyboardMarkup | None], Awaitable[None]]

MORE_TOPICS = "topics"
_FREE = "free"
_TOPICS_A_PAGE, _ROLE_PLAYS_A_PAGE = 6, 6


async def on_topic(update: Update, context: Context, argument: str) -> None:
    if argument.lower() in (_FREE, "off", "自由聊"):
        if debrief := await context.coach.conversation.leave_topic(context.turn):
            await send_debrief(update, context, debrief)
        await show(update, "好的，想聊什么就用英语发给我。")
    elif exam := exam_named(argument):
        await _offer(update, context, 0, f"适合{exam.name}的排在前面。", exam=exam.key)
    elif topic := _named(argument):
        await _open(update, context, topic)
    else:
        await _offer(update, context, 0, "没有这个现成的话题，不过你可以直接用英语聊它。\n" if argument else None)


async def on_more_topics(update: Update, context: Context, value: str) -> None:
    page, _, exam = value.partition(":")
    await _offer(update, context, number(page), exam=exam if exam in EXAMS else "")


async def on_play_again(update: Update, context: Context, key: str) -> None:
    """Restart a role-play in a new message, so that the debrief stays on the screen with its phrases to save."""
    if topic := TOPICS.get(key):
        await _open(update, context, topic, send)
    else:
        await _offer(update, context, 0, say=send)


def _named(name: str) -> Topic | None:
    name = name.lower()
    near = (
        topic for topic in TOPICS.values() if len(name) > 1 and (name in topic.title or name in topic.key.split("-"))
    )
    return TOPICS.get(name) or next(near, None)


async def _open(update: Update, context: Context, topic: Topic, say: _Say = show, exam: str = "") -> None:
    async def opener() -> Answer:
        return await context.coach.conversation.open_topic(context.turn, topic)

    if summary := await context.coach.rounds.stop(context.turn):  # or the answer to the opener would be marked
        await send(update, summary_text(summary))
    if debrief := await context.coach.conversation.leave_topic(context.turn):
        await send_debrief(update, context, debrief)
        say = send
    await say(update, _heading(topic), None)
    await speak(update, context, opener)


def _heading(topic: Topic) -> str:
    if not topic.play:
        return f"话题：{bold(topic.title)}"
    goals = (f"{at}. {goal.title}" for at, goal in enumerate(topic.play.goals, 1))
    return lines(f"角色扮演：{bold(topic.title)}。你的目标：", *goals, "演完有小结，发 /stop 可以提前结束。")


async def _offer(
    update: Update, context: Context, page: int, problem: str | None = None, say: _Say = show, exam: str = ""
) -> None:
    learner = await context.turn.learner()
    listed = sorted(TOPICS.values(), key=lambda topic: (exam or learner.target_exam) not in topic.exams)
    topics = _page([topic for topic in listed if not topic.play], page, _TOPICS_A_PAGE)
    role_plays = _page([topic for topic in listed if topic.play], page, _ROLE_PLAYS_A_PAGE)
    markup = keyboard(
        *in_rows((button(topic.title, "topic", topic.key) for topic in topics), 2),
        *in_rows((button(f"🎭 {topic.title}", "topic", topic.key) for topic in role_plays), 2),
        [button("换一批", MORE_TOPICS, page + 1, exam), *([button("自由聊", "topic", _FREE)] if learner.topic else [])],
    )
    await say(update, lines(problem, "想聊点什么？带 🎭 的是角色扮演。"), markup)


def _page(topics: list[Topic], page: int, size: int) -> list[Topic]:
    return [topics[(page * size + offset) % len(topics)] for offset in range(size)]
