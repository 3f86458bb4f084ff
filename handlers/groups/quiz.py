"""/quiz and /stop in a group, and the sending of a round's polls and result."""

import logging

from telegram import Bot, Poll, Update
from telegram.error import TelegramError

from coach.groups import members
from coach.groups.outbox import Rank
from coach.groups.quiz import DEFAULT_SIZE, LARGEST_SIZE, Result, Step
from coach.services import Coach
from domain.groups import GroupRound
from handlers.groups.sending import GroupChat
from handlers.groups.standings import podium
from handlers.groups.visit import Refused, Visit, enrol
from handlers.kit.buttons import button, keyboard, numbers
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.review.review import size_in

log = logging.getLogger(__name__)

NEXT, AGAIN = "g_next", "g_again"
_PLACES_IN_RESULT = 3
_RUNNING = "这轮小测还没结束，先答上面的题吧。"


async def on_quiz(visit: Visit, argument: str) -> None:
    size = size_in(argument, LARGEST_SIZE) if argument else DEFAULT_SIZE
    if size is None:
        raise Refused(f"题数要在 1 到 {LARGEST_SIZE} 之间，例如 /quiz 10。")
    await visit.take_part()
    round_id = await visit.coach.groups.quiz.start(visit.turn, visit.group, visit.chat.thread_id, size)
    if round_id is None:
        raise Refused(_RUNNING)
    await visit.toast()
    await advance(visit.chat.bot, visit.coach, round_id)


async def on_stop(visit: Visit, _argument: str) -> None:
    quiz = visit.coach.groups.quiz
    round_ = await quiz.running(visit.coach.database, visit.group)
    if round_ is None:
        raise Refused("现在没有进行中的小测。")
    await _require_host(visit, round_.id)
    await quiz.hurry(visit.turn, round_.id)
    await advance(visit.chat.bot, visit.coach, round_.id)


async def on_next(visit: Visit, value: str) -> None:
    round_id, number = numbers(value, 2)
    quiz = visit.coach.groups.quiz
    round_ = await quiz.running(visit.coach.database, visit.group)
    if round_ is None or (round_.id, round_.asked) != (round_id, number):
        raise Refused("这道题已经过去了")
    await _require_host(visit, round_id)
    await quiz.hurry(visit.turn, round_id, after_question=number)
    await visit.toast()
    await advance(visit.chat.bot, visit.coach, round_id)


async def on_poll_answer(update: Update, context: Context) -> None:
    answer, coach = update.poll_answer, context.coach
    if answer is None or answer.user is None or answer.voter_chat or not answer.option_ids:
        return
    if group := await coach.groups.quiz.group_of_poll(coach.database, answer.poll_id):
        await enrol(coach, context.turn, group, answer.user)
        await coach.groups.quiz.answer(context.turn, answer.poll_id, answer.option_ids[0])


async def advance(bot: Bot, coach: Coach, round_id: int) -> None:
    """Take the round's next step if it is due. One that finds no room in the budget stays due for the next tick."""
    quiz = coach.groups.quiz
    async with quiz.hold(round_id):
        step = await quiz.step(coach.database, round_id, coach.clock())
        if step is None:
            return
        try:
            await _take(GroupChat(bot, coach, step.group, step.round.thread_id), step)
        except TelegramError as error:
            log.warning("群小测的消息没有发出去（%s），稍后再试", type(error).__name__)
            await quiz.postpone(coach.database, step.round, coach.clock())


async def _require_host(visit: Visit, round_id: int) -> None:
    member = visit.person and await members.member_of(visit.coach.database, visit.group, visit.person.id)
    if not (member and member.started_round_id == round_id) and not await visit.is_admin():
        raise Refused("只有发起这轮小测的同学和管理员能跳过或结束。")


async def _take(chat: GroupChat, step: Step) -> None:
    coach, round_ = chat.coach, step.round
    if step.result and round_.is_daily:
        await coach.groups.quiz.end(coach.database, round_)
        return
    if not coach.groups.outbox.take(chat.group.id, Rank.QUIZ, coach.clock(), sends=2 if step.still_open else 1):
        return
    if poll := step.still_open:
        await chat.call(lambda chat_id: chat.bot.stop_poll(chat_id, poll.message_id))
    if step.result:
        again = [button("再来一轮", AGAIN)] if step.result.tallies else []
        await chat.send_now(_result_text(round_, step.result), keyboard(again))
        await coach.groups.quiz.end(coach.database, round_)
    else:
        await _ask(chat, round_)


async def _ask(chat: GroupChat, round_: GroupRound) -> None:
    coach, question, number = chat.coach, round_.questions[round_.asked], round_.asked + 1
    heading = "每日一题" if round_.is_daily else f"{number}/{len(round_.questions)}"
    onward = button("下一题" if number < len(round_.questions) else "看结果", NEXT, round_.id, number)
    sent = await chat.call(
        lambda chat_id: chat.bot.send_poll(
            chat_id,
            f"[{heading}] {question.text}",
            [option.text for option in question.options],
            is_anonymous=False,  # or Telegram would not tell us the answers
            type=Poll.QUIZ,
            correct_option_ids=[question.right],  # type: ignore[list-item]
            explanation=question.explanation,
            open_period=round_.seconds,
            disable_notification=number > 1 or None,
            reply_markup=None if round_.is_daily else keyboard([onward]),
            message_thread_id=round_.thread_id,
        )
    )
    if sent and sent.poll:
        await coach.groups.quiz.note_asked(coach.database, round_, sent.poll.id, sent.id, coach.clock())
        return
    await coach.groups.quiz.end(coach.database, round_)
    if not round_.is_daily:
        await chat.say("我在这里发不了投票。请管理员在群权限里允许我发投票，再发 /quiz。")


def _result_text(round_: GroupRound, result: Result) -> str:
    """Names stand only beside right answers."""
    if not result.tallies:
        return "还没有人作答，这轮先到这里。想玩再发 /quiz。"
    return lines(
        f"{bold('小测结束')}：{round_.asked} 道题，{len(result.tallies)} 人参加。",
        *podium(result.tallies, _PLACES_IN_RESULT),
        f"\n{bold('值得再看一眼')}" if result.hardest else None,
        *(escape(shorten(question.recap, 200)) for question in result.hardest),
        "\n本周排名见 /leaderboard。",
    )
