"""`peilian doctor`: check each part, and say how to mend it."""

import asyncio
import shutil

from bot.engines import missing_models
from bot.folders import writable_folder
from bot.settings import Settings
from bot.telegram_front import explaining_telegram_errors, telegram_front
from bot.wiring import make_endpoint, open_database
from coach.engines.endpoint import EndpointError
from coach.turn import ENDPOINT_PATIENCE_S
from domain.errors import SetupError

_ROOM_TO_CONVERT_GB, _ROOM_TO_RUN_GB = 7.0, 0.2
_ENDPOINT_ADVICE = {
    "HTTP 401": "请检查 PEILIAN_LLM_API_KEY",
    "HTTP 403": "请检查 PEILIAN_LLM_API_KEY",
    "HTTP 402": "请给账户充值",
    "HTTP 429": "请检查账户的额度和限速",
    "HTTP 400": "请检查 PEILIAN_LLM_MODEL 和 PEILIAN_LLM_EXTRA_BODY",
    "HTTP 404": "请检查 PEILIAN_LLM_MODEL 和 PEILIAN_LLM_BASE_URL（通常以 /v1 结尾）",
}


async def doctor(settings: Settings) -> bool:
    checks = {"Telegram": _telegram, "模型接口": _endpoint, "本地模型": _models, "数据库": _database, "磁盘": _disk}
    healthy = True
    for name, run in checks.items():
        try:
            print(f"✓ {name}：{await run(settings)}", flush=True)
        except SetupError as problem:
            print(f"✗ {name}：{problem}", flush=True)
            healthy = False
    return healthy


async def _telegram(settings: Settings) -> str:
    if not settings.bot_token:
        return "未设置令牌，只能在终端里聊。向 @BotFather 发 /newbot，把令牌填到 PEILIAN_BOT_TOKEN"
    with explaining_telegram_errors():
        async with telegram_front(settings).builder.build().bot as bot:
            access = "仅限 PEILIAN_ALLOWED_USERS" if settings.allowed_users else "任何人都可以用"
            return f"@{bot.username}，{access}"


async def _endpoint(settings: Settings) -> str:
    endpoint = make_endpoint(settings)
    if endpoint is None:
        return "未设置（可选），纠错和聊天都在本机完成"
    try:
        async with asyncio.timeout(ENDPOINT_PATIENCE_S):
            await endpoint.complete([{"role": "user", "content": "Say OK."}])
    except (EndpointError, TimeoutError) as error:
        advice = _ENDPOINT_ADVICE.get(str(error), "请检查网络、PEILIAN_LLM_BASE_URL 和 PEILIAN_PROXY_URL")
        raise SetupError(f"没有正常回答（{str(error) or '超时'}）：{advice}。") from None
    finally:
        await endpoint.close()
    return f"{settings.llm_model} 可用"


async def _models(settings: Settings) -> str:
    if missing := missing_models(settings):
        raise SetupError(f"还缺{'、'.join(missing)}：请运行 peilian setup。")
    return f"已就绪，在 {settings.cache_dir}"


async def _database(settings: Settings) -> str:
    async with open_database(settings) as database:
        return f"SQLite，在 {settings.data_dir}" if database.is_sqlite else "PostgreSQL"


async def _disk(settings: Settings) -> str:
    if missing_models(settings):
        folder, needed_gb = writable_folder(settings.cache_dir, "CACHE_DIR"), _ROOM_TO_CONVERT_GB
    else:
        folder, needed_gb = writable_folder(settings.data_dir, "DATA_DIR"), _ROOM_TO_RUN_GB
    free_gb = shutil.disk_usage(folder).free / 1e9
    if free_gb < needed_gb:
        raise SetupError(f"{folder} 只剩 {free_gb:.1f} GB，需要约 {needed_gb:g} GB：请清理磁盘，或换一个文件夹。")
    return f"剩余 {free_gb:.0f} GB"
