"""Writes the overview note of an exported vault."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import timedelta

from coach.scheduling.schedulers import is_leech, mastery
from coach.transfer.format import Setting
from domain.cards import Card, CardType, Mastery

_MOST_LISTED = 20
_TROUBLE_BELOW_EASE = 2.0
_MASTERY = {Mastery.NEW: "未学", Mastery.LEARNING: "学习中", Mastery.REVIEWING: "复习中", Mastery.MASTERED: "已掌握"}


def dashboard(cards: Mapping[str, Card], setting: Setting) -> str:
    """Write the overview in Markdown. `cards` are keyed by the path of their note."""
    today = setting.today
    types = Counter(card.item.type for card in cards.values())
    categories = Counter(card.item.category for card in cards.values())
    stages = Counter(mastery(card.progress, setting.scheduler) for card in cards.values())
    dues = {path: card.progress.due for path, card in cards.items() if card.progress.due and not card.suspended}
    trouble = [path for path, card in cards.items() if card.progress.ease < _TROUBLE_BELOW_EASE]
    lines = [
        "# English Learning Dashboard\n",
        f"更新于 {today}\n",
        f"- 总数：{len(cards)}（{'，'.join(f'{kind} {types[kind]}' for kind in CardType)}）",
        f"- 今天到期：{sum(due == today for due in dues.values())}",
        f"- 已逾期：{sum(due < today for due in dues.values())}",
        f"- 未来 7 天到期：{sum(today < due <= today + timedelta(7) for due in dues.values())}",
        f"- 掌握程度：{'，'.join(f'{name} {stages[stage]}' for stage, name in _MASTERY.items())}",
        f"- 类别：{'，'.join(f'{name} {count}' for name, count in categories.most_common()) or '无'}",
        *_section("该复习的", sorted((path for path in dues if dues[path] <= today), key=dues.__getitem__)),
        *_section("容易忘的", sorted(trouble, key=lambda path: cards[path].progress.ease)),
        *_section("反复忘的（建议加一条助记）", (path for path in trouble if is_leech(cards[path].progress))),
        *_section("最近添加", sorted(cards, key=lambda path: cards[path].created)[::-1]),
    ]
    return "\n".join([*lines, ""])


def _section(title: str, paths: Iterable[str]) -> list[str]:
    links = [f"- [[{path}|{path.partition('/')[2]}]]" for path in list(paths)[:_MOST_LISTED]]
    return [f"\n## {title}\n", *links] if links else []
