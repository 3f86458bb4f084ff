"""`peilian export`."""

import sys
from pathlib import Path

from bot.opening import open_database, system_clock
from bot.settings import Settings
from coach.scheduling.study_day import study_day
from coach.transfer.format import Setting
from coach.transfer.pipeline import exporting
from coach.transfer.pipeline.saving import as_one_file, save
from domain.errors import SetupError
from store import learners


async def export(settings: Settings, learner_id: int, format_name: str, out: Path) -> None:
    async with open_database(settings) as database:
        async with database.read() as tx:
            learner = await learners.find(tx, learner_id)
            if learner is None:
                known = "、".join(map(str, await learners.ids(tx, limit=10))) or "还没有"
                raise SetupError(f"没有学员 {learner_id}：--learner 应是 Telegram 的数字 ID（现有的学员：{known}）。")
        now = system_clock()
        made = await exporting.export(database, Setting(learner, now, study_day(now, learner.timezone)), format_name)
    if str(out) != "-":
        print(f"已导出到 {save(made, out)}")
    elif sys.stdout.isatty() and format_name not in ("json", "csv"):
        raise SetupError("这种格式不是文本，不能显示在终端里：请把 OUT 写成文件或文件夹。")
    else:
        sys.stdout.buffer.write(as_one_file(made)[1])
    if made.is_empty:
        print("这位学员还没有这种格式能保存的记录，所以导出的内容是空的。json 格式包含全部数据。", file=sys.stderr)
