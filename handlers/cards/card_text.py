"""Formats cards for messages."""

from collections.abc import Iterable

from coach.lexicon.locate import locate
from domain.cards import CardType, Item
from handlers.kit.markup import bold, escape, italic, lines, shorten


def headline(item: Item) -> str:
    return " ".join(filter(None, [bold(item.english), escape(item.pronunciation)]))


def meaning(item: Item) -> str:
    part = f"{item.part_of_speech}. " if item.part_of_speech not in ("", "phr") and item.type is CardType.WORD else ""
    return f"{part}{item.chinese}" if item.chinese else "（还没有中文释义）"


def example(item: Item) -> str | None:
    """Format the example sentence, with the item's own words in bold."""
    marked, done = [], 0
    for start, end in locate(item.english, item.example) or ():
        marked += [escape(item.example[done:start]), bold(item.example[start:end])]
        done = end
    return "".join([*marked, escape(item.example[done:])]) or None


def full_card(item: Item) -> str:
    level = f" · {item.level}" if item.level else ""
    return lines(
        headline(item),
        escape(meaning(item)) + level,
        example(item),
        italic(item.example_chinese) if item.example_chinese else None,
        f"搭配：{escape('; '.join(item.collocations))}" if item.collocations else None,
        f"注意：{escape(item.note)}" if item.note else None,
    )


def other_senses(senses: Iterable[Item]) -> str | None:
    """Format a word's other senses as one line. A sense that needs a phrase comes with it."""
    named = [
        meaning(sense) + (f"（{sense.collocations[0]}）" if len(sense.collocations) == 1 else "") for sense in senses
    ]
    return f"其他意思：{escape(' / '.join(named))}" if named else None


def one_line(item: Item) -> str:
    return f"{bold(shorten(item.english, 60))} {escape(shorten(meaning(item), 40))}"


def listed(words: Iterable[str], most: int = 10) -> str:
    named = [shorten(word, 40) for word in words]
    return escape("、".join(named[:most])) + (f" 等 {len(named)} 个" if len(named) > most else "")


def in_days(days: int) -> str:
    return {0: "今天", 1: "明天", 2: "后天"}.get(max(days, 0), f"{days} 天后")
