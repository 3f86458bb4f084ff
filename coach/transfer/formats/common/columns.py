"""Works out what each column holds: by its name where the content agrees, and by its content otherwise."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from coach.text.dates import is_date
from coach.transfer.formats.common import entry_text, labels, sounds
from coach.transfer.formats.common.entry_line import read_line
from coach.transfer.formats.common.roles import Role, role_named
from coach.transfer.formats.common.values import is_absent

_SAMPLE_ROWS = 150
_TAGS = re.compile(r"[\w:.+-]+(?: [\w:.+-]+){0,5}")
_LANGUAGE = re.compile(r"English|英语|(?:Chinese|中文) ?[(（].{2,11}[)）]")
_ONLY_IF_CHINESE = (Role.CHINESE, Role.EXAMPLE_CHINESE)


class Kind(Enum):
    EMPTY = auto()
    NUMBER = auto()
    DATE = auto()
    SOUND = auto()
    PART = auto()
    LEVEL = auto()
    LANGUAGE = auto()  # its name
    WORDS = auto()
    SENTENCE = auto()
    CHINESE = auto()
    PAIR = auto()  # English, then Chinese
    CLOZE = auto()
    OTHER = auto()


_ENGLISH = (Kind.WORDS, Kind.SENTENCE, Kind.PAIR, Kind.CLOZE)
_BY_KIND = {Kind.SOUND: Role.PRONUNCIATION, Kind.PART: Role.PART_OF_SPEECH, Kind.LEVEL: Role.LEVEL}


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind  # the commonest
    kinds: frozenset[Kind]
    filled: float  # share of the rows
    repeats: bool  # as a unit or a tag does
    is_ragged: bool  # some rows end before it
    looks_like_tags: bool

    @property
    def has_chinese(self) -> bool:
        return not self.kinds.isdisjoint((Kind.CHINESE, Kind.PAIR))


def sample_of(rows: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    return rows[:: len(rows) // _SAMPLE_ROWS + 1]


def describe(names: Sequence[str], sample: Sequence[Sequence[str]]) -> list[Column]:
    """Describe each column's content from a sample of rows, which must be plain text."""
    columns = []
    for index, name in enumerate(names):
        cells = [row[index] for row in sample if index < len(row) and not is_absent(row[index])]
        kinds = Counter(map(kind_of, cells))
        columns.append(
            Column(
                name,
                kinds.most_common(1)[0][0] if kinds else Kind.EMPTY,
                frozenset(kind for kind, count in kinds.items() if 10 * count >= len(cells)),
                filled=len(cells) / max(len(sample), 1),
                repeats=len(cells) > 2 and 2 * len(set(cells)) <= len(cells) + 1,
                is_ragged=any(len(row) <= index for row in sample),
                looks_like_tags=all(_TAGS.fullmatch(cell) for cell in cells),
            )
        )
    return columns


def kind_of(cell: str) -> Kind:
    line = cell.partition("\n")[0][: entry_text.LONGEST_LINE]
    if "{{c" in cell:
        return Kind.CLOZE
    if is_date(line):
        return Kind.DATE
    if re.fullmatch(r"[\d.,、%()# +-]+", line):
        return Kind.NUMBER
    if _LANGUAGE.fullmatch(line):
        return Kind.LANGUAGE
    if re.fullmatch("[ABC][12]", line):
        return Kind.LEVEL
    head = read_line(line)
    if sounds.is_pronunciation(cell) and not (
        head.english.isascii() and head.pronunciation and line[:2].isalpha() and head.english.islower()
    ):
        return Kind.SOUND
    if labels.is_part_of_speech(cell):
        return Kind.PART
    is_alone = not entry_text.has_chinese(head.senses + cell[len(line) :]) and not entry_text.is_other_language(
        head.senses
    )
    if is_alone and (head.english or entry_text.is_english(line)):
        if line.startswith("http") or re.search(r"\d:\d\d", line[:20]):
            return Kind.OTHER
        return Kind.SENTENCE if entry_text.is_sentence(line) else Kind.WORDS
    if not entry_text.has_chinese(cell):
        return Kind.OTHER
    return Kind.PAIR if re.match("[A-Za-z]['A-Za-z ]", line) and not labels.starts_with_label(line) else Kind.CHINESE


