from handlers.admin import admin, invite
from handlers.kit.routes import Routes

ROUTES = Routes(
    commands={"admin": admin.on_admin, "invite": invite.on_invite},
    buttons_with_toast={invite.PAGE: invite.on_page, invite.OUT: invite.on_out, invite.IN: invite.on_in},
)
