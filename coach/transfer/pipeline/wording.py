"""Words an import's preview and result as plain text, for the chat and the command line alike."""

from coach.transfer.pipeline.summary import Summary
from domain.cards import Item

SKIPPED_SHOWN = 5
_LONGEST_PLACE, _LONGEST_PART = 80, 60


def preview_lines(summary: Summary) -> list[str]:
    return _present(
        f"认出来了：{'、'.join(summary.formats)}",
        f"将导入 {_counts(summary)}。" if _counts(summary) else "",
        *map(as_stored, summary.samples),
        f"牌组：{'、'.join(_short(deck, 40) for deck in summary.decks)}" if summary.decks else "",
        _had(summary, "会"),
        _garbled(summary),
        f"{summary.without_meaning:,} 张没有中文，会从词典补上。" if summary.without_meaning else "",
        f"{summary.suspended:,} 张是暂停的，导入后仍然暂停。" if summary.suspended else "",
        "文件里的设置也会恢复。" if summary.restores_settings else "",
        *_skipped(summary, "会跳过", SKIPPED_SHOWN),
    )


def result_lines(summary: Summary, most_skipped: int | None = SKIPPED_SHOWN) -> list[str]:
    if _counts(summary):
        opening = f"已导入 {_counts(summary)}。"
    elif summary.changes_anything:
        opening = "已导入，没有新的卡片。"
    else:
        opening = "没有可以导入的记录。" if summary.skipped and not summary.had else "没有新内容，什么也没有改动。"
    return _present(
        opening,
        _had(summary, "已"),
        _garbled(summary),
        f"{summary.waiting:,} 张还没学过，会每天放出一批（数量在 /settings 里改；逾期太多时先暂停）。"
        if summary.waiting
        else "",
        f"{summary.without_meaning:,} 张没查到中文，可以在 /words 里补上。" if summary.without_meaning else "",
        "设置已恢复。" if summary.restores_settings else "",
        *_skipped(summary, "跳过了", most_skipped),
    )


def as_stored(item: Item) -> str:
    """Format a card as it is stored, with the English on a line of its own so that anything stuck to it shows."""
    meaning = " ".join(
        filter(None, [item.pronunciation, item.part_of_speech and f"{item.part_of_speech}.", item.chinese])
    )
    parts = {"": meaning, "例句：": item.example, "笔记：": item.note}
    shown = (f"    {name}{_short(text, _LONGEST_PART)}" for name, text in parts.items() if text)
    return "\n".join([f"· {_short(item.english, _LONGEST_PART)}", *shown])


def _garbled(summary: Summary) -> str:
    return f"{summary.garbled:,} 张的英文里混着音标或标记，照原样恢复；/words 里可以修复。" if summary.garbled else ""


def _counts(summary: Summary) -> str:
    counts = {
        "张卡片": summary.cards,
        "条复习记录": summary.reviews,
        "条练习消息": summary.events,
        "次口语练习": summary.sessions,
        "类错误": summary.mistakes,
        "轮练习记录": summary.rounds,
    }
    return "、".join(f"{count:,} {noun}" for noun, count in counts.items() if count)


def _had(summary: Summary, tense: str) -> str:
    updated = f"，其中 {summary.updated:,} 张{tense}补上文件里的进度或内容" if summary.updated else ""
    return f"{summary.had:,} 张你已经有了，不重复添加{updated}。" if summary.had else ""


def _skipped(summary: Summary, verb: str, most: int | None) -> list[str]:
    shown = summary.skipped[:most]
    lines = [f"· {one.where if most is None else _end_of(one.where)}：{one.why}" for one in shown]
    more = len(summary.skipped) - len(shown)
    return [f"{verb} {len(summary.skipped):,} 处：", *lines, f"…还有 {more:,} 处" if more else ""] if lines else []


def _short(text: str, length: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1] + "…"


def _end_of(place: str) -> str:
    return place if len(place) <= _LONGEST_PLACE else "…" + place[1 - _LONGEST_PLACE :]


def _present(*lines: str) -> list[str]:
    return [line for line in lines if line]
