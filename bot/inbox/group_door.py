"""Picking out the updates of a group that the bot needs. The rest are never stored, not even for a moment."""

from telegram import Message, Update

from coach.groups.members import is_coached
from handlers.groups import dispatch, hearing
from handlers.kit.routes import all_routes
from store import group_members, group_rounds, groups
from store.database import Database

# With privacy mode off, a bare command that is none of these is another bot's.
_OUR_COMMANDS = {*dispatch.COMMANDS, *all_routes().commands}


async def is_upkeep(update: Update, database: Database) -> bool:
    """Whether it tells of a known group's move, or of our or a member's removal. That gets in whoever caused it."""
    message, change = update.message, update.my_chat_member
    if change and not dispatch.is_present(change.new_chat_member):
        chat_id, gone = change.chat.id, None
    elif message and (message.migrate_to_chat_id or message.migrate_from_chat_id or message.left_chat_member):
        chat_id, gone = message.migrate_from_chat_id or message.chat_id, message.left_chat_member
    else:
        return False
    async with database.read() as tx:
        group = await groups.of_chat(tx, chat_id)
        return group is not None and (gone is None or await group_members.find(tx, group.id, gone.id) is not None)


async def concerns_us(update: Update, database: Database) -> bool:
    if answer := update.poll_answer:
        return answer.user is not None and answer.voter_chat is None
    if not hearing.is_in_group(update):
        return False
    if change := update.my_chat_member:
        return dispatch.is_present(change.new_chat_member) and not dispatch.is_present(change.old_chat_member)
    if edited := update.edited_message:
        return hearing.is_addressed(edited) and bool(hearing.person_of(edited)) and not hearing.command_in(edited)
    return await _is_for_us(update.message, database) if update.message else update.callback_query is not None


async def chat_behind(update: Update, database: Database) -> int | None:
    if update.poll_answer is None:
        return update.effective_chat.id if update.effective_chat else None
    async with database.read() as tx:
        return await group_rounds.chat_of_poll(tx, update.poll_answer.poll_id)


async def _is_for_us(message: Message, database: Database) -> bool:
    person = hearing.person_of(message)
    if message.is_automatic_forward or not (person or message.sender_chat):
        return False
    if command := hearing.command_in(message):
        return command.name in _OUR_COMMANDS or hearing.names_us(message)
    if hearing.is_addressed(message):
        return True
    if person is None or hearing.own_english_in(message) is None:
        return False
    return await is_coached(database, message.chat_id, person.id, message.date)
