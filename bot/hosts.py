"""Finding what is wrong with the way the bot is hosted."""

import os
from collections.abc import Mapping
from pathlib import Path

from bot.settings import Settings
from coach.engines.metered import Use
from domain.errors import SetupError

# By a variable that each sets.
_HOSTS = {
    "DYNO": "Heroku",
    "RENDER": "Render",
    "RAILWAY_PROJECT_ID": "Railway",
    "RAILWAY_ENVIRONMENT": "Railway",
    "FLY_APP_NAME": "Fly.io",
    "K_SERVICE": "Cloud Run",
    "KOYEB_APP_NAME": "Koyeb",
}
_NEVER_VOLUMES = (Path("/"), Path("/tmp"))


def refuse_to_lose_data(settings: Settings) -> None:
    if not settings.data_may_be_lost and (loss := _data_loss(settings)):
        raise SetupError(
            f"{loss}：请设置 DATABASE_URL 改用 PostgreSQL，或把 PEILIAN_DATA_DIR 设到持久磁盘上。"
            "只是试用、丢了也无妨的话，设置 PEILIAN_DATA_MAY_BE_LOST=true。"
        )


def hosting_warnings(settings: Settings) -> list[str]:
    warnings = [f"{loss}。"] if (loss := _data_loss(settings)) else []
    if settings.small_host and Use.CHAT not in settings.endpoint_uses:
        warnings.append("PEILIAN_SMALL_HOST 不带聊天模型，现在只能纠错和复习：要聊天请设置 PEILIAN_LLM_BASE_URL。")
    return warnings


def host_that_wipes(folder: Path, environment: Mapping[str, str]) -> str | None:
    """The host that will wipe this folder, if any. A volume shows as a mount of its own, and Heroku has none."""
    host = next((name for variable, name in _HOSTS.items() if environment.get(variable)), None)
    if host in (None, "Heroku"):
        return host
    resolved = folder.resolve()
    # Not Path.is_mount, which raises on Windows before Python 3.12.
    on_volume = any(os.path.ismount(path) for path in (resolved, *resolved.parents) if path not in _NEVER_VOLUMES)
    return None if on_volume else host


def _data_loss(settings: Settings) -> str | None:
    host = None if settings.database_url else host_that_wipes(settings.data_dir, os.environ)
    return host and f"{host} 重启或重新部署时会清空磁盘，存在 SQLite 里的学习记录会全部丢失"
