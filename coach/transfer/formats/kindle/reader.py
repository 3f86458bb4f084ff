"""Reads Kindle's Vocabulary Builder, `system/vocabulary/vocab.db`."""

import re
import sqlite3
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime

from coach.scheduling.study_day import study_day
from coach.transfer.format import Files, Setting, Unreadable
from coach.transfer.formats.common.database import SQLITE_MAGIC, Database, integer, open_database, text
from coach.transfer.formats.common.entry_text import is_english
from coach.transfer.formats.common.html_text import tidy_lines
from coach.transfer.formats.common.items import LONGEST_ENGLISH, exact_item
from coach.transfer.formats.common.pile import Pile
from coach.transfer.formats.common.roles import Role
from coach.transfer.formats.common.values import BadValue, quoted
from domain.bundle import Bundle

_MASTERED = 100  # a word's category
_MOST_SENTENCES = 3
_MOST_LOOK_UPS = 500_000


@dataclass(frozen=True, order=True)
class _LookUp:
    at_ms: int
    sentence: str
    book: str


def read(files: Files, setting: Setting) -> Bundle | None:
    pile, is_found = Pile(setting), False
    for path, content in files.items():
        if content.startswith(SQLITE_MAGIC) and b"word_key" in content:
            try:
                with open_database(content) as database:
                    if database.tables >= {"words", "lookups"}:
                        is_found = True
                        _add_words(path, database, pile)
            except sqlite3.Error as error:
                raise Unreadable("Kindle 生词本已损坏或没有复制完整：请从 Kindle 重新复制 vocab.db。") from error
    return pile.bundle() if is_found else None


def _add_words(path: str, database: Database, pile: Pile) -> None:
    look_ups, foreign = _look_ups(database), []
    for key, word, stem, language, category, at_ms in database.rows("words", "id word stem lang category timestamp"):
        # Some dictionaries number their homographs.
        english = re.sub(r"(?<=[a-z]{2}) ?(?:\(\d\)|[1-9¹²³])$", "", _line(stem) or _line(word)).strip('.,;:!?“”"')
        if english and not (is_english(english) and text(language).lower()[:2] in ("en", "")):
            foreign.append(english)
            continue
        met = sorted(look_ups.pop(key, ()))
        sentences = list(dict.fromkeys(one.sentence for one in met if one.sentence))[:_MOST_SENTENCES] or [""]
        books = list(dict.fromkeys(one.book for one in met if one.book)) or [""]
        with pile.record(f"{path} {quoted(text(key))}"):
            if not english:
                raise BadValue("这条生词记录是空的")
            pile.add(
                exact_item({Role.ENGLISH: english, Role.EXAMPLE: sentences[0], Role.NOTE: "\n".join(sentences[1:])}),
                created=_day(met[0].at_ms if met else integer(at_ms), pile.setting),
                deck=books[0],
                tags=books[1:],
                suspended=category == _MASTERED,
            )
    if foreign:
        pile.skip(path, f"有 {len(foreign)} 个词不是英语，例如{''.join(map(quoted, foreign[:3]))}")


def _look_ups(database: Database) -> dict[object, list[_LookUp]]:
    titles = {key: _line(title) for key, title in database.rows("book_info", "id title")}
    by_word = defaultdict(list)
    for word, book, usage, at_ms in database.rows("lookups", "word_key book_key usage timestamp", _MOST_LOOK_UPS):
        by_word[word].append(_LookUp(integer(at_ms), _line(usage), titles.get(book, "")))
    return by_word


def _line(value: object) -> str:
    return tidy_lines(text(value)[:LONGEST_ENGLISH]).replace("\n", " ")


def _day(at_ms: int, setting: Setting) -> date | None:
    is_past = 10**11 < at_ms < 1000 * setting.now.timestamp()
    return study_day(datetime.fromtimestamp(at_ms / 1000, UTC), setting.learner.timezone) if is_past else None
