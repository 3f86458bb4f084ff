from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes
from handlers.speaking import amend, report, speak, trend

ROUTES = Routes(
    commands={"speak": speak.on_speak, "trend": trend.on_trend, "amend": amend.on_amend},
    unlisted={speak.TOPICS_ARE: speak.on_topics},
    buttons={speak.SETTINGS: speak.on_settings, speak.ASK_TOPICS: speak.on_ask_topics},
    buttons_with_toast={
        speak.PREFER: speak.on_prefer,
        report.CONFIRM: report.on_confirm,
        report.DISCARD: report.on_discard,
        report.SAVE_EXPRESSIONS: report.on_save_expressions,
        amend.UNDO: amend.on_undo,
    },
    menu=[
        MenuItem(Section.SPEAKING, 20, "speak", "和语音助手练口语，把报告贴回来", "口语 说英语 发音"),
        MenuItem(Section.SPEAKING, 30, "trend", "口语成绩的趋势", "口语 趋势"),
        MenuItem(Section.SPEAKING, 40, "amend", "修改一份口语报告", "改报告 报告错"),
    ],
)
