from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes
from handlers.settings import settings, start

ROUTES = Routes(
    commands={"start": start.on_start, "settings": settings.on_settings},
    buttons_with_toast={start.CHOOSE: start.on_first_choice, settings.PREFER: settings.on_prefer},
    menu=[
        MenuItem(Section.SETTINGS, 10, "settings", "全部设置", "设置 算法 四级 六级 考研 雅思 托福 高考"),
    ],
)
