"""Voice notes and screenshots."""

from handlers.kit.routes import Routes
from handlers.media import listen
from handlers.media.listen import card_listen_button, listen_button
from handlers.media.pictures import on_picture
from handlers.media.voice_notes import MISHEARD, hear, on_misheard

__all__ = ["ROUTES", "card_listen_button", "hear", "listen_button", "on_picture"]

ROUTES = Routes(
    commands={"voice": listen.on_voice_settings},
    buttons={listen.VOICE_SETTINGS: listen.on_voice_settings},
    buttons_with_toast={
        listen.LISTEN: listen.on_listen,
        listen.LISTEN_SLOWLY: listen.on_listen_slowly,
        MISHEARD: on_misheard,
    },
)
