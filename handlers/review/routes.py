from coach.practice import triggers
from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes
from handlers.progress import mistakes
from handlers.review import answers, daily, review, round_text, stop

ROUTES = Routes(
    commands={"stop": stop.on_stop, "review": review.on_review, "quiz": review.on_quiz, "daily": daily.on_daily},
    unlisted={triggers.CANCEL: stop.on_cancel},
    buttons={mistakes.DRILL: review.on_drill},
    buttons_with_toast={
        review.AGAIN: review.on_again,
        round_text.CHOOSE: answers.on_choose,
        round_text.HINT: answers.on_hint,
        round_text.GIVE_UP: answers.on_give_up,
        round_text.REVEAL: answers.on_reveal,
        round_text.RATE: answers.on_rate,
        round_text.RERATE: answers.on_rerate,
        round_text.END: answers.on_end,
        daily.FORGOT: daily.on_forgot,
        daily.DONE: daily.on_done,
    },
    menu=[
        MenuItem(Section.WORDS, 10, "review", "复习到期的卡片和错题", "复习 背单词 遗忘 练习"),
        MenuItem(Section.WORDS, 40, "daily", "快速过一遍今天的词", "每日 今日 背单词"),
        MenuItem(Section.CHAT, 50, "stop", "结束这轮复习或当前的话题", "停止 结束 退出"),
        MenuItem(Section.PROGRESS, 40, "quiz", "三道题小测，估计你的水平", "测试 测验 小测 水平"),
    ],
)
