"""Reads cards, decks and schedules from the notes of Obsidian's Spaced Repetition plugin."""

import re
from datetime import date

from coach.transfer import limits
from coach.transfer.format import Files, Setting
from coach.transfer.formats.common.card_row import CardRow
from coach.transfer.formats.common.items import loose_item
from coach.transfer.formats.common.pile import Pile
from coach.transfer.formats.common.roles import Role
from coach.transfer.formats.common.text import lines_of, opening_of, text_of_file
from coach.transfer.formats.common.values import BadValue, Dates, quoted
from coach.transfer.formats.obsidian_cards.markdown import Flashcard, flashcards
from coach.transfer.paths import name_of, suffix_of
from domain.bundle import Bundle

_TAG = "flashcards"
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.*?)\n---[ \t]*$", re.DOTALL | re.MULTILINE)
_SIGN = re.compile(rb"<!-- ?SR:|#flashcards|^sr-due:|^(?:tags?:.{0,200}| {0,8}- )[\"']?flashcards\b", re.MULTILINE)
_CARD_LINE = re.compile(rb"^[^\r\n:`{]{1,200}:::?[^\r\n]|^\?\??\r?$", re.MULTILINE)
_NOTE_KEYS = {"sr-due": Role.DUE, "sr-interval": Role.INTERVAL, "sr-ease": Role.EASE}
_SM2 = (Role.DUE, Role.INTERVAL, Role.EASE)
_FSRS = (
    None,
    Role.DUE,
    Role.INTERVAL,
    Role.STABILITY,
    Role.FSRS_DIFFICULTY,
    None,
    Role.REVIEW_COUNT,
    None,
    None,
    Role.LAST_REVIEWED,
)
_NEVER_REVIEWED = ("2000-01-01", "-")  # the date of such a side, when another side has a schedule


def read(files: Files, setting: Setting) -> Bundle | None:
    pile = Pile(setting)
    for path, content in files.items():
        if _is_note(path, content, is_alone="/" not in path) and (text := text_of_file(content)):
            _add_note(path, text, pile)
    bundle = pile.bundle()
    return bundle if bundle.cards or bundle.skipped else None


def _is_note(path: str, content: bytes, *, is_alone: bool) -> bool:
    """By the plugin's tag or comments. Without them, by cards on a fifth of its lines."""
    if content.startswith((b"PK", b"SQLite")) or re.match(r'#\w+(?: column)?:|\{\s*"|\[\s*\{|<\?', opening_of(content)):
        return False
    is_markdown = suffix_of(path) in (".md", ".markdown")
    letters = content.replace(b"\0", b"")  # the ASCII of UTF-16 too
    if is_markdown and _SIGN.search(letters):
        return True
    if (
        suffix_of(path) in (".csv", ".tsv")
        or not (is_markdown or is_alone)
        or (b"\t" in letters[:2000] and not is_markdown)
    ):
        return False
    opening = letters[:20_000]
    cards = [line for line in _CARD_LINE.findall(opening) if is_markdown or b"," not in line]
    is_dense = 5 * len(cards) >= len(re.findall(rb"[^\r\n]+", opening))
    return bool(cards) and ((is_dense and is_alone) or b"<!--SR:" in opening)


def _add_note(path: str, text: str, pile: Pile) -> None:
    found = _FRONT_MATTER.match(text)
    properties, body = (found[1], "\n" * found[0].count("\n") + text[found.end() :]) if found else ("", text)
    note_tags = re.findall(rf"{_TAG}[^\s,\"'\]]*", properties)
    dates, count = Dates(pile.setting.zone), 0
    for card in limits.limited(flashcards(lines_of(body))):
        count += 1
        with pile.record(where := f"{path} 第 {card.line} 行"):
            _add_card(card, note_tags, where, pile, dates)
    stated = {
        _NOTE_KEYS[key]: value.strip(" \"'")
        for key, value in re.findall(r"(sr-(?:due|interval|ease)):(.*)", properties)
    }
    if stated and not count:  # a note that is reviewed whole is named after its word
        with pile.record(path):
            meaning = re.sub(r"(?m)^#.*", "", body)
            item = loose_item({Role.ENGLISH: name_of(path).removesuffix(".md"), Role.CHINESE: meaning.strip()})
            CardRow({**stated, Role.REVIEW_COUNT: "1"}, path, pile, dates).add(item, ())


def _add_card(card: Flashcard, note_tags: list[str], where: str, pile: Pile, dates: Dates) -> None:
    if not card.back and "{{c" not in card.front:
        raise BadValue(f"{quoted(card.front)}没有答案的那一面" if card.front else "这条复习记录前面没有卡片")
    item = loose_item({Role.ENGLISH: card.front, Role.CHINESE: card.back})
    tags = [*card.tags, *note_tags]
    deck = next((tag.partition("/")[2].replace("/", "::") for tag in tags if tag.startswith(f"{_TAG}/")), "")
    fields = {**_schedule(card.schedule, dates), Role.DECK: deck or card.heading}
    CardRow(fields, where, pile, dates).add(item, [tag for tag in tags if tag.partition("/")[0] != _TAG])


def _schedule(comment: str, dates: Dates) -> dict[Role, str]:
    """Of a card's several sides or clozes, that of the one due first."""
    sides = []
    for side in filter(str.strip, comment.split("!")):
        values = [value.strip() for value in side.split(",")]
        roles = _FSRS if values[0] == "fsrs" else _SM2
        fields = {Role.REVIEW_COUNT: "1"} | {role: value for role, value in zip(roles, values, strict=False) if role}
        sides += [] if fields.get(Role.DUE, "-").startswith(_NEVER_REVIEWED) else [fields]

    def due(fields: dict[Role, str]) -> date:
        try:
            return dates.read(fields[Role.DUE]) or date.max
        except BadValue:
            return date.max

    return min(sides, key=due, default={})
