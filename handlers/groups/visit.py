"""Wraps one message or tap in a group with its sender, their rights, and the means to answer it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from telegram import InlineKeyboardMarkup, Message, Update, User

from coach.groups import members
from coach.groups.talk import paying
from coach.services import Coach
from coach.turn import Turn
from domain.groups import Group, Member
from handlers.groups.sending import GroupChat
from handlers.kit.buttons import StaleButton
from handlers.kit.sending import toast


class Refused(Exception):
    """The member may not do this. The message is shown in a toast for a tap, and in a reply for a command."""


@dataclass(frozen=True)
class Visit:
    update: Update
    chat: GroupChat
    turn: Turn
    message: Message  # theirs, or ours whose button they pressed
    person: User | None  # None for an anonymous admin or a channel
    step_aside: Callable[[], None]  # lets their next message begin while this one waits for its reply

    @property
    def coach(self) -> Coach:
        return self.chat.coach

    @property
    def group(self) -> Group:
        return self.chat.group

    async def reply(self, text: str, markup: InlineKeyboardMarkup | None = None) -> None:
        await self.chat.say(text, markup, reply_to=self.message.id)

    async def show(self, text: str, markup: InlineKeyboardMarkup | None = None) -> None:
        """Show text in place of the message whose button was pressed, or otherwise as a reply."""
        if self.update.callback_query:
            await self.chat.edit(self.message.id, text, markup)
        else:
            await self.reply(text, markup)

    async def toast(self, text: str | None = None) -> None:
        await toast(self.update, text)

    async def take_part(self) -> Member | None:
        """Enrol the sender, who from here on has a learner's record. None for an anonymous sender."""
        return await enrol(self.coach, self.turn, self.group, self.person) if self.person else None

    async def paying_turn(self) -> Turn:
        """The turn that calls to the endpoint count against, with its sender enrolled."""
        return paying(self.turn, self.group, is_anonymous=await self.take_part() is None)

    async def is_admin(self) -> bool:
        if self.person is None:
            return self.message.sender_chat is not None and self.message.sender_chat.id == self.message.chat_id
        return self.person.id in await admins_of(self.chat)

    async def require_admin(self, refusal: str = "只有群管理员能改群设置。") -> None:
        if not await self.is_admin():
            raise Refused(refusal)
        await self.take_part()  # so that /class finds their group

    def require_owner(self, user_id: int) -> None:
        if self.person is None:
            raise StaleButton
        if self.person.id != user_id:
            raise Refused("这个按钮是给另一位同学的")


# A command gets the text after its name, and a button the value that it carries.
GroupHandler = Callable[[Visit, str], Awaitable[None]]


async def enrol(coach: Coach, turn: Turn, group: Group, person: User) -> Member:
    await coach.reception.welcome(turn)
    return await members.take_part(turn, group, person.full_name)


async def admins_of(chat: GroupChat) -> set[int]:
    """Fetch the ids of the group's admins. Never cached, so that a demoted admin loses their say at once."""
    return {admin.user.id for admin in await chat.call(chat.bot.get_chat_administrators) or ()}


async def sees_everything(chat: GroupChat) -> bool:
    """Whether the bot gets every message. In privacy mode only commands and replies arrive, unless it is an admin."""
    return bool((await chat.bot.get_me()).can_read_all_group_messages) or chat.bot.id in await admins_of(chat)
