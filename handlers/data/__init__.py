"""The learner's data: importing a file, /export and /forget."""

from handlers.data import export, forget, importing
from handlers.data.importing import on_file
from handlers.kit.routes import Routes

__all__ = ["ROUTES", "on_file"]

ROUTES = Routes(
    commands={"import": importing.on_import, "export": export.on_export, "forget": forget.on_forget},
    buttons_with_toast={
        importing.ACCEPT: importing.on_accept,
        importing.DECLINE: importing.on_decline,
        forget.CONFIRM: forget.on_confirm,
        forget.KEEP: forget.on_keep,
    },
)
