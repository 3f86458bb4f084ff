"""Reads the entries among an Obsidian vault's notes as cards."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from coach.transfer import limits
from coach.transfer.format import Files, Setting
from coach.transfer.formats.common.card_row import CardRow, loose_tags
from coach.transfer.formats.common.html_text import text_of_html, visible
from coach.transfer.formats.common.items import LIST_SEPARATOR, exact_item
from coach.transfer.formats.common.pile import Pile
from coach.transfer.formats.common.progress import History, reviews_from
from coach.transfer.formats.common.roles import Role
from coach.transfer.formats.common.text import opening_of, text_of_file
from coach.transfer.formats.common.values import BadValue, Dates, UnclearDate, is_yes, quoted
from coach.transfer.formats.obsidian import front_matter
from coach.transfer.formats.obsidian.front_matter import Value
from coach.transfer.formats.obsidian.layout import FOLDERS, TAG, WAITING
from coach.transfer.paths import folder_of, name_of
from domain.bundle import Bundle
from domain.cards import Rating

_ENGLISH_KEY = re.compile(r"(?:^|[\r{])[ \t]*[\"']?english[\"']?[ \t]*:", re.MULTILINE | re.IGNORECASE)
_ENTRY_KEY = re.compile(r"\b(?:chinese|next_review|review_history)[\"']? ?:|type: ['\"]?(?:word|sentence|usage)\b")
_OPENING = re.compile(r"\s*---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_TEMPLATE = re.compile(r"english: *[\"']?(?:\{\{(?!c\d+::)|<%)")
_NOT_NOTES = re.compile(r"/(?:\.trash|\.obsidian|_?templates?|模板)/", re.IGNORECASE)
_DATE = re.compile(r"\d(?<!\w\d)\d?[-/.]\d\d?[-/.]\d{4}")  # a search that opens with a digit skips ahead quickly
_MARKUP = re.compile(r"(?<!\\)<(?:/[a-z]+\d?>|(?:br|hr|img)\b|!--)|(?<!\\)&(?:[a-z]{2,6}|#x?\w{2,5});", re.IGNORECASE)
_UNESCAPED = re.compile(r"\\([<&])")  # how Markdown, and so our export, writes them as text
_NOTES_HEADING = re.compile(r"\A\s*## Notes[ \t]*(?:\n|\Z)")
_ROLES: dict[str, Role] = {role.value: role for role in Role if role not in (Role.SIDE, Role.OTHER, Role.IGNORED)}
_ROLES |= {"next_review": Role.DUE, "example": Role.EXAMPLE}
_OBSIDIAN_KEYS = ("aliases", "cssclasses", "cssclass", "publish", "updated", "modified", WAITING)
_BUTTONS = {"忘了": Rating.FORGOT, "费劲": Rating.HARD, "记得": Rating.GOOD, "太简单了": Rating.EASY}
_RATINGS = {str(rating.value): rating for rating in Rating} | _BUTTONS
_TYPES = {folder: kind for kind, folder in FOLDERS.items()}


@dataclass(frozen=True)
class _Note:
    path: str
    text: str


def read(files: Files, setting: Setting) -> Bundle | None:
    notes = list(limits.limited(_entries(files)))
    if not notes:
        return None
    pile = Pile(setting)
    dates = Dates(setting.zone, (found for note in notes for found in _DATE.findall(note.text)))
    for note in notes:
        with pile.record(note.path):
            _add(note, pile, dates)
    return pile.bundle()


def _entries(files: Files) -> Iterator[_Note]:
    """With the notes that sit among entries and so should have been entries."""
    others, folders = [], set()
    for path, content in files.items():
        opening, folder = opening_of(content), folder_of(path)
        if _TEMPLATE.search(opening) or _NOT_NOTES.search(path):
            continue
        has_keys = _ENGLISH_KEY.search(opening) or ("next_review" in opening and TAG in opening)
        if opening.startswith("---") and has_keys and _ENTRY_KEY.search(opening):
            folders.add(folder_of(folder))
            yield _Note(path, text_of_file(content) or "")
        elif name_of(folder) in _TYPES and path.endswith(".md"):
            others.append(path)
    yield from (
        _Note(path, text_of_file(files[path]) or "") for path in others if folder_of(folder_of(path)) in folders
    )


def _add(note: _Note, pile: Pile, dates: Dates) -> None:
    opening = _OPENING.match(note.text)
    closing = opening and _CLOSING.search(note.text, opening.end())
    if not opening or not closing:
        raise BadValue("开头的属性（YAML）缺少结尾的 ---" if opening else "开头没有属性（YAML），不是一张卡片")
    values = front_matter.load(note.text[opening.end() : closing.start()])
    fields = {_ROLES[key]: _text(value) for key, value in values.items() if key in _ROLES and key != Role.HISTORY}
    fields = {role: text for role, text in fields.items() if text != "null" or role is Role.ENGLISH}
    fields.setdefault(Role.TYPE, _TYPES.get(name_of(folder_of(note.path)), ""))
    if is_yes(_text(values.get(WAITING, ""))) and not values.get(Role.HISTORY):
        fields.pop(Role.DUE, None)
    body = _NOTES_HEADING.sub("", note.text[closing.end() :]).strip()
    body = _UNESCAPED.sub(r"\1", text_of_html(body) if _MARKUP.search(body) else body)
    unknown = [f"{_text(key)}: {_text(value)}" for key, value in values.items() if value and _is_unknown(key)]
    item = replace(exact_item(fields), note="\n".join(filter(None, [body, fields.get(Role.NOTE), *unknown])))
    tagged = values.get(Role.TAGS, [])
    tags = [_text(tag) for tag in tagged] if isinstance(tagged, list) else loose_tags(_text(tagged))
    history = _history(values.get(Role.HISTORY), note.path, pile, dates)
    reviews = reviews_from(pile.id_for(item), history, pile.setting)
    CardRow(fields, note.path, pile, dates).add(item, [tag for tag in tags if tag.lstrip("#") != TAG], reviews)


def _is_unknown(key: str) -> bool:
    return key not in _ROLES and key not in _OBSIDIAN_KEYS


def _history(entries: Value | None, where: str, pile: Pile, dates: Dates) -> History:
    history = []
    for entry in entries if isinstance(entries, list) else [entries] if entries and entries != "null" else []:
        try:
            parts = entry if isinstance(entry, dict) else {}
            day, rating = dates.read(_text(parts.get("date", ""))), _text(parts.get("rating", "")).removesuffix(".0")
            if not day or rating not in _RATINGS:
                raise BadValue(f"复习记录{quoted(_text(entry))}缺少日期或 1–5 的评分")
            history.append((day, _RATINGS[rating]))
        except UnclearDate:
            raise
        except BadValue as fault:
            pile.leave_out(where, fault)
    return sorted(history, key=lambda review: review[0])


def _text(value: Value) -> str:
    if isinstance(value, str):
        return (value if value.isprintable() else visible(value)).strip()  # an escape can stand for any character
    if isinstance(value, dict):
        return ", ".join(f"{_text(key)}: {_text(inner)}" for key, inner in value.items())
    return LIST_SEPARATOR.join(map(_text, value))
