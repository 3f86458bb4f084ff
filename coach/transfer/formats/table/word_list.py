"""Reads a word list with an entry on each line, as people type it or a dictionary prints it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise

from coach.transfer import limits
from coach.transfer.formats.common.entry_line import MARK, Line, read_line
from coach.transfer.formats.common.entry_text import LONGEST_LINE, has_chinese, is_english, is_sentence
from coach.transfer.formats.common.html_text import text_of_cell
from coach.transfer.formats.common.items import loose_item
from coach.transfer.formats.common.labels import LABEL, starts_with_label
from coach.transfer.formats.common.pile import Pile
from coach.transfer.formats.common.roles import Role
from coach.transfer.formats.common.sounds import is_pronunciation, split_sound
from coach.transfer.formats.common.values import BadValue, quoted
from coach.transfer.formats.table.headings import deck_named, is_entry, is_heading
from domain.cards import Item

KEY_WORD = "重点"  # the tag of a word that its list has starred

_NUMBERING = re.compile(
    rf"(?:[-*+>] +(?:\[[ x]\] )?|[•·●▪] ?)?(?:(?P<mark>{MARK})?(?P<number>[①-⑳] ?|[\[【]\d{{1,6}}[\]】] ?"
    r"|[(（]?\d{1,6}(?: ?[.．、,，)）:](?!\d)\s*|\s+(?!(?:o'clock|[ap]\.m))|(?=[a-z]{3,}+(?<!th)\b))))?"
)
_PLAIN_ENGLISH = re.compile(r"[-(]?[A-Za-zÀ-ÿ](?:[A-Za-zÀ-ÿ'’ʼ /&…()-]|\d(?!\d\d)|\.(?!\w\w)|\.\.\.)*[?!]?")
_CODE = re.compile(
    r"[{}_\\]|\w\((?![a-z]{1,8}\))|==|://|\d:\d\d|[;:]$|</|\w\.\w+\.\w\w|= ?[\"'\d\[]|^(?:import|from|def) \w+$"
)
_GAP = re.compile(r"(?<=[a-z])(?:\t| {2})(?=\s{0,20}[a-z]{1,30} [a-z]{1,30} )")  # before an English definition
_FIELD_NAME = re.compile(r"^(?:单词|英文|释义|中文|意思|音标)[:：] ?")
_REMARK = re.compile(
    r"例[句如:：\d ]|e\.?g\.?[:： ] ?[A-Za-z]|[\[【][\u3400-\u9fff]"
    r"|[a-z]{2,20} ?的(?:过去|现在分词|复数|比较级|最高级|第三人称)"
    r"|[\u3400-\u9fff]{1,4}[:：] ?[A-Za-z].* \S*[\u3400-\u9fff]"
)
# Several on one line: "apple 苹果  banana 香蕉", or a printed list that has lost a line break.
_NEXT_PAIR = re.compile(
    r"(?<=[\u3400-\u9fff])[ ,，;；]++(?=(?!s[bt])[a-z]{3,30}(?: [a-z]{1,30}){0,2} ?[\u3400-\u9fff])"
)
_NEXT_ENTRY = re.compile(
    rf"(?<=[\u3400-\u9fff)）])[ ;；。]{{0,3}}+(?:\d{{1,5}}[.、] ?)?(?!{LABEL})"
    rf"(?={MARK}?[A-Za-z][a-z-]{{2,30}}{MARK}?(?: ?[\[/][^\[\]/]{{1,40}}[\]/] ?| ){LABEL})"
)
_GOES_ON = tuple(",，;；、(（:：…")
_MOST_WORDS = 6
_WORD_LENGTHS = range(3, 40)
_LONGEST_GLOSS = 25
_WRAPPED_FROM = 30  # characters of a line that may have been broken for its length
_LIST_FROM_SHARE = 0.6
_JUDGED_ENTRIES = 500


@dataclass
class _Entry:
    number: int
    line: Line
    senses: str
    deck: str
    last_length: int  # of its last line; 0 after an empty one


def add_word_list(name: str, lines: Iterable[tuple[int, str]], pile: Pile, deck: str = "") -> bool:
    """Add a word list's entries to the pile. Returns False, with nothing added, for prose, code or a log."""
    found = limits.limited(_entries(lines, deck))
    first = list(islice(found, _JUDGED_ENTRIES))
    by_line = {entry.number: _is_listed(entry) for entry in first}
    if not first or sum(by_line.values()) < _LIST_FROM_SHARE * len(by_line):
        return False
    for entry in chain(first, found):
        try:
            pile.add(_item(entry), deck=entry.deck, tags=[KEY_WORD] * entry.line.is_marked)
        except BadValue as fault:
            pile.skip(f"{name} 第 {entry.number} 行", str(fault))
    return True


def _entries(lines: Iterable[tuple[int, str]], whole_deck: str) -> Iterator[_Entry]:
    """An entry may go on over the lines below it. A heading names the deck of those that follow."""
    entry, deck = None, whole_deck
    texts = ((number, _text(raw)) for number, raw in lines)
    for (number, text), (_, following) in pairwise(chain(texts, [(0, "")])):
        if not text or (is_heading(text, is_top=entry is None) and not _is_explained(text, following)):
            deck = deck_named(text, whole_deck) or deck
            if entry:
                entry.last_length = 0
            continue
        for line in [Line("", text)] if entry and _completes(entry, text) else _lines_in(text):
            if entry and not line.english and _continues(entry, text):
                is_broken = (
                    entry.last_length >= _WRAPPED_FROM and not _opens_a_part(text) and len(text) == len(line.senses)
                )
                entry.senses += line.senses if is_broken or _is_unfinished(entry.senses) else f"\n{line.senses}"
                entry.last_length = len(text)
            elif line.english or entry or _opens_a_part(text):  # what else stands above the first entry is a title
                yield from [entry] if entry else []
                entry = _Entry(number, line, line.senses, deck, len(text))
    yield from [entry] if entry else []


