"""What is wrong with the way the bot is hosted, as far as it can tell."""

import os
from collections.abc import Mapping
from pathlib import Path

from bot.settings import Settings
from coach.engines.metered import Use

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


def hosting_warnings(settings: Settings) -> list[str]:
    warnings = []
    if not settings.database_url and (host := host_that_wipes(settings.data_dir, os.environ)):
        warnings.append(
            f"{host} 重启或重新部署时会清空磁盘，存在 SQLite 里的学习记录会全部丢失："
            "请设置 DATABASE_URL 改用 PostgreSQL，或把 PEILIAN_DATA_DIR 设到持久磁盘上。"
        )
    if settings.small_host and Use.CHAT not in settings.endpoint_uses:
        warnings.append("PEILIAN_SMALL_HOST 不带聊天模型，现在只能纠错和复习：要聊天请设置 PEILIAN_LLM_BASE_URL。")
    return warnings


def host_that_wipes(folder: Path, environment: Mapping[str, str]) -> str | None:
    """None if `folder` is on a volume, which shows as a mount of its own. Heroku has none."""
    host = next((name for variable, name in _HOSTS.items() if environment.get(variable)), None)
    resolved = folder.resolve()
    on_volume = any(path.is_mount() for path in (resolved, *resolved.parents) if path not in _NEVER_VOLUMES)
    return None if on_volume and host != "Heroku" else host