def roles_of(columns: Sequence[Column]) -> list[Role]:
    """Give each column a role. None gets `Role.ENGLISH` if no column holds English."""
    roles = [_believed(column) for column in columns]
    english = _english_column(columns, roles)
    if english is None:
        return [role or Role.OTHER for role in roles]
    was_example = roles[english] is Role.EXAMPLE
    roles = [Role.OTHER if role is Role.ENGLISH else role for role in roles]
    roles[english] = Role.ENGLISH
    if was_example and Role.CHINESE not in roles:
        roles = [Role.CHINESE if role is Role.EXAMPLE_CHINESE else role for role in roles]
    if Role.CHINESE not in roles and (chinese := _chinese_column(columns, roles)) is not None:
        roles[chinese] = Role.CHINESE
    settled: list[Role] = []
    for column, role in zip(columns, roles, strict=True):
        before = settled[-1] if settled else None
        if role is Role.CHINESE and before is Role.EXAMPLE and Role.CHINESE in settled:
            role = Role.EXAMPLE_CHINESE
        settled.append(role or _by_content(column, before, {*roles, *settled}, is_last=column is columns[-1]))
    return settled


def _believed(column: Column) -> Role | None:
    role = role_named(column.name)
    if role is Role.SIDE or (role in _ONLY_IF_CHINESE and column.kinds and not column.has_chinese):
        return None
    if role is Role.ENGLISH and column.kinds.isdisjoint((*_ENGLISH, Kind.PART, Kind.LANGUAGE)):
        return None
    return role


def _english_column(columns: Sequence[Column], roles: Sequence[Role | None]) -> int | None:
    def merit(index: int) -> tuple[bool, ...]:
        column, role = columns[index], roles[index]
        is_meaning = role_named(column.name) is Role.CHINESE
        return (
            role is Role.ENGLISH,
            column.filled > 0.5,
            role is None and not is_meaning,
            not column.repeats,
            column.kind in _ENGLISH or (index == 0 and column.kind is not Kind.CHINESE),
            # Tags come last, and a word is a better front than its definition or its example.
            column.kind is Kind.WORDS and (index < len(columns) - 1 or is_second_side(index)),
        )

    def is_second_side(index: int) -> bool:
        return index == 1 and columns[0].kind in (Kind.SENTENCE, Kind.CHINESE)

    candidates = [
        index
        for index, (column, role) in enumerate(zip(columns, roles, strict=True))
        if role is Role.ENGLISH
        or (role in (None, Role.EXAMPLE, Role.COLLOCATIONS) and not column.kinds.isdisjoint(_ENGLISH))
    ]
    return max(candidates, key=merit, default=None)


def _chinese_column(columns: Sequence[Column], roles: Sequence[Role | None]) -> int | None:
    candidates = [index for index, column in enumerate(columns) if roles[index] is None and column.has_chinese]
    return max(candidates, key=lambda i: (not columns[i].repeats, columns[i].filled > 0.5), default=None)


def _by_content(column: Column, before: Role | None, taken: set[Role | None], *, is_last: bool) -> Role:
    if column.kind in _BY_KIND and _BY_KIND[column.kind] not in taken:
        return _BY_KIND[column.kind]
    if column.kind in (Kind.NUMBER, Kind.LANGUAGE):
        return Role.IGNORED
    if role_named(column.name) is Role.CHINESE:  # a definition in English
        return Role.OTHER
    is_label = column.kind in (Kind.WORDS, Kind.PAIR) or (column.kind is Kind.CHINESE and column.repeats)
    if is_label and is_last and column.looks_like_tags and Role.CHINESE in taken and not column.name:
        return Role.TAGS  # where Anki writes them
    if column.kind in (Kind.SENTENCE, Kind.PAIR, Kind.CLOZE) and Role.EXAMPLE not in taken:
        return Role.EXAMPLE if Role.CHINESE in taken else Role.OTHER
    if column.kind is Kind.CHINESE and before is Role.EXAMPLE and Role.EXAMPLE_CHINESE not in taken:
        return Role.EXAMPLE_CHINESE
    if column.kind is Kind.CHINESE and before is Role.CHINESE and column.is_ragged:
        return Role.CHINESE  # the rest of a meaning whose commas were not quoted
    return Role.OTHER
