"""Builds an `Item`, a card's content, from the fields of a note or a row."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeVar

from coach.text.language import GLUE_WORDS
from coach.transfer.formats.common import entry_text, labels, sounds
from coach.transfer.formats.common.entry_line import Line, bare_headword, read_line
from coach.transfer.formats.common.entry_text import has_chinese, is_english, is_sentence
from coach.transfer.formats.common.html_text import without_clozes
from coach.transfer.formats.common.plain_english import is_plain
from coach.transfer.formats.common.roles import Role
from coach.transfer.formats.common.values import BadValue, quoted
from domain.cards import CardCategory, CardType, Item
from domain.levels import Cefr

Fields = Mapping[Role, str]
Named = TypeVar("Named", bound=StrEnum)

LIST_SEPARATOR = " | "
LONGEST_ENGLISH = 1000
_LONGEST_MEANING = 200
_LONGEST_NOTE = 1500
_MEMBERS: dict[str, StrEnum] = {member.lower(): member for member in (*CardType, *CardCategory, *Cefr)}
_CHINESE_NAMES = {
    "单词": "word",
    "短语": "word",
    "phrase": "word",
    "句子": "sentence",
    "用法": "usage",
    "学术": "academic",
    "日常": "daily",
    "习语": "idiom",
    "短语动词": "phrasal-verb",
    "语法": "grammar",
    "搭配": "collocation",
}
_EXAMPLE_LABEL = re.compile(r"(?:【?例句?】|例句?[:：]|e\.?g\.?[:： ]|(?i:example)[:：]) ?")
_BULLET = re.compile(r"^(?:[-*•·] |[(（]?\d\d?[.、)）] ?(?=[A-Za-z\"“\u3400-\u9fff])|[①-⑳] ?)")
_FORMS = re.compile(r"[(（]([A-Za-z=-][^()（）\u3400-\u9fff]{0,60})[)）] ?")  # "(to)忠实的", "(swam,swum)游泳"
_IN_BRACKETS = re.compile("[(（]([^()（）]+)[)）]")
_NUMBERED_FRONT = re.compile(r"\d{1,5}[.、)] ?(?=[*★]?[A-Za-z]{2})")
# Also as dictionaries escape it, and where an example follows a meaning on one line.
_LINE_END = re.compile(r"\n|(?<![A-Za-z:])\\n|(?<=[\u3400-\u9fff]) (?:[-–—|] )?(?=[A-Z][a-z']* [ -~]{8,200}[.!?])")
_CLOZE_GAP = "[...]"  # in a question as Anki shows it
_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|N/A|DIV/0!)")


def fields_of(item: Item) -> dict[Role, str]:
    return {
        Role.ENGLISH: item.english,
        Role.CHINESE: item.chinese,
        Role.PRONUNCIATION: item.pronunciation,
        Role.PART_OF_SPEECH: item.part_of_speech,
        Role.EXAMPLE: item.example,
        Role.EXAMPLE_CHINESE: item.example_chinese,
        Role.NOTE: item.note,
        Role.COLLOCATIONS: LIST_SEPARATOR.join(item.collocations),
        Role.SYNONYMS: LIST_SEPARATOR.join(item.synonyms),
        Role.FAULTY: item.faulty,
        Role.TYPE: item.type,
        Role.CATEGORY: item.category,
        Role.LEVEL: item.level or "",
    }


def exact_item(fields: Fields) -> Item:
    """Build an item from fields that each hold just what they are named for. The reverse of `fields_of`."""
    english = fields.get(Role.ENGLISH, "")
    if not english:
        raise BadValue("没有英文")
    if len(english) > LONGEST_ENGLISH:
        raise BadValue(f"英文超过了 {LONGEST_ENGLISH} 个字符，做不成一张卡片")
    return Item(
        english=english,
        chinese=fields.get(Role.CHINESE, ""),
        type=member_named(CardType, fields.get(Role.TYPE, "")) or entry_text.type_of(english),
        category=member_named(CardCategory, fields.get(Role.CATEGORY, "")) or CardCategory.DAILY,
        level=member_named(Cefr, fields.get(Role.LEVEL, "")),
        part_of_speech=labels.part_of_speech(fields.get(Role.PART_OF_SPEECH, "")),
        pronunciation=fields.get(Role.PRONUNCIATION, ""),
        example=fields.get(Role.EXAMPLE, ""),
        example_chinese=fields.get(Role.EXAMPLE_CHINESE, ""),
        collocations=listed(fields.get(Role.COLLOCATIONS, "")),
        synonyms=listed(fields.get(Role.SYNONYMS, "")),
        note=fields.get(Role.NOTE, ""),
        faulty=fields.get(Role.FAULTY, ""),
    )


def listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(LIST_SEPARATOR)))) if text else ()


def member_named(kind: type[Named], name: str) -> Named | None:
    if not name:
        return None
    name = name.strip().lower().replace("_", "-").replace(" ", "-")
    member = _MEMBERS.get(_CHINESE_NAMES.get(name, name))
    return member if isinstance(member, kind) else None


def loose_item(fields: Fields, head: Line | None = None) -> Item:
    """Build an item from fields as people fill them: sides swapped, a cloze, or a dictionary entry on either side.

    `head` is the front, if it has been read already.
    """
    found = _Found()
    front, back = (head.english, fields.get(Role.CHINESE, "")) if head else _sides(fields, found)
    first, _, more = front.partition("\n")
    if more and is_english(front) and is_sentence(joined := front.replace("\n", " ")) and more[0].islower():
        first, more = joined, ""
    head = head or read_line(first[number.end() :] if (number := _NUMBERED_FRONT.match(first)) else first)
    if not head.english or _SPREADSHEET_ERROR.fullmatch(head.english):
        raise BadValue(f"{quoted(front or back)}里没有找到英文" if front or back else "没有文字")
    if not has_chinese(back) and entry_text.is_other_language(back or head.senses or fields.get(Role.OTHER, "")):
        raise BadValue(f"{quoted(front)}是别的语言的卡片")
    found.take_examples(without_clozes(fields.get(Role.EXAMPLE, ""))[0])
    found.take_back("\n".join((head.senses, more, back)), head.english)
    senses = "；".join(found.meanings)
    sound = sounds.pronunciation(fields.get(Role.PRONUNCIATION, "")) or head.pronunciation or found.sound
    english = bare_headword(Line(head.english, senses, sound)).english if head.english[-1].isdigit() else head.english
    if not is_plain(english):
        raise BadValue(f"{quoted(first)}里分不清哪部分是英文")
    part, chinese, forms = _meaning(senses)
    translation, _, other_translations = fields.get(Role.EXAMPLE_CHINESE, "").partition("\n")
    notes = [fields.get(Role.NOTE, ""), *found.notes, other_translations, fields.get(Role.OTHER, "")]
    item = exact_item({**fields, Role.ENGLISH: english})
    return replace(
        item,
        chinese=chinese,
        part_of_speech=item.part_of_speech or part or found.part_of_speech,
        pronunciation=sound,
        example=found.example,
        example_chinese=_BULLET.sub("", translation or found.example_chinese),
        collocations=_pieces(fields.get(Role.COLLOCATIONS, ""), "[\n;；|]"),
        synonyms=_pieces(fields.get(Role.SYNONYMS, ""), "[\n;；|,，、]"),
        note=_shortened("\n".join(filter(None, [" ".join([*head.forms, *forms]), *notes]))),
    )


def _meaning(senses: str) -> tuple[str, str, list[str]]:
    """The part of speech, the Chinese, and the English forms before it, which would give the answer away."""
    part, chinese = labels.split_label(whole[1] if (whole := _IN_BRACKETS.fullmatch(senses)) else senses)
    label = labels.leading_label(chinese)
    if (forms := _FORMS.match(chinese, len(label))) and forms.end() < len(chinese):
        return part, label + chinese[forms.end() :], [f"({forms[1].strip()})"]
    return part, chinese, []


@dataclass
class _Found:
    meanings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    sound: str = ""
    part_of_speech: str = ""  # of a label that no Chinese follows
    example: str = ""
    example_chinese: str = ""

    def take_examples(self, text: str) -> None:
        for line in filter(None, text.split("\n")):
            if not self.example:
                self._take_example(line)
            elif not self.example_chinese and not self.notes and has_chinese(_BULLET.sub("", line)[:2]):
                self.example_chinese = line
            else:
                self.notes.append(line)

    def take_back(self, text: str, english: str) -> None:
        """Chinese lines are the meaning until an example comes. What has no place is kept in the note."""
        label, has_ended, follows_example = "", False, False
        for line in filter(None, _LINE_END.split(text)):
            if line == english or line.startswith(f"{english} "):  # a card exported with its question repeats it
                rest = line.removeprefix(english).strip()
                line = line if is_english(rest[:1]) and not labels.starts_with_label(rest) else rest
            sound, line = sounds.split_sound(line[2:] if line.startswith(("- ", "* ", "• ", "· ")) else line)
            self.sound = self.sound or sound
            if labels.starts_with_label(line) and not has_chinese(line):
                label, line = (lead := labels.leading_label(line)).strip(" ()（）[]【】.") + ". ", line[len(lead) :]
                self.part_of_speech = self.part_of_speech or labels.part_of_speech(label)
                label = label if labels.starts_with_label(label) else ""
            if not line:
                continue
            if _is_example(line) and not self.example and not is_sentence(english):
                self._take_example(line)
                has_ended, follows_example = bool(self.meanings), not self.example_chinese
                continue
            if follows_example and has_chinese(line) and (has_ended or line.endswith(("。", "？", "！"))):
                self.example_chinese = line
            elif has_chinese(line) and not has_ended and not _is_example(line):
                label, has_ended = "", not self._take_meaning(line if labels.starts_with_label(line) else label + line)
            else:
                self.notes.append(line)
            follows_example = False

    def _take_example(self, line: str) -> None:
        line = _BULLET.sub("", _EXAMPLE_LABEL.sub("", line, count=1), count=1) if line[0] != '"' else line
        english, chinese = _example_sides(line)
        if is_english(english) and len(english) <= LONGEST_ENGLISH:
            self.example, self.example_chinese = english, chinese.strip("()（）")
        else:
            self.notes.append(line)

    def _take_meaning(self, line: str) -> bool:
        """False once the meaning is as long as a question can show."""
        room = _LONGEST_MEANING - sum(map(len, self.meanings))
        if len(line) <= room or (
            not self.meanings and line.endswith(("。", "！", "？")) and len(line) < LONGEST_ENGLISH
        ):
            self.meanings.append(line.rstrip("；;"))
            return True
        if not self.meanings:
            self.meanings.append(re.sub("[；;，,][^；;，,]*$", "", line[:room]))
        self.notes.append(line)
        return False


def _sides(fields: Fields, found: _Found) -> tuple[str, str]:
    front, back = fields.get(Role.ENGLISH, ""), fields.get(Role.CHINESE, "")
    front, hidden = without_clozes(front)
    back = without_clozes(back)[0]
    if hidden:
        return _cloze_sides(front, hidden, back, found)
    if _CLOZE_GAP in front and back.startswith(front.partition(_CLOZE_GAP)[0]) and _opens_in_english(back):
        whole, _, rest = back.partition("\n")
        return whole, rest
    if back and not _opens_in_english(front) and _opens_in_english(back):
        return back, front
    return front, back


def _opens_in_english(side: str) -> bool:
    line = side.partition("\n")[0]
    if re.match("[A-Za-z]{3}", line) and not labels.starts_with_label(line):
        return True
    head = read_line(line)
    return bool(head.english) and (not has_chinese(line) or line.lstrip("*★ ").startswith(head.english))


def _cloze_sides(text: str, hidden: list[tuple[str, str]], back: str, found: _Found) -> tuple[str, str]:
    """One hidden word or phrase is the card, and the sentence is its example. Otherwise the sentence is the card."""
    word, hint = hidden[0]
    is_one = len({answer.lower() for answer, _ in hidden}) == 1 and is_english(word) and word.lower() not in GLUE_WORDS
    line = next((line for line in text.split("\n") if word in line), "")
    if not (
        is_one and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", line) and len(line.split()) > len(word.split()) + 1
    ):
        return text, back
    found.take_examples("\n".join([line, *(other for other in text.split("\n") if other != line)]))
    if back.endswith(("。", "！", "？")) and "\n" not in back and not found.example_chinese:
        found.example_chinese, back = back, ""
    return word, f"{hint}\n{back}" if has_chinese(hint) and hint != back else back


def _is_example(line: str) -> bool:
    if _EXAMPLE_LABEL.match(line):
        return True
    return bool(re.match(r'(?:\d\d?[.、)] ?)?["“]?[A-Z]', line)) and is_sentence(_example_sides(line)[0])


def _example_sides(line: str) -> tuple[str, str]:
    if not has_chinese(line):
        return line, ""
    sides = read_line(line)
    return " ".join([sides.english, *sides.forms]), sides.senses


def _pieces(text: str, separator: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(separator, text[:_LONGEST_NOTE])))) if text else ()


def _shortened(note: str) -> str:
    return note if len(note) <= _LONGEST_NOTE else note[: _LONGEST_NOTE - 1] + "…"
