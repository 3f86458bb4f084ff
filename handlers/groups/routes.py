from telegram import InlineKeyboardButton, Update
from telegram.helpers import create_deep_linked_url

from handlers.groups.dispatch import InGroup
from handlers.groups.links import CLASS
from handlers.groups.standings import on_class
from handlers.kit.buttons import keyboard
from handlers.kit.context import Context
from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes
from handlers.kit.sending import send


async def _on_group_only(update: Update, _context: Context, _argument: str) -> None:
    invitation = create_deep_linked_url(update.get_bot().username, "group", group=True)
    text = "这个命令要在群里用。把我加进班级群或学习群，就能一起做小测、共用词表、看每周排行榜。"
    await send(update, text, keyboard([InlineKeyboardButton("把我加进群", url=invitation)]))


ROUTES = Routes(
    commands={CLASS: on_class} | dict.fromkeys(("group", "join", "leave", "leaderboard", "wordlist"), _on_group_only),
    updates=[InGroup()],
    menu=[
        MenuItem(Section.PROGRESS, 50, "class", "群管理员：看学习群的进度", "班级 学习群"),
    ],
)
