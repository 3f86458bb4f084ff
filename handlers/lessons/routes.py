from coach.practice.triggers import LESSON, WHY
from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes
from handlers.lessons import lessons, only_talk

ROUTES = Routes(
    commands={LESSON: lessons.on_lesson},
    unlisted={WHY: lessons.on_why},
    buttons_with_toast={
        WHY: lessons.on_why,
        lessons.WHY_THIS: lessons.on_why_this,
        lessons.OPEN_LESSON: lessons.on_open_lesson,
        lessons.ONLY_TALK: only_talk.on_only_talk,
    },
    menu=[MenuItem(Section.CHAT, 30, LESSON, "问语法，或分不清的词", "语法 讲解 辨析")],
)
