"""What each line of a pasted report is, however the assistant and the clipboard have dressed it."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto

from coach.speaking.data_line import KEYS
from coach.speaking.fixes import ARROW, MARK, SPEAKER
from coach.text.decoding import split_lines
from coach.text.plain import plain


class Role(Enum):
    """In the order of a report."""

    TRANSCRIPT_HEADING = auto()
    TOPIC = auto()
    SAID = auto()
    FIX = auto()
    COACH_NOTE = auto()
    FOCUS_APPLIED = auto()
    REPORT_HEADING = auto()
    LEVEL = auto()
    NATIVE = auto()
    SCORE = auto()
    TOP_MISTAKES = auto()
    EXPRESSIONS = auto()
    MISSED = auto()
    DID_WELL = auto()
    FOCUS_NEXT = auto()
    DATA_LABEL = auto()
    DATA = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Line:
    text: str
    role: Role
    value: str = ""  # what follows its label
    name: str = ""  # a score's dimension, or a fix's labels
    continues: bool = False  # it has no label, and belongs to the line above


HEADINGS = (Role.TRANSCRIPT_HEADING, Role.REPORT_HEADING)
PAIR = re.compile(rf"({'|'.join(KEYS)}|(?<![a-z])v) ?= ?", re.IGNORECASE)

_LEAD = r"\W{0,6}(?:(?:part )?\d[.):]? ?\W{0,3})?"
_DATED = r"(?: ?[—–:(|,-]+ ?(.{0,40}?)\)?| (\d.{0,30}))?\W*$"
_COLON = r"[^:]{0,50}(?::\s*(.*)|$)"
_LABELS = [
    (role, re.compile(_LEAD + pattern, re.IGNORECASE))
    for role, pattern in {
        Role.TRANSCRIPT_HEADING: "annotated transcript" + _DATED,
        Role.REPORT_HEADING: "session report" + _DATED,
        Role.TOPIC: r"topic ?:\s*(.*)",
        Role.COACH_NOTE: r"coach note ?:\s*(.*)",
        Role.FOCUS_APPLIED: r"focus applied ?:\s*(.*)",
        Role.LEVEL: r"estimated level ?:\s*(.*)",
        Role.NATIVE: r"distance to native ?:\s*(.*)",
        Role.TOP_MISTAKES: "top recurring mistakes" + _COLON,
        Role.EXPRESSIONS: "native expressions to" + _COLON,
        Role.MISSED: r"listening\W+what you missed" + _COLON,
        Role.DID_WELL: r"did well ?(?::\s*(.*)|$)",
        Role.FOCUS_NEXT: r"focus (?:for )?next session ?(?::\s*(.*)|$)",
        Role.DATA_LABEL: r"data block ?(?:[(\[].{0,200}[)\]])?\W*$",
    }.items()
]
_SCORE = re.compile(
    r"\W{0,6}(flu|lex|gram|pron|disc|inter|listen)[a-z]+\b[^:|]{0,50}[:|] ?(\d{1,3}(?:\.\d)?|n/?a)\b", re.IGNORECASE
)
_FIX = re.compile(
    r"\s*(?:[-•·|] ?|\d+[.)] )?(\[)?([GVNFP]\d{1,3}(?: ?[,/&–-] ?[GVNFP]\d{1,3})*)\]?(?: ?[:.)|]\s*| [—–-] |\s+)(\S.*)"
)
_RUNS_ON = (Role.COACH_NOTE, Role.FOCUS_APPLIED, Role.TOP_MISTAKES, Role.EXPRESSIONS, Role.DID_WELL, Role.FOCUS_NEXT)
_LIST_ITEM = re.compile(r"\s*(?:\d[.)]|[-•·]) ")
_FURNITURE = re.compile(r"[\W_]*|\W*(?:fix(?:es)?|corrections?|notes?|errors?|legend|scores)\b[^:]{0,20}:?|\|.*", re.I)
_CHINESE_CLAUSE_END = re.compile(r"(?<=[\u3400-\u9fff])([，。、；！？])")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LOOKALIKES = str.maketrans("丨│┃¦∣【】−\t", "|||||[]- ", "\u200b\u200c\u2060\ufeff\x00")
_MARKDOWN = re.compile(
    r"^(?:> ?)+|^ *#{1,6} |```[a-z]*$|`+|\*+|(?<![\w=])__(?=[^\W_])|(?<=[^\s_=])__(?!\w)|\\(?=[\[\]|_.#>()+=-])"
)


def clean(text: str) -> str:
    """Without Markdown, and with full-width forms as ASCII."""
    pieces = _CHINESE_CLAUSE_END.split(_TERMINAL_COLOUR.sub("", unicodedata.normalize("NFC", text)))
    text = "".join(piece if index % 2 else plain(piece) for index, piece in enumerate(pieces)).translate(_LOOKALIKES)
    lines = (_MARKDOWN.sub("", re.sub(r"^( *)\* ", r"\1- ", line)).rstrip() for line in split_lines(text))
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" {9,}", " " * 8, "\n".join(lines))).strip("\n")


def lines_of(text: str) -> list[Line]:
    """Of a text that is clean."""
    lines: list[Line] = []
    above, is_adjacent = Line("", Role.OTHER), False
    for raw in text.split("\n"):
        if not raw.strip():
            lines.append(Line(raw, Role.OTHER))
            is_adjacent = False
            continue
        line = _labelled(raw, above, is_adjacent) or _unlabelled(raw, above, is_adjacent)
        lines.append(line)
        above, is_adjacent = above if _FURNITURE.fullmatch(raw) and line.role is Role.OTHER else line, True
    return lines


def _labelled(text: str, above: Line, is_adjacent: bool) -> Line | None:
    bare = " ".join(text.split())
    if _is_data(bare, above):
        return Line(text, Role.DATA, bare, continues=above.role is Role.DATA and not _opens_data(bare, above))
    for role, label in _LABELS:
        if match := label.match(bare):
            return Line(text, role, next(filter(None, match.groups()), ""))
    if fix := _FIX.fullmatch(text):
        is_wrapped_speech = above.role is Role.SAID and is_adjacent and not text[0].isspace()
        is_listed = above.role in (Role.TOP_MISTAKES, Role.FOCUS_NEXT)
        if not is_listed and not (is_wrapped_speech and not ARROW.search(text) and (fix[1] or MARK.search(text))):
            return Line(text, Role.FIX, " ".join(fix[3].replace("|", " ").split()), fix[2])
    if SPEAKER.match(bare) or (MARK.search(bare) and above.role not in _RUNS_ON):
        return Line(text, Role.SAID, bare)
    if (score := _SCORE.match(bare)) and (above.role is not Role.SAID or score.end() == len(bare)):
        return Line(text, Role.SCORE, score[2], next(key for key in KEYS if key.startswith(score[1].lower())))
    return None


def _unlabelled(text: str, above: Line, is_adjacent: bool) -> Line:
    bare = " ".join(text.split())
    if _FURNITURE.fullmatch(bare):
        return Line(text, Role.OTHER)
    if above.role in (Role.TRANSCRIPT_HEADING, Role.SAID):
        return Line(text, Role.SAID, bare, continues=True)
    wraps = is_adjacent and above.role is Role.FIX and (text[0].isspace() or bare[0].islower() or ARROW.search(bare))
    if wraps or (above.role in _RUNS_ON and (is_adjacent or not above.value or _LIST_ITEM.match(text))):
        return Line(text, above.role, bare, continues=True)
    if above.role is Role.DATA and is_adjacent and (above.value.endswith("=") or re.fullmatch(r"\d+|A", bare)):
        return Line(text, Role.DATA, bare, continues=True)
    return Line(text, Role.OTHER)


def _is_data(text: str, above: Line) -> bool:
    """A data line may be wrapped anywhere, or have one key on each line."""
    if above.role is Role.DATA and re.match(r"[\w/.+ -]{0,14}[|=]", text) and "=" in text:
        return True
    past_stub = re.sub(r"^[\w/.+=-]* ?\||^[-•]", "", text).strip()
    return len(PAIR.findall(text)) >= 3 or bool(PAIR.match(past_stub) or PAIR.match(text))


def _opens_data(text: str, above: Line) -> bool:
    return all(len(PAIR.findall(line)) > len(KEYS) / 2 and "date" in line.lower() for line in (text, above.value))
