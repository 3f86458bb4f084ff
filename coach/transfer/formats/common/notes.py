"""Reads the fields of table rows and Anki notes, giving each column its role."""

from collections.abc import Callable, Sequence

from coach.transfer.formats.common.columns import describe, roles_of, sample_of
from coach.transfer.formats.common.entry_text import has_chinese
from coach.transfer.formats.common.roles import Role, role_named
from coach.transfer.formats.common.values import is_absent

MOST_COLUMNS = 100

_LONGEST_EXTRA = 300  # a longer field that we have no place for is a dictionary's whole entry
_LONGEST_EXTRA_MARKUP = 20 * _LONGEST_EXTRA
_LONGEST_FIELD = 100_000
_NEVER_CHINESE = (Role.PRONUNCIATION, Role.PART_OF_SPEECH, Role.OTHER)
_JOINED = (Role.CHINESE, Role.EXAMPLE, Role.NOTE, Role.OTHER, Role.COLLOCATIONS, Role.SYNONYMS, Role.TAGS)


class Layout:
    """The role of each column in one table, or of each field in one Anki note type."""

    def __init__(self, names: Sequence[str], rows: Sequence[Sequence[str]], text_of: Callable[[str], str]) -> None:
        self._text_of = text_of
        sample = [[text_of(cell[:_LONGEST_FIELD]) for cell in row[: len(names)]] for row in sample_of(rows)]
        self.columns = describe(names, sample)
        self.roles = roles_of(self.columns)
        self._unnamed_meaning = (
            self.roles.index(Role.CHINESE) if Role.CHINESE in self.roles and not any(names) else None
        )

    def fields(self, row: Sequence[str]) -> dict[Role, str]:
        found: dict[Role, str] = {}
        for column, role, cell in zip(self.columns, self._roles_in(row), row, strict=False):
            if not cell or role is Role.IGNORED or (role is Role.OTHER and len(cell) > _LONGEST_EXTRA_MARKUP):
                continue
            text = self._text_of(cell[:_LONGEST_FIELD])
            if not text or (role is not Role.ENGLISH and is_absent(text)):
                continue
            if role is Role.OTHER:
                if len(text) > _LONGEST_EXTRA:
                    continue
                is_named = column.name and role_named(column.name) is not Role.SIDE
                text = f"{column.name}：{text}" if is_named else text
            if role not in found:
                found[role] = text
            elif role in _JOINED and text != found[role]:
                found[role] += f"\n{text}"
        return found

    def _roles_in(self, row: Sequence[str]) -> Sequence[Role]:
        """Without a header, a row that lacks a cell or has one too many has its meaning in another column."""
        at = self._unnamed_meaning
        if at is None or (at < len(row) and not row[at].isascii() and has_chinese(row[at])):
            return self.roles
        strays = (
            index
            for index, role in enumerate(self.roles[: len(row)])
            if role in _NEVER_CHINESE and has_chinese(row[index])
        )
        stray = next(strays, None)
        return [Role.CHINESE if index == stray else role for index, role in enumerate(self.roles)]


def note_reader(
    names: Sequence[str], notes: Sequence[Sequence[str]], text_of: Callable[[str], str]
) -> Callable[[Sequence[str]], dict[Role, str]]:
    """Make a field reader for one Anki note type. A type serves many decks, so a note that misfits is read alone."""
    width = min(max(map(len, notes)), MOST_COLUMNS)
    names = [*names, *[""] * width][:width]
    layout = Layout(names, notes, text_of)

    def fields_in(values: Sequence[str]) -> dict[Role, str]:
        fields = layout.fields(values)
        if Role.ENGLISH not in fields:
            fields = Layout(names, [values], text_of).fields(values)
        if Role.ENGLISH not in fields:  # its first text, to name it by
            fields = {Role.ENGLISH: next(filter(None, (text_of(value[:_LONGEST_FIELD]) for value in values)), "")}
        return fields

    return fields_in
