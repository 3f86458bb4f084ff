"""Mends imported or stored cards whose English field also holds other text, such as the meaning or a comment."""

import re
from dataclasses import replace

from coach.transfer.formats.common.entry_line import read_line
from coach.transfer.formats.common.entry_text import has_chinese
from coach.transfer.formats.common.items import loose_item
from coach.transfer.formats.common.plain_english import is_garbled
from coach.transfer.formats.common.roles import Role
from coach.transfer.formats.common.values import BadValue, quoted
from domain.bundle import Bundle, Skipped
from domain.cards import CardType, Item

_COMMENT = re.compile(r"<!--[^<>]*-->")


def cleaned(bundle: Bundle) -> Bundle:
    """Mend each garbled card, or else skip and report it."""
    cards, refused = [], set()
    for card in bundle.cards:
        if not is_garbled(card.item):
            cards.append(card)
        elif item := mended(card.item):
            cards.append(replace(card, item=item))
        else:
            bundle.skipped.append(Skipped(f"卡片{quoted(card.item.english)}", "分不清哪部分是英文"))
            refused.add(card.id)
    return replace(bundle, cards=cards, reviews=[one for one in bundle.reviews if one.card_id not in refused])


def mended(item: Item) -> Item | None:
    """Mend a garbled item by parsing its line again. None if it is not garbled, or holds no English."""
    if not is_garbled(item):
        return None
    english, chinese = _COMMENT.sub("", item.english).strip(), item.chinese
    line = read_line(english)
    if (
        english.count("[") > english.count("]")
        or english.count("(") > english.count(")")
        or re.search(r"\.[A-Z]$", line.senses)
    ):
        english, chinese = (
            f"{english}{' ' if english[-1] == ',' or english[-1].isupper() else ', '}{chinese}",
            "",
        )  # the line was cut in the wrong place
    label = f"{item.part_of_speech}. " * bool(item.part_of_speech and not line.senses and has_chinese(chinese))
    try:
        again = loose_item(
            {Role.ENGLISH: english, Role.CHINESE: label + chinese, Role.PRONUNCIATION: item.pronunciation}
        )
    except BadValue:
        return None
    return replace(
        item,
        english=again.english,
        chinese=again.chinese or item.chinese,
        type=item.type if item.type is CardType.USAGE else again.type,
        part_of_speech=again.part_of_speech or item.part_of_speech,
        pronunciation=again.pronunciation or item.pronunciation,
        example=item.example or again.example,
        note="\n".join(filter(None, (again.note, item.note))),
    )
