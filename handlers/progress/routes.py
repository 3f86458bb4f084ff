from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes
from handlers.progress import mistakes, stats, summary

ROUTES = Routes(
    commands={"mistakes": mistakes.on_mistakes, "summary": summary.on_summary, "stats": stats.on_stats},
    buttons={mistakes.PAGE: mistakes.on_page},
    buttons_with_toast={mistakes.OPEN: mistakes.on_open},
    menu=[
        MenuItem(Section.PROGRESS, 10, "mistakes", "错题本：我常犯的错", "错题 错误 常错 犯错"),
        MenuItem(Section.PROGRESS, 20, "summary", "今天学了什么", "总结 小结"),
        MenuItem(Section.PROGRESS, 30, "stats", "学习统计和水平估计", "统计 进度 进步 水平 学了多少 打卡"),
    ],
)
