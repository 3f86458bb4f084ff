"""Finding the plugin's cards in a note: `a::b`, `a:::b`, sides parted by a line of `?` or `??`, and clozes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from coach.transfer.formats.common.entry_line import read_line
from coach.transfer.formats.common.html_text import text_of_cell

_SCHEDULE = re.compile(r"<!--\s?SR:([^<>]*)-->")
_HEADING = re.compile(r"#{1,6} ")
_TAG = re.compile(r"(?<!\S)#(?!\d+\b)([^\s#,，:：.。;；!?()]+)")
_DIVIDERS = ("?", "??", "？", "？？")
_INLINE = re.compile(r"\{\{[^{}]*\}\}|`[^`]*`|(:::?|：：：?)")
_CLOZE = re.compile(r"(?:==([^=\n]+)==|\{\{([^{}\n]+)\}\})(?:\^\[([^\[\]]*)\])?(?:\[\^\w+\])?")
_BOLD = re.compile(r"\*\*([^*\n]+)\*\*")
_END = re.compile(r"\+\+\+|-{3,}|\*{3,}|<!--.*-->|%%.*%%")
_NOT_TEXT = re.compile(r"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)|\[![\w|-]+\][+-]?|(?<!\S)\^[\w-]+$|%%[^%]*%%")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]|\[([^\[\]]*)\]\(\w+:[^()]*\)")
_EMPHASIS = re.compile(r"\*\*|==|~~|__(?=[A-Za-z])|(?<=[A-Za-z])__|(?<![\w*])[*_`]([^*_`\n]{1,200})[*_`](?![\w*])")
_LINE_OPENING = re.compile(r"^(?:> ?){0,5}(?:#{1,6} |[-*+] (?:\[.\] )?)?")


@dataclass
class Flashcard:
    line: int
    front: str
    back: str = ""
    tags: list[str] = field(default_factory=list)  # its own, then those of the last line of tags above it
    heading: str = ""
    schedule: str = ""  # the inside of its comment


@dataclass
class _Block:
    """Lines that no empty line parts."""

    line: int
    lines: list[str] = field(default_factory=list)
    schedule: str = ""
    is_closed: bool = False  # by a schedule or an end marker

    @property
    def divider(self) -> int | None:
        return next((at for at, line in enumerate(self.lines) if line in _DIVIDERS), None)


def flashcards(lines: Sequence[str]) -> Iterator[Flashcard]:
    tags: list[str] = []
    heading = ""
    for block in _joined(_blocks(lines)):
        while block.lines and not _TAG.sub("", block.lines[0]).strip(" ,"):
            tags = _TAG.findall(block.lines.pop(0))
            block.line += 1
        while block.lines and _HEADING.match(block.lines[0]) and not _is_front(block):
            title = block.lines.pop(0)
            heading, tags = _plain(title), _TAG.findall(title) or tags
            block.line += 1
        for card in _cards_in(block):
            card.tags, card.heading = [*_TAG.findall(card.front), *tags], heading
            card.front, card.back = _plain(card.front), _plain(card.back)
            yield card


def _blocks(lines: Sequence[str]) -> Iterator[_Block]:
    block, is_code = _Block(1), False
    for number, raw in enumerate(lines, start=1):
        is_fence = raw.lstrip().startswith(("```", "~~~"))
        is_code ^= is_fence
        if is_fence or (is_code and block.divider is None) or "[!sr|" in raw:
            continue
        schedule = _SCHEDULE.search(raw)
        line = (_SCHEDULE.sub("", raw).rstrip("> ") if schedule else raw).replace("\xa0", " ").strip()
        is_end = bool(_END.fullmatch(line))
        if line and not is_end:
            block.line = block.line if block.lines else number
            block.lines.append(line)
        if schedule or is_end or not line or len(block.lines) > 200:
            block.schedule, block.is_closed = schedule[1] if schedule else "", bool(schedule) or line == "+++"
            yield from [block] if block.lines or schedule else []
            block = _Block(number)
    yield from [block] if block.lines else []


def _joined(blocks: Iterator[_Block]) -> Iterator[_Block]:
    """Empty lines may stand round a divider, before a schedule, and inside an answer that is closed further down."""
    held: list[_Block] = []
    for block in blocks:
        if held and block.divider == 0:
            block = _Block(held[-1].line, held.pop().lines + block.lines, block.schedule, block.is_closed)
        is_card = block.divider is not None or any(map(_inline_sides, block.lines))
        is_next = is_card or bool(block.lines and _HEADING.match(block.lines[0]))
        is_answer = bool(held) and held[0].divider is not None and not any(map(_CLOZE.search, block.lines[:1]))
        if held and block.divider is None and (not block.lines or held[-1].lines[-1] in _DIVIDERS):
            held[-1] = _Block(held[-1].line, held[-1].lines + block.lines, block.schedule, block.is_closed)
        elif is_answer and not is_next:
            held.append(block)
        else:
            yield from held
            held = [block]
        if held[-1].is_closed:
            yield _Block(held[0].line, [line for one in held for line in one.lines], held[-1].schedule)
            held = []
    yield from held


def _is_front(block: _Block) -> bool:
    """Whether the heading that opens the block is a card's front, and does not stand above one."""
    if block.divider is None:
        return bool(_inline_sides(block.lines[0]))
    if block.divider == 1 or _HEADING.match(block.lines[1]):
        return block.divider == 1
    title, below = _plain(block.lines[0]), read_line(_plain(block.lines[1])).english
    return bool(read_line(title).english) and (
        not below or title.lower() in below.lower() or block.lines[0][:4] == "####"
    )


def _cards_in(block: _Block) -> Iterator[Flashcard]:
    lines, divider = block.lines, block.divider
    inline = [(at, sides) for at, line in enumerate(lines[:divider]) if (sides := _inline_sides(line))]
    for at, sides in inline:
        yield Flashcard(block.line + at, *sides, schedule=block.schedule if at == len(lines) - 1 else "")
    start = inline[-1][0] + 1 if inline else 0
    if divider is not None:
        front, back = "\n".join(lines[start:divider]), "\n".join(lines[divider + 1 :])
        yield Flashcard(block.line + start, front, back, schedule=block.schedule)
    elif start < len(lines) or not lines:
        text = "\n".join(lines[start:])
        clozed = _CLOZE.sub(_as_anki_cloze, text)
        if clozed == text and block.schedule:  # bold is a cloze only where the plugin is set so
            clozed = _BOLD.sub(r"{{c1::\1}}", text)
        if clozed != text or block.schedule:
            yield Flashcard(block.line + start, clozed, schedule=block.schedule)


def _inline_sides(line: str) -> tuple[str, str] | None:
    found = (
        next((found for found in _INLINE.finditer(line) if found[1]), None) if "::" in line or "：：" in line else None
    )
    return (line[: found.start()], line[found.end() :]) if found else None


def _as_anki_cloze(cloze: re.Match[str]) -> str:
    """From `==answer==^[hint]` or `==1;;answer;;hint==`."""
    answer, *hint = re.split(";;|::", re.sub(r"^(?:c?\d+|[ash]+)(?:;;|::?)", "", cloze[1] or cloze[2]))
    return f"{{{{c1::{answer}::{cloze[3] or ''.join(hint)}}}}}"


def _plain(markdown: str) -> str:
    lines = (_NOT_TEXT.sub("", _TAG.sub("", _LINE_OPENING.sub("", line.strip()))) for line in markdown.split("\n"))
    text = _LINK.sub(lambda link: link[1] or link[2] or "", "\n".join(lines))
    return text_of_cell(_EMPHASIS.sub(lambda found: found[1] or "", text))
