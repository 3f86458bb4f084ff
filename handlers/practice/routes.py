from coach.practice.triggers import CARRY_ON
from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes
from handlers.practice import practice, score, strictness

ROUTES = Routes(
    commands={"strictness": strictness.on_strictness, "score": score.on_score},
    unlisted={CARRY_ON: practice.on_go_on_typed},
    buttons_with_toast={
        practice.GO_ON: practice.on_go_on,
        practice.DISPUTE: practice.on_dispute,
        practice.DISPUTE_ONE: practice.on_dispute_one,
        practice.DISPUTE_ALL: practice.on_dispute_all,
        practice.BE_NATURAL: practice.on_be_natural,
        practice.MINE: practice.on_mine,
        practice.NOT_MINE: practice.on_not_mine,
        score.SCORE_LAST: score.on_score_last,
    },
    menu=[
        MenuItem(Section.CHAT, 20, "score", "给一句英文打分", "打分 评分 分数 几分"),
        MenuItem(Section.CHAT, 40, "strictness", "调整纠错的严格度", "严格 太严 纠错 纠正 挑剔 宽松"),
    ],
)
