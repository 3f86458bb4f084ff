"""Reads the word book that Youdao's desktop dictionary exports as XML."""

import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from coach.transfer import limits
from coach.transfer.format import Files, Setting, Unreadable
from coach.transfer.formats.common.html_text import text_of_cell
from coach.transfer.formats.common.items import loose_item
from coach.transfer.formats.common.pile import Pile
from coach.transfer.formats.common.roles import Role
from coach.transfer.formats.common.text import opening_of, text_of_file
from coach.transfer.formats.common.values import BadValue, quoted
from domain.bundle import Bundle

_ROOT = re.compile(r"<(?:\w+:)?wordbook[\s>/]", re.IGNORECASE)
_ITEM_START = re.compile(r"<item(?:\s[^<>]*)?>")
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\w+);)", re.DOTALL)
_LONGEST_ITEM = 50_000
_NO_GROUP = ("未分组", "未分类", "无标签")


def read(files: Files, setting: Setting) -> Bundle | None:
    pile, is_found = Pile(setting), False
    for path, content in files.items():
        opening = opening_of(content)
        if opening.startswith("<") and _ROOT.search(opening) and (text := text_of_file(content)):
            is_found = True
            _add_items(path, text, pile)
    return pile.bundle() if is_found else None


def _add_items(path: str, text: str, pile: Pile) -> None:
    """Each item is parsed alone, since the scripts that people write these files with break some."""
    if "<!ENTITY" in text:
        raise Unreadable("这个 XML 定义了实体（ENTITY），不是有道导出的单词本：请在有道词典里重新导出。")
    limits.check_rows(text.count("<item"))
    for number, part in enumerate(_ITEM_START.split(text)[1:], start=1):
        with pile.record(f"{path} 第 {number} 个词"):
            texts = {child.tag: text_of_cell("".join(child.itertext())) for child in _parsed(part)}
            fields = {Role.ENGLISH: "word", Role.CHINESE: "trans", Role.PRONUNCIATION: "phonetic"}
            item = loose_item({role: texts.get(tag, "") for role, tag in fields.items()})
            groups = [group.strip() for group in re.split("[;；\n]", texts.get("tags", "")) if group not in _NO_GROUP]
            pile.add(item, deck=groups[0] if groups else "", tags=groups[1:])


def _parsed(part: str) -> Element:
    inside = part[:_LONGEST_ITEM].partition("</item>")[0]
    mended = _BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", inside)
    try:
        item: Element = ElementTree.fromstring(f"<item>{mended}</item>", forbid_dtd=True)
    except (ParseError, DefusedXmlException) as error:
        word = re.search(r"<word>([^<]+)", inside)
        raise BadValue(f"{quoted(word[1]) if word else '这一条'}的 XML 不完整") from error
    return item
