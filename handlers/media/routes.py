from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes
from handlers.media import listen
from handlers.media.voice_notes import DENY, MISHEARD, on_deny, on_misheard

ROUTES = Routes(
    commands={"voice": listen.on_voice_settings},
    buttons={listen.VOICE_SETTINGS: listen.on_voice_settings},
    buttons_with_toast={
        listen.LISTEN: listen.on_listen,
        listen.LISTEN_SLOWLY: listen.on_listen_slowly,
        MISHEARD: on_misheard,
        DENY: on_deny,
    },
    menu=[
        MenuItem(Section.SPEAKING, 10, "voice", "发语音练习，听我读回复", "语音 朗读 读音 发音 听力"),
    ],
)
