"""Extracts a card's fields from one object of a JSON list, however deep its keys lie."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from coach.transfer.formats.common.entry_text import has_chinese, is_english
from coach.transfer.formats.common.html_text import text_of_cell
from coach.transfer.formats.common.labels import is_part_of_speech, starts_with_label
from coach.transfer.formats.common.roles import Role, role_named
from coach.transfer.formats.common.values import text

_NAMES = {
    Role.ENGLISH: "name headword wordhead wordname hwd title w",
    Role.CHINESE: "translations translate tran trancn senses means mean meancn explains explain explanation paraphrase "
    "interpretation defs desc description back answer",
    Role.PRONUNCIATION: "us uk accent symbol symbols usphonetic ukphonetic phonetic0 phonetic1",
    Role.COLLOCATIONS: "phrases",
    Role.SYNONYMS: "syno synos",
    Role.IGNORED: "realexamsentence exam relword relwords antos",  # a dictionary's extras, which hold other words
}
_BY_KEY = {name: role for role, names in _NAMES.items() for name in names.split()}
_LAST_RESORTS = {"ukphone": 1, "uk": 1, "name": 1, "title": 2, "desc": 1, "description": 1}  # beside a better key
_WRAPPERS = ("content", "data", "detail", "details", "fields", "info", "entry", "word")
_LABEL_KEYS = ("pos", "type", "part", "partofspeech", "wordtype", "词性")
_CAPTIONS = ("desc", "descCn", "descOther")  # Youdao's titles for the parts of an entry
_DEEPEST = 6
_MOST_LISTED = 5


def fields_in(entry: Any) -> dict[Role, str]:
    """Extract a card's fields from an entry: an object, a pair or row as a list, or a line of text."""
    if isinstance(entry, list):
        return {Role.ENGLISH: _text(entry[0]), Role.CHINESE: "\n".join(_senses(entry[1:]))} if entry else {}
    if not isinstance(entry, dict):
        return {Role.ENGLISH: _text(entry)}
    fields: dict[Role, str] = {}
    unknown = []
    for key, value in sorted(_flattened(entry, 0), key=lambda pair: _LAST_RESORTS.get(pair[0], 0)):
        role = _role(key, is_nested=isinstance(value, list | dict))
        if role is None or (role is Role.SIDE and Role.ENGLISH in fields):
            unknown += [value] if isinstance(value, str) and has_chinese(value) else []
        elif role is Role.SIDE:
            fields[Role.ENGLISH] = _text(value)
        elif role is Role.CHINESE:
            found = "\n".join(_senses(value))
            if not has_chinese(fields.get(role, "")):
                fields[role] = "\n".join(filter(None, (found, fields.get(role))))
        elif role is not Role.IGNORED and not fields.get(role):
            fields |= _fields(role, value)
    if unknown and not has_chinese(fields.get(Role.CHINESE, "")):
        fields[Role.CHINESE] = "\n".join(filter(None, (_text(unknown[0]), fields.get(Role.CHINESE))))
    if is_part_of_speech(fields.get(Role.TYPE, "")):
        fields.setdefault(Role.PART_OF_SPEECH, fields[Role.TYPE])
    return {role: found for role, found in fields.items() if found}


def has_headword(entry: Any) -> bool:
    return isinstance(entry, dict) and Role.ENGLISH in fields_in(entry)


def _flattened(entry: dict[str, Any], depth: int) -> Iterator[tuple[str, Any]]:
    for key, value in entry.items():
        if isinstance(value, dict) and key.lower() in _WRAPPERS and depth < _DEEPEST:
            yield from _flattened(value, depth + 1)
        else:
            yield key, value


@lru_cache(maxsize=1024)
def _role(key: str, *, is_nested: bool) -> Role | None:
    name = re.sub(r"[\W_]+", "", key.lower())
    role = Role.COLLOCATIONS if name == "phrase" and is_nested else _BY_KEY.get(name) or role_named(key)
    return (
        Role.IGNORED
        if role is Role.OTHER or (name.endswith(("id", "speech")) and role is not Role.PART_OF_SPEECH)
        else role
    )


def _fields(role: Role, value: Any) -> dict[Role, str]:
    if not isinstance(value, list | dict):
        return {role: _text(value)}
    texts = list(_texts(value, 0))
    english = [one for one in texts if is_english(one) and not is_part_of_speech(one)]
    if role is Role.EXAMPLE:
        after = texts[texts.index(english[0]) + 1 :] if english else []
        translation = next(filter(has_chinese, after[:4]), "")
        return {role: english[0], Role.EXAMPLE_CHINESE: translation} if english else {role: "\n".join(texts[:1])}
    if role in (Role.COLLOCATIONS, Role.SYNONYMS):
        return {role: "\n".join(english[:_MOST_LISTED])}
    return {role: "\n".join(texts if role in (Role.TAGS, Role.NOTE) else texts[:1])}


def _senses(value: Any, depth: int = 0) -> list[str]:
    """A line for each, after its part of speech. Definitions in English count only where there is no Chinese."""
    if depth > _DEEPEST or not isinstance(value, list | dict):
        return list(filter(None, [_text(value)]))
    if isinstance(value, list):
        return [line for inner in value for line in _senses(inner, depth + 1)]
    label, lines = "", []
    for key, inner in value.items():
        if key.lower().replace("_", "") in _LABEL_KEYS:
            label = _text(inner)
        elif is_part_of_speech(key):  # {"n": "梯子"}
            lines += _labelled(key, _senses(inner, depth + 1))
        elif key not in _CAPTIONS and role_named(key) not in (Role.EXAMPLE, Role.EXAMPLE_CHINESE, Role.IGNORED):
            lines += _senses(inner, depth + 1)
    return _labelled(label, list(filter(has_chinese, lines)) or lines[:1])


def _labelled(label: str, lines: list[str]) -> list[str]:
    label = {"noun": "n", "verb": "v", "adjective": "adj", "adverb": "adv"}.get(label, label).rstrip(". ") + ". "
    is_wanted = lines and starts_with_label(label) and not starts_with_label(lines[0])
    return [label + lines[0], *lines[1:]] if is_wanted else lines


def _texts(value: Any, depth: int) -> Iterator[str]:
    if isinstance(value, dict):
        value = [inner for key, inner in value.items() if key not in _CAPTIONS and "speech" not in key.lower()]
    if isinstance(value, list):
        for inner in value[: 2 * _MOST_LISTED] if depth < _DEEPEST else ():
            yield from _texts(inner, depth + 1)
    elif isinstance(value, str) and (found := _text(value)):
        yield found


def _text(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else text_of_cell(text(value))
