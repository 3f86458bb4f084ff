from coach.practice import triggers
from handlers.kit.routes import Routes
from handlers.translation import into_chinese, into_english, reply_buttons, suggestions

ROUTES = Routes(
    unlisted={
        triggers.SAY: into_english.on_say,
        triggers.EXPLAIN: into_chinese.on_explain,
        triggers.TRANSLATE: into_chinese.on_translate,
    },
    buttons_with_toast={
        into_english.SEND_GIVEN: into_english.on_send_given,
        into_english.TRANSLATE_HELD: into_english.on_translate_held,
        reply_buttons.IN_CHINESE: into_chinese.on_in_chinese,
        reply_buttons.HOW_TO_ANSWER: suggestions.on_how_to_answer,
    },
)