def _text(raw: str) -> str:
    if _is_one_word(raw):
        return raw
    return " ".join(text_of_cell(_GAP.sub(" = ", raw.strip(), count=1)).split())


def _is_one_word(text: str) -> bool:
    """Long lists are mostly such lines, which need no taking apart."""
    return text.isascii() and text.isalpha() and len(text) in _WORD_LENGTHS


def _is_explained(heading: str, following: str) -> bool:
    """Then it is an entry after all: "I" above "pron. 我", or "## ladder" above "梯子"."""
    is_word = bool(re.fullmatch(r"(?:#{1,6} (?:\d+[.、] ?)?)?[A-Za-z][a-z' -]*", heading))
    return (
        is_word
        and bool(following)
        and not read_line(_FIELD_NAME.sub("", following.lstrip("-*> "))).english
        and not is_heading(following, is_top=True)
    )


def _lines_in(text: str) -> list[Line]:
    if _is_one_word(text):
        return [Line(text)]
    numbering = _NUMBERING.match(text := re.sub("^#{1,6} ", "", text))
    assert numbering
    text = _FIELD_NAME.sub(
        "",
        (numbering["mark"] or "") + text[numbering.end() :].replace("`", "", 2 * text.startswith("`", numbering.end())),
    )
    if split_sound(text)[0] or _REMARK.match(text[:200]):
        return [Line("", text)]
    line = read_line(text)
    if not line.senses:
        words = [word.strip() for word in re.split("[,，、;；]", text) if word.strip()]
        is_run = len(words) > 2 and all(_PLAIN_ENGLISH.fullmatch(word) and len(word.split()) < 4 for word in words)
        is_run = is_run and not line.forms and not is_sentence(text.partition(",")[0] + text[-1])
        return [Line(word) for word in words] if is_run else [line]
    if len(text) > 5 * LONGEST_LINE or not re.search("[a-z]{3}", line.senses):
        return [line]
    parts = _NEXT_ENTRY.split(text)
    if len(parts) == 1 and "。" not in text and not (line.pronunciation or starts_with_label(line.senses)):
        parts = _NEXT_PAIR.split(text)
        parts = parts if all(len(part) < 2 * _LONGEST_GLOSS for part in parts) else [text]
    return [line] if len(parts) == 1 or any(map(_is_unfinished, parts)) else list(map(read_line, parts))


def _completes(entry: _Entry, text: str) -> bool:
    """Whether the entry awaits this line, though it has English: the rest of a bracket, or a meaning such as T恤."""
    if not entry.senses:
        return bool(entry.line.pronunciation and re.match(r"[A-Z] ?[\u3400-\u9fff]", text))
    return _is_unfinished(entry.senses) and _open_brackets(text) < 0 and not is_entry(text)


def _continues(entry: _Entry, text: str) -> bool:
    """Whether a line without a headword belongs to the entry above it."""
    if len(entry.senses) >= LONGEST_LINE or not entry.line.english:
        return False
    if not has_chinese(split_sound(entry.senses.strip())[1]):
        return True
    if split_sound(text)[0] and entry.line.pronunciation and entry.last_length < _WRAPPED_FROM:
        return False  # an entry that has lost its headword
    is_wrapped = entry.last_length >= _WRAPPED_FROM or entry.senses.endswith(_GOES_ON) or _is_unfinished(entry.senses)
    return _opens_a_part(text) or (entry.last_length > 0 and (is_wrapped or bool(re.search("[,，;；]", text))))


def _opens_a_part(text: str) -> bool:
    """A part of speech, a numbered sense, a pronunciation or an example."""
    text = text.lstrip("-*> ")
    return bool(starts_with_label(text) or _REMARK.match(text[:200]) or re.match(r"[\[/①-⑳]|[(（]?\d[.、)）]", text))


def _is_unfinished(text: str) -> bool:
    return _open_brackets(text) > 0


def _open_brackets(text: str) -> int:
    return sum(map(text.count, "(（[")) - sum(map(text.count, ")）]"))


def _item(entry: _Entry) -> Item:
    line, senses = entry.line, entry.senses.strip()
    if not senses and line == Line(line.english):
        if _is_one_word(line.english):
            return Item(line.english)
        if _CODE.search(line.english) and line.english[0] != "=":
            raise BadValue(f"{quoted(line.english)}不像单词或句子")
    if not line.english:
        raise BadValue(f"{quoted(senses)}里没有找到英文单词")
    return loose_item({Role.ENGLISH: line.english, Role.CHINESE: senses}, replace(line, senses=""))


def _is_listed(entry: _Entry) -> bool:
    """Whether a word list would have this line, and prose or code would not."""
    english, meaning = entry.line.english, entry.senses.strip()
    if not is_english(english) or _CODE.search(english):
        return False
    is_short = len(english.split()) <= _MOST_WORDS
    if is_short and (entry.line.pronunciation or starts_with_label(meaning)):
        return has_chinese(meaning) or not _CODE.search(meaning)
    if has_chinese(meaning):
        is_prose = meaning.endswith(("。", "：")) and len(meaning) > _LONGEST_GLOSS // 2 and "." not in meaning
        return is_sentence(english) or (is_short and not is_prose and not _CODE.search(meaning.rstrip(";")))
    is_defined = not meaning or is_pronunciation(meaning) or (" " in meaning and not _CODE.search(meaning))
    return is_short and is_defined and bool(_PLAIN_ENGLISH.fullmatch(english)) and not is_sentence(english)
