"""`peilian export`."""

import json
from pathlib import Path

from bot.settings import Settings
from bot.wiring import open_database
from coach.exchange.json_export import export_learner
from domain.errors import SetupError
from store import learners


async def export(settings: Settings, learner_id: int, format_name: str, target: Path) -> None:
    async with open_database(settings) as database, database.read() as tx:
        learner = await learners.find(tx, learner_id)
        if learner is None:
            known = "、".join(map(str, await learners.ids(tx, limit=10))) or "还没有"
            raise SetupError(f"没有学员 {learner_id}：--learner 应是 Telegram 的数字 ID（现有的学员：{known}）。")
        everything = await export_learner(tx, learner)
    _write(target, json.dumps(everything, ensure_ascii=False, indent=2) + "\n")


def _write(target: Path, text: str) -> None:
    if str(target) == "-":
        print(text, end="")
        return
    try:
        target.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise SetupError(f"写不了 {target}（{error.strerror}）：请换一个可写的文件路径。") from error
    print(f"已导出到 {target}")
