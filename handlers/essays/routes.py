from handlers.essays import buttons, essay
from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes

ROUTES = Routes(
    commands={"essay": essay.on_essay},
    buttons={buttons.TASK: essay.on_task, buttons.FORMS: essay.on_forms, buttons.SEND: essay.on_send},
    buttons_with_toast={
        buttons.SCALE: buttons.on_scale,
        buttons.CLEAN_COPY: buttons.on_clean_copy,
        buttons.DISPUTE: buttons.on_dispute,
        buttons.DISPUTE_ONE: buttons.on_dispute_one,
    },
    menu=[MenuItem(Section.CHAT, 24, "essay", "作文：出题、逐句批改、估分", "作文 写作 批改 范文")],
)
