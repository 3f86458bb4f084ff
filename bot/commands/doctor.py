"""`peilian doctor`: check each part, and say how to mend it."""

import asyncio
import shutil

from bot.backups import backups_in, how_to_restore
from bot.commands.endpoint_trial import try_endpoint
from bot.engines import missing_models
from bot.folders import writable_folder
from bot.hosts import hosting_warnings, refuse_to_lose_data
from bot.opening import open_database
from bot.settings import Settings
from bot.telegram_front import explaining_telegram_errors, telegram_front
from coach.engines.chat_model import check_own_file
from domain.errors import SetupError
from store.copying import is_sound

_ROOM_TO_CONVERT_GB, _ROOM_ON_A_SMALL_HOST_GB, _ROOM_TO_RUN_GB = 4.0, 0.5, 0.2


async def doctor(settings: Settings) -> bool:
    checks = {"Telegram": _telegram, "模型接口": try_endpoint, "本地模型": _models, "数据库": _database, "磁盘": _disk}
    checks["部署"] = _hosting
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
            access = "任何人都可以用" if settings.open_to_all else "私人使用，用 peilian invite 邀请学员"
            hook = await bot.get_webhook_info() if settings.webhook_url else None
            if hook and hook.last_error_message and hook.pending_update_count:
                raise SetupError(
                    f"有 {hook.pending_update_count} 条消息送不到 webhook（{hook.last_error_message}）："
                    "请确认陪练在运行，且从公网能访问 PEILIAN_WEBHOOK_URL。"
                )
            return f"@{bot.username}，{access}"


async def _models(settings: Settings) -> str:
    if missing := missing_models(settings):
        raise SetupError(f"{'、'.join(missing)}还没下载，或已损坏：请运行 peilian setup。")
    check_own_file(settings.chat_model)
    return f"已就绪，在 {settings.cache_dir}"


async def _database(settings: Settings) -> str:
    async with open_database(settings) as database:
        if database.file is None:
            return "PostgreSQL"
        if not await asyncio.to_thread(is_sound, database.file):
            raise SetupError(f"{database.file} 已损坏：{how_to_restore(settings.data_dir)}。")
        return f"SQLite，在 {settings.data_dir}，有 {len(backups_in(settings.data_dir))} 份自动备份"


async def _hosting(settings: Settings) -> str:
    refuse_to_lose_data(settings)
    if warnings := hosting_warnings(settings):
        raise SetupError("".join(warnings))
    return "webhook" if settings.webhook_url else "轮询，不需要公网地址"


async def _disk(settings: Settings) -> str:
    if missing_models(settings):
        folder = writable_folder(settings.cache_dir, "CACHE_DIR")
        needed_gb = _ROOM_ON_A_SMALL_HOST_GB if settings.small_host else _ROOM_TO_CONVERT_GB
    else:
        folder, needed_gb = writable_folder(settings.data_dir, "DATA_DIR"), _ROOM_TO_RUN_GB
    free_gb = shutil.disk_usage(folder).free / 1e9
    if free_gb < needed_gb:
        raise SetupError(f"{folder} 只剩 {free_gb:.1f} GB，需要约 {needed_gb:g} GB：请清理磁盘，或换一个文件夹。")
    return f"剩余 {free_gb:.0f} GB"
