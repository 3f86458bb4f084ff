"""/speak, pasted reports, /trend and /amend."""

from handlers.kit.routes import Routes
from handlers.speaking import amend, report, speak, trend
from handlers.speaking.report import takes_report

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
)

__all__ = ["ROUTES", "takes_report"]
