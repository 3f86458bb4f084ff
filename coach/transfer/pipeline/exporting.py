"""Exports a learner's records in the chosen format."""

import asyncio
import io
import zipfile
from dataclasses import dataclass

from coach.transfer.format import Setting, Written
from coach.transfer.pipeline.gathering import gather
from coach.transfer.registry import TARGETS, Target
from store import bulk
from store.database import Database


@dataclass(frozen=True)
class Export:
    target: Target
    files: Written
    is_empty: bool  # the learner has nothing that this format holds
    setting: Setting

    def zipped(self) -> bytes:
        """Pack the files into a zip. Blocking."""
        packed, stamp = io.BytesIO(), self.setting.now.astimezone(self.setting.zone).timetuple()[:6]
        with zipfile.ZipFile(packed, "w") as archive:
            for path, content in self.files.items():
                member = zipfile.ZipInfo(path, stamp)
                member.external_attr = 0o100644 << 16
                archive.writestr(member, content, zipfile.ZIP_DEFLATED)
        return packed.getvalue()


async def export(database: Database, setting: Setting, format_name: str) -> Export:
    target = TARGETS[format_name]
    async with database.read() as tx:
        await bulk.hold_still(tx)
        bundle = await gather(tx, setting.learner.id)
    is_empty = bool(target.holds) and not any(getattr(bundle, kind) for kind in target.holds)
    return Export(target, await asyncio.to_thread(target.write, bundle, setting), is_empty, setting)
