"""The daily backup as a job, which tells the admins when it fails, since few of them read a log."""

import logging
from contextlib import suppress
from datetime import date
from pathlib import Path

from telegram import Bot
from telegram.error import TelegramError

from bot.backups import keep_daily_copy
from coach.operations.access import Access
from coach.turn import Clock
from domain.errors import SetupError
from store.outage import StoreAway

log = logging.getLogger(__name__)


class DailyBackup:
    """The hourly job that makes the day's copy. Each admin hears of a failure once a day."""

    def __init__(self, access: Access, bot: Bot, data_dir: Path, clock: Clock) -> None:
        self._access, self._bot, self._data_dir, self._clock = access, bot, data_dir, clock
        self._admins = set(access.rules.admins)
        self._told_on: dict[int, date] = {}

    async def __call__(self) -> None:
        now = self._clock()
        with suppress(StoreAway):  # the damage may be just there
            self._admins = await self._access.admin_ids()
        try:
            await keep_daily_copy(self._access.database, self._data_dir, now)
        except SetupError as error:
            notice = f"今天的自动备份没有做成，每小时会再试。{error}"
            log.error("%s", notice)
            for admin in self._admins:
                if self._told_on.get(admin) != now.date():
                    with suppress(TelegramError):
                        await self._bot.send_message(admin, notice)
                        self._told_on[admin] = now.date()
