from handlers.help import help
from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes

ROUTES = Routes(
    commands={"help": help.on_help, "privacy": help.on_privacy},
    menu=[
        MenuItem(Section.SETTINGS, 70, "privacy", "我会保存什么", "隐私 数据 保存 删除 安全"),
        MenuItem(Section.SETTINGS, 80, "help", "使用说明", "帮助 怎么用 功能 你是谁 能做什么"),
    ],
)
