"""A time of day as people type it."""

import re
from datetime import time

from coach.text.plain import plain

_TIME = re.compile(
    r"(?:每天)?(?P<period>凌晨|早上?|上午|中午|下午|傍晚|晚上?|夜里)?(?P<hour>[0-9]{1,2})"
    r"(?:[:.点时]?(?P<minute>[0-9]{2})分?|[点时]钟?)?(?P<suffix>am|pm)?"
)
_NUMERALS = ("十二", "十一", "十", "九", "八", "七", "六", "五", "四", "三", "[二两]", "一")
_MINUTES = {
    "半": "30",
    "一刻": "15",
    "三刻": "45",
    "十": "10",
    "十五": "15",
    "二十": "20",
    "三十": "30",
    "四十": "40",
    "四十五": "45",
    "五十": "50",
}


def parse_time(text: str) -> time | None:
    text = re.sub(r"\s", "", plain(text).lower())
    for index, numeral in enumerate(_NUMERALS):
        text = re.sub(f"{numeral}(?=点)", str(12 - index), text)
    for word, minutes in _MINUTES.items():
        text = re.sub(f"(?<=点){word}分?$", minutes, text)
    match = _TIME.fullmatch(text)
    if match is None:
        return None
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    period = match["suffix"] or match["period"] or ""
    if hour == 12 and period in ("am", "凌晨", "晚", "晚上", "夜里"):
        hour = 0
    elif hour < 12 and (
        period in ("pm", "下午", "傍晚", "晚", "晚上") or (period, hour > 5) in (("夜里", True), ("中午", False))
    ):
        hour += 12
    return time(hour, minute) if hour < 24 and minute < 60 else None
