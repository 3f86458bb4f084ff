"""Reads speaking reports that were saved as a file of their own."""

import re

from coach.speaking.data_line import Faulty
from coach.speaking.layout import clean
from coach.speaking.pasting import Likeness, likeness
from coach.speaking.report import LONGEST_REPORT, NoDataLine, read_report, split_reports
from coach.speaking.slip_keys import Keyer
from coach.transfer.format import Files, Setting, Unreadable
from coach.transfer.formats.common.text import text_of_file
from domain.bundle import Bundle, Skipped
from domain.speaking import SpeakingSession

NO_DATA_LINE = "缺少最后的数据行（DATA BLOCK）"
_REPORTS = (Likeness.PART, Likeness.SCORED)
_LARGEST_FILE = 100 * LONGEST_REPORT
_SIGN = re.compile(r"ANNOTATED TRANSCRIPT|SESSION REPORT|DATA BLOCK|(?i:cefr ?[=＝])")


def read(files: Files, _setting: Setting) -> Bundle | None:
    """Read speaking reports as sessions. A file may hold several, one after another."""
    bundle, keyer = Bundle(), Keyer()
    for path in files:
        raw = files[path]
        text = (text_of_file(raw) or "") if len(raw) <= _LARGEST_FILE and not raw.startswith((b"PK", b"SQLite")) else ""
        if _SIGN.search(text) and not text.lstrip().startswith(("{", "[{")) and likeness(text) in _REPORTS:
            bundle.sessions += map(keyer.keyed, sessions_in(path, text, bundle.skipped))
    if bundle.skipped and not bundle.sessions:
        raise Unreadable(f"这份口语报告不能导入：{bundle.skipped[0].why}。请改好后再发一次。")
    return bundle if bundle.sessions else None


def sessions_in(path: str, text: str, skipped: list[Skipped]) -> list[SpeakingSession]:
    reports, sessions = split_reports(clean(text)), []
    for index, report in enumerate(reports, start=1):
        where = path if len(reports) == 1 else f"{path} 第 {index} 份报告"
        try:
            sessions.append(read_report(report))
        except Faulty as fault:
            skipped.append(Skipped(where, str(fault)))
        except NoDataLine:
            skipped.append(Skipped(where, NO_DATA_LINE))
    return sessions
