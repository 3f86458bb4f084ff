"""Removing a learner, and then the bytes that their rows leave behind."""

import asyncio
import json
import logging
from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.exc import OperationalError

from domain.access import fingerprint
from store import admissions, endpoint_calls, forgotten, inbox
from store.database import Database, Tx
from store.tables import inbox as updates
from store.tables import learners

log = logging.getLogger(__name__)


async def open_updates_before(tx: Tx, learner_id: int, key: str) -> dict[str, bool]:
    """The learner's unanswered updates that arrived before this one, and whether this bot has begun on each."""
    own = (await tx.execute(select(updates.c.id, updates.c.channel).where(updates.c.key == key))).one()
    query = select(updates).where(updates.c.payload.contains(str(learner_id)), updates.c.id < own.id)
    return {
        row.key: row.attempts > 0 and row.channel == own.channel
        for row in await tx.execute(query)
        if _sender(row.payload) == learner_id
    }


async def erase(database: Database, learner_id: int, key: str, now: datetime) -> None:
    """Remove a learner for good. `key` is the update that asks for it."""
    async with database.write() as tx:
        # An earlier update must not be tried again, or it would be stored again.
        for earlier in await open_updates_before(tx, learner_id, key):
            await inbox.close(tx, earlier)
        created_at = await tx.scalar(select(learners.c.created_at).where(learners.c.id == learner_id))
        erased_at = max(now, created_at or now)  # the clock may have been ahead when they came
        await forgotten.add(tx, fingerprint(learner_id), erased_at)
        await _remove(tx, learner_id)
    if database.file:
        await asyncio.to_thread(forgotten.note_in_folder, database.file.parent, fingerprint(learner_id), erased_at)


async def erase_again(tx: Tx, erased: forgotten.Forgotten) -> int:
    """Remove from an old copy of the store those who sent /forget after it was made. Gives their number."""
    for key, erased_at in erased.items():
        await forgotten.add(tx, key, erased_at)
    rows = await tx.execute(select(learners.c.id, learners.c.created_at))
    gone = [row.id for row in rows if (at := erased.get(fingerprint(row.id))) and row.created_at <= at]
    for learner_id in gone:
        await _remove(tx, learner_id)
    return len(gone)


async def _remove(tx: Tx, learner_id: int) -> None:
    await endpoint_calls.disown(tx, learner_id)
    await admissions.change(tx, fingerprint(learner_id), chat_id=None, name="")
    await tx.execute(delete(learners).where(learners.c.id == learner_id))


async def scrub(database: Database, key: str) -> None:
    """Rewrites SQLite's file and empties its log. `secure_delete` alone misses copies left when a page was split."""
    async with database.write() as tx:
        if not database.is_sqlite:
            await inbox.close(tx, key)
            return
        await tx.exec_driver_sql("COMMIT")  # what follows needs the writer's turn, but no transaction
        try:
            await tx.exec_driver_sql("VACUUM")
        except OperationalError:
            log.warning("删除学员后没能重写数据库文件：请检查磁盘空间")
        await _empty_log(tx)
        # Last, so that a run which dies above does it all again. The update holds the learner's name.
        await inbox.close(tx, key)
        await _empty_log(tx)


async def _empty_log(tx: Tx) -> None:
    if (await tx.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).one()[0]:
        log.warning("删除学员后没能清空 SQLite 的日志文件：有别的进程在长时间读取数据库，它会在机器人停止时清空")


def _sender(payload: str) -> int | None:
    for content in json.loads(payload).values():
        if isinstance(content, dict) and (user := content.get("from") or content.get("user")):
            return int(user["id"])
    return None
