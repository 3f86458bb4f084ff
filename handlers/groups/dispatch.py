"""Routes each update from a group to its handler. None of them ever reaches a handler of the private chat."""

from collections.abc import Awaitable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime

from telegram import CallbackQuery, Chat, ChatMember, ChatMemberUpdated, Message, Update, User
from telegram.ext import BaseHandler

from coach.groups import lifecycle, members
from domain.groups import Group
from handlers.groups import (
    disputes,
    hearing,
    intro,
    joining,
    lessons,
    quiz,
    settings,
    standings,
    talk,
    translation,
    word_list,
)
from handlers.groups.links import CLASS
from handlers.groups.sending import GroupChat
from handlers.groups.visit import GroupHandler, Refused, Visit, enrol
from handlers.kit.buttons import StaleButton
from handlers.kit.context import Context
from handlers.kit.markup import escape
from handlers.kit.sending import toast

COMMANDS: Mapping[str, GroupHandler] = {
    "start": intro.on_start,
    "help": intro.on_help,
    "privacy": intro.on_privacy,
    "group": settings.on_group,
    "join": joining.on_join,
    "leave": joining.on_leave,
    "quiz": quiz.on_quiz,
    "stop": quiz.on_stop,
    "leaderboard": standings.on_leaderboard,
    CLASS: standings.on_class_in_group,
    "add": word_list.on_add,
    "wordlist": word_list.on_wordlist,
    "lesson": lessons.on_lesson,
}
_BUTTONS: Mapping[str, GroupHandler] = {
    settings.SET: settings.on_set,
    joining.SHARE: joining.on_share,
    talk.GO_ON: talk.on_go_on,
    talk.RETRY: talk.on_retry,
    talk.DISPUTE: disputes.on_dispute,
    disputes.DISPUTE_ONE: disputes.on_dispute_one,
    disputes.DISPUTE_ALL: disputes.on_dispute_all,
    lessons.ONLY_TALK: talk.on_only_talk,
    lessons.WHY: lessons.on_why,
    lessons.OPEN_LESSON: lessons.on_open_lesson,
    translation.IN_CHINESE: translation.on_in_chinese,
    translation.HOW_TO_ANSWER: translation.on_how_to_answer,
    quiz.NEXT: quiz.on_next,
    quiz.AGAIN: quiz.on_quiz,
    word_list.SAVE: word_list.on_save,
    word_list.UNDO: word_list.on_undo,
    word_list.CLEAR: word_list.on_clear,
}
_STALE = "这个按钮已经用过或过期了"


class InGroup(BaseHandler[Update, Context, None]):
    def __init__(self) -> None:
        super().__init__(_on_update)

    def check_update(self, update: object) -> bool:
        return isinstance(update, Update) and (update.poll_answer is not None or hearing.is_in_group(update))


def is_present(member: ChatMember) -> bool:
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED) and bool(getattr(member, "is_member", True))


async def _on_update(update: Update, context: Context) -> None:
    if update.poll_answer:
        await quiz.on_poll_answer(update, context)
    elif update.my_chat_member:
        await _on_our_membership(context, update.my_chat_member)
    elif update.callback_query:
        await _on_button(update, context, update.callback_query)
    elif message := update.message or update.edited_message:
        await _on_message(update, context, message)


async def _on_our_membership(context: Context, change: ChatMemberUpdated) -> None:
    coach = context.coach
    if not is_present(change.new_chat_member):
        await lifecycle.note_removed(coach.database, change.chat.id, change.date)
    elif not is_present(change.old_chat_member):
        group = await _group_of(context, change.chat, None)
        if not change.from_user.is_bot:  # likely the teacher, for whom /class should find this group
            await enrol(coach, context.turn, group, change.from_user)
        await intro.greet(GroupChat(context.bot, coach, group, None))


async def _on_message(update: Update, context: Context, message: Message) -> None:
    database = context.coach.database
    if message.migrate_to_chat_id:
        await lifecycle.move(database, message.chat_id, message.migrate_to_chat_id)
    elif message.migrate_from_chat_id:
        await lifecycle.move(database, message.migrate_from_chat_id, message.chat_id)
    elif message.left_chat_member:
        if group := await lifecycle.group_in(database, message.chat_id):
            await members.note_gone(database, group, message.left_chat_member.id)
    elif hearing.command_in(message):
        await _answer(await _visit(update, context, message, hearing.person_of(message)))
    else:
        await _answer_in_turn(update, context, message)


async def _answer_in_turn(update: Update, context: Context, message: Message) -> None:
    """Answer talk once the group has a free slot. Meanwhile it gives up its slot in the inbox to private chats."""
    slots = context.coach.groups.talk.check_slots(message.chat_id)
    if slots.locked():
        context.delivery.step_aside()
    await slots.acquire()
    with ExitStack() as held:
        held.callback(slots.release)

        def step_aside() -> None:
            held.close()
            context.delivery.step_aside()

        visit = await _visit(update, context, message, hearing.person_of(message))
        await _answer(replace(visit, step_aside=step_aside))


async def _answer(visit: Visit) -> None:
    try:
        await _handling(visit)
    except Refused as refusal:
        await visit.reply(escape(str(refusal)))


def _handling(visit: Visit) -> Awaitable[None]:
    message = visit.message
    if visit.update.edited_message:
        return talk.on_edit(visit)
    if command := hearing.command_in(message):
        handler = COMMANDS.get(command.name)
        return handler(visit, command.argument) if handler else intro.on_personal(visit, command.name)
    if not hearing.is_addressed(message):
        return talk.on_overheard(visit)
    if message.document or hearing.answered_text(message) == word_list.ASKING:
        return word_list.on_add(visit, hearing.said_in(message))
    return talk.on_addressed(visit)


async def _on_button(update: Update, context: Context, query: CallbackQuery) -> None:
    action, _, value = (query.data or "").partition(":")
    try:
        if action not in _BUTTONS or not isinstance(query.message, Message):
            raise StaleButton
        await _BUTTONS[action](await _visit(update, context, query.message, query.from_user), value)
    except StaleButton:
        await toast(update, _STALE)
    except Refused as refusal:
        await toast(update, str(refusal))


async def _visit(update: Update, context: Context, message: Message, person: User | None) -> Visit:
    group = await _group_of(context, message.chat, message.date)
    chat = GroupChat(context.bot, context.coach, group, hearing.thread_of(message))
    return Visit(update, chat, context.turn, message, person, context.delivery.step_aside)


async def _group_of(context: Context, chat: Chat, seen_at: datetime | None) -> Group:
    fresh = Group(chat.id, chat.title or "", context.coach.groups.default_timezone)
    return await lifecycle.enter(context.coach.database, fresh, context.turn.now, seen_at=seen_at)
