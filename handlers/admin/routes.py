from handlers.admin import admin
from handlers.kit.routes import Routes

ROUTES = Routes(
    commands={"admin": admin.on_admin},
)
