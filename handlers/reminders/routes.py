from telegram.ext import ChatMemberHandler

from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes
from handlers.reminders import remind

ROUTES = Routes(
    commands={"remind": remind.on_remind, "timezone": remind.on_timezone},
    menu=[
        MenuItem(Section.SETTINGS, 20, "remind", "每天几点提醒复习", "提醒 通知 打扰"),
        MenuItem(Section.SETTINGS, 30, "timezone", "设置时区", "时区 时差"),
    ],
    updates=[ChatMemberHandler(remind.on_membership)],
)
