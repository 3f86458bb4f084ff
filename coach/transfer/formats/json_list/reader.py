"""Finding the entries in a JSON or JSON Lines file, and making cards of them."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from coach.transfer import limits
from coach.transfer.format import Files, Setting, Unreadable
from coach.transfer.formats.common import json_records
from coach.transfer.formats.common.card_row import CardRow, loose_tags
from coach.transfer.formats.common.entry_line import read_line
from coach.transfer.formats.common.entry_text import has_chinese
from coach.transfer.formats.common.items import loose_item
from coach.transfer.formats.common.pile import Pile
from coach.transfer.formats.common.roles import Role, role_named
from coach.transfer.formats.common.text import opening_of
from coach.transfer.formats.common.values import BadValue, Dates
from coach.transfer.formats.json_list.entries import fields_in, has_headword
from domain.bundle import Bundle

_Placed = tuple[str, str, Any]  # where it stands, its deck, and the entry

_OPENS_AS_JSON = re.compile(r'\{\s*"|\[\s*[{"\[]')
_ONE_A_LINE = re.compile(rb"\}\0?,?\0?[ \r\0]*\n[\0\r\n]{0,8}\{")
_JUDGED_ENTRIES = 50
_DEEPEST = 3


def read(files: Files, setting: Setting) -> Bundle | None:
    pile = Pile(setting)
    found = [
        _add_file(path, files[path], pile)
        for path, opening in json_records.json_files(files)
        if _OPENS_AS_JSON.match(opening)
    ]
    return pile.bundle() if any(found) else None


def _add_file(path: str, content: bytes, pile: Pile) -> bool:
    entries = ((where, deck, entry, fields_in(entry)) for where, deck, entry in limits.limited(_entries(path, content)))
    first = list(islice(entries, _JUDGED_ENTRIES))
    if not first or 2 * sum(_is_a_word(entry, fields) for *_, entry, fields in first) < len(first):
        return False
    dates = Dates(pile.setting.zone)
    for where, deck, entry, fields in chain(first, entries):
        with pile.record(where):
            if entry is None:
                raise BadValue("不是完整的 JSON 记录")
            item = loose_item(fields)
            CardRow({Role.DECK: deck, **fields}, where, pile, dates).add(item, loose_tags(fields.get(Role.TAGS, "")))
    return True


def _entries(path: str, content: bytes) -> Iterator[_Placed]:
    is_by_line = opening_of(content).startswith("{") and _ONE_A_LINE.search(content)
    if not is_by_line:
        try:
            return _listed(path, "", json_records.document(content), 0)
        except BadValue as fault:
            raise Unreadable(f"这份 JSON 读不了：{fault}。请改好或重新下载后再导入。") from fault
    return ((where, "", entry) for where, entry in json_records.lines(path, content))


def _listed(where: str, deck: str, value: Any, depth: int) -> Iterator[_Placed]:
    """A list of entries, an object with each word as a key, or an object whose keys hold such lists."""
    if isinstance(value, list):
        for place, entry in json_records.numbered(where, value):
            if depth < _DEEPEST and isinstance(entry, dict) and isinstance(entry.get("words"), list):  # a unit
                name = next((one for one in entry.values() if isinstance(one, str)), deck)
                yield from _listed(place, name, entry["words"], depth + 1)
            else:
                yield place, deck, entry
    elif isinstance(value, dict) and value:
        lists = {key: inner for key, inner in value.items() if _holds_entries(inner, depth)}
        if lists and not (
            role_named(next(iter(value))) is Role.ENGLISH and isinstance(next(iter(value.values())), str)
        ):
            for key, inner in lists.items():
                yield from _listed(f"{where} {key}", key if len(lists) > 1 and len(key) > 1 else deck, inner, depth + 1)
        elif has_headword(value) and not has_chinese(fields_in(value)[Role.ENGLISH]):
            yield where, deck, value
        else:
            for number, (word, inner) in enumerate(value.items(), start=1):
                is_whole = isinstance(inner, dict) and Role.CHINESE in fields_in(inner)
                entry = (
                    inner
                    if has_headword(inner)
                    else {**inner, "word": word}
                    if is_whole
                    else {"front": word, "back": inner}
                )
                yield f"{where} 第 {number} 条", deck, entry


def _holds_entries(value: Any, depth: int) -> bool:
    if depth >= _DEEPEST or not value:
        return False
    if isinstance(value, dict):
        return not has_headword(value) and any(_holds_entries(inner, depth + 1) for inner in islice(value.values(), 20))
    return isinstance(value, list) and any(map(has_headword, value[:3]))


def _is_a_word(entry: Any, fields: dict[Role, str]) -> bool:
    """Other programs' records have a name too, but neither a meaning in Chinese nor a key such as `word`."""
    english = fields.get(Role.ENGLISH, "")
    if not english or Role.PRONUNCIATION in fields or has_chinese(english + fields.get(Role.CHINESE, "")):
        return bool(read_line(english).english or read_line(fields.get(Role.CHINESE, "")).english)
    if isinstance(entry, dict):
        return any(role_named(key, exactly=True) is Role.ENGLISH for key in entry)
    return bool(re.fullmatch(r"[A-Za-z][a-z' -]{0,40}", english))
