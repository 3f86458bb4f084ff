"""A list with an entry on each line, as people type it or a dictionary prints it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from coach.transfer import limits
from coach.transfer.formats.common import entry_text
from coach.transfer.formats.common.entry_text import has_chinese, is_english, is_sentence
from coach.transfer.formats.common.html_text import text_of_cell
from coach.transfer.formats.common.items import loose_item
from coach.transfer.formats.common.pile import Pile
from coach.transfer.formats.common.roles import Role, role_named
from coach.transfer.formats.common.values import BadValue, quoted
from domain.cards import Item

_NUMBERING = re.compile(r"^(?:[-*+•·●▪] +(?:\[[ x]\] )?|[•·●▪]|[①-⑳] ?|[(（]?\d{1,6}(?:[.．、,)）:](?!\d)\s*|\s+))")
_HEADING = re.compile(
    r"#|//|```|[\W_]+$|(?-i:[A-Zb-z])$|\d{4}[-/.年]\d"
    r"|(?:word ?list|list|unit|lesson|chapter|module|part|day|week|page|section) ?(?:\d+|one|two|three)\b"
    r"|第.{1,4}(?:单元|课|章|天|周|组|页)|(?:total|合计|总计|共)[:： ]*\d"
    r"|(?:exported|generated|created) (?:on|by|at|from)\b",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"^(?-i:[A-Z\d]).*\b(?<= )(?:words|vocabulary|vocab|export|report)\b|\b(?:word ?list|(?:vocab|vocabulary) list)\b"
    r"|(?:单词|词汇|生词)[表本]|^[A-Z]{3,}[\d -]*(?:单词|词汇)"
    r"|(?:的|核心|高频|必背|常用|重点|英语|[四六]级|雅思|托福|考研)(?:单词|词汇|生词)",
    re.IGNORECASE,
)
_PLAIN_ENGLISH = re.compile(
    r"-?[A-Za-zÀ-ÿ](?:[A-Za-zÀ-ÿ'’ʼ /&…-]|\d(?!\d\d)|\.(?!\w\w)|\.\.\.|(?<= )\(|(?<=[\w.])\))*[?!]?"
)
_CODE = re.compile(
    r"[{}_\\]|\w\((?![a-z]{1,3}\))|==|://|\d:\d\d|[;:]$|</|\w\.\w+\.\w\w|= ?[\"'\d\[]|^(?:import|from|def) \w+$"
)
_GAP = re.compile(r"(?<=[a-z])(?:\t| {2})(?=\s{0,20}[a-z]+ [a-z]+ )")  # before an English definition
_LABEL = re.compile(r"^(?:单词|英文|释义|中文|意思|音标)[:：] ?")
_MOST_WORDS = 6
_WORD_LENGTHS = range(3, 40)
_LONGEST_GLOSS = 25
_LIST_FROM_SHARE = 0.6
_JUDGED_ENTRIES = 500


@dataclass
class Entry:
    line: int
    english: str
    meaning: str


def entries_in(lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
    """A meaning may stand on the lines below its word. Titles and headings are passed over."""
    entry, is_top = None, True
    for number, raw in lines:
        line = raw if _is_one_word(raw) else " ".join(text_of_cell(_GAP.sub(" = ", raw.strip(), count=1)).split())
        if not line or is_heading(line, is_top=is_top):
            continue
        line = _LABEL.sub("", _NUMBERING.sub("", line.replace("`", ""), count=1))
        for english, meaning in _pairs(line):
            if entry and not english and (not entry.meaning or _continues(entry.meaning, meaning)):
                entry.meaning = f"{entry.meaning}\n{meaning}"
            elif english or not is_top:
                yield from [entry] if entry else []
                entry, is_top = Entry(number, english, meaning), False
    yield from [entry] if entry else []


def is_heading(line: str, *, is_top: bool) -> bool:
    if _HEADING.match(line) or (len(line) < 80 and is_top and _TITLE.search(line)):
        return True
    names = re.split(r"[\s=,，]+", line)
    return is_top and len(names) < 8 and all(role_named(name, exactly=True) for name in names) and not line.islower()


def add_word_list(name: str, lines: Iterable[tuple[int, str]], pile: Pile, deck: str = "") -> bool:
    """False, with nothing added, for prose, code or a log."""
    found = limits.limited(entries_in(lines))
    first = [entry for _, entry in zip(range(_JUDGED_ENTRIES), found, strict=False)]
    by_line = {entry.line: _is_listed(entry) for entry in first}
    if not first or sum(by_line.values()) < _LIST_FROM_SHARE * len(by_line):
        return False
    for entry in [*first, *found]:
        with pile.record(f"{name} 第 {entry.line} 行"):
            _add_entry(entry, pile, deck)
    return True


def _is_one_word(text: str) -> bool:
    """Long lists are mostly such lines, which need no taking apart."""
    return text.isascii() and text.isalpha() and len(text) in _WORD_LENGTHS


def _add_entry(entry: Entry, pile: Pile, deck: str) -> None:
    if not entry.meaning and _is_one_word(entry.english):
        pile.add(Item(entry.english), deck=deck)
        return
    if not entry.meaning and _CODE.search(entry.english) and entry.english[0] != "=":
        raise BadValue(f"{quoted(entry.english)}不像单词或句子")
    pile.add(loose_item({Role.ENGLISH: entry.english, Role.CHINESE: entry.meaning.strip()}), deck=deck)


def _pairs(line: str) -> list[tuple[str, str]]:
    if entry_text.starts_with_label(line) or entry_text.split_sound(line)[0] or line.startswith(("例", "e.g")):
        return [("", line)]
    words = [word.strip() for word in re.split("[,，、;；]", line) if word.strip()]
    if len(words) > 2 and all(_PLAIN_ENGLISH.fullmatch(word) and len(word.split()) < 4 for word in words):
        return [(word, "") for word in words] if not is_sentence(line.partition(",")[0] + line[-1]) else [(line, "")]
    # Several on one line: "apple 苹果  banana 香蕉"
    parts = re.split(r"(?<=[\u3400-\u9fff])[ ,，;；]+(?=(?!s[bt])[a-z]{3,}(?: [a-z]+){0,2} ?[\u3400-\u9fff])", line)
    is_several = len(parts) > 1 and "。" not in line and all(len(part) < 2 * _LONGEST_GLOSS for part in parts)
    return [entry_text.split_pair(part) for part in (parts if is_several else [line])]


def _continues(meaning: str, line: str) -> bool:
    is_marked = entry_text.starts_with_label(line) or line.startswith(("例", "e.g", "[", "【"))
    return len(meaning) < entry_text.LONGEST_LINE and (
        is_marked or not has_chinese(entry_text.split_sound(meaning.strip())[1])
    )


def _is_listed(entry: Entry) -> bool:
    """Whether a word list would have this line, and prose or code would not."""
    english, meaning = entry_text.read_head(entry.english).english, entry.meaning.strip()
    if not is_english(english) or _CODE.search(english):
        return False
    is_short = len(english.split()) <= _MOST_WORDS
    if has_chinese(meaning):
        is_prose = meaning.endswith(("。", "：")) and len(meaning) > _LONGEST_GLOSS // 2 and "." not in meaning
        return is_sentence(english) or (is_short and not is_prose and not _CODE.search(meaning.rstrip(";")))
    is_defined = not meaning or entry_text.is_pronunciation(meaning) or (" " in meaning and not _CODE.search(meaning))
    return is_short and is_defined and bool(_PLAIN_ENGLISH.fullmatch(english)) and not is_sentence(english)
