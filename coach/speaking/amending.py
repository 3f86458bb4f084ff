"""What /amend asks for, and the session that results."""

import re
from dataclasses import dataclass, replace

from coach.speaking.data_line import KEYS, Faulty, session_of, values_of
from coach.speaking.fixes import ARROW, MARK
from coach.speaking.layout import clean, lines_of
from coach.speaking.names import CHINESE
from coach.speaking.report import LONGEST_NOTE, as_spoken, with_text
from coach.speaking.report_text import annotated, rewritten
from domain.speaking import Slip, SpeakingSession, Tag

TRANSCRIPT, DELETE = "transcript", "delete"
_DELETING = (DELETE, "remove", "删除", "删掉", "删")
_FIELDS = {
    **{key: key for key in (*KEYS, TRANSCRIPT)},
    **{chinese.lower(): key for key, chinese in CHINESE.items()},
    **dict.fromkeys(("vocabulary", "vocab", "lexical"), "lexis"),
    **dict.fromkeys(_DELETING, DELETE),
    **{
        "coherence": "discourse",
        "level": "cefr",
        "等级": "cefr",
        "雅思": "ielts",
        "流利": "fluency",
        "原文": TRANSCRIPT,
    },
}
_NAMES = "|".join(sorted(map(re.escape, _FIELDS), key=len, reverse=True))
_REQUEST = re.compile(
    r"(?:session ?|[#s第] ?)?(\d{1,6})(?: ?次的?)?\s*"
    rf"(?:({_NAMES}|[gvnfp]\d{{1,3}})(?![a-z])\s*(?:[=:]|改[成为])?\s*)?(.*)",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
_LABEL = re.compile(r"[GVNFP]\d+")


@dataclass(frozen=True)
class Request:
    number: int
    field: str  # a key of the data line, TRANSCRIPT, DELETE, a fix line's label, or nothing yet
    value: str


def parse_request(argument: str) -> Request | None:
    match = _REQUEST.fullmatch(clean(argument).strip())
    if match is None or (match[3] and not match[2]):
        return None
    name = match[2] or ""
    return Request(int(match[1]), _FIELDS.get(name.lower(), name.upper()), match[3].strip())


def amended(session: SpeakingSession, field: str, value: str) -> SpeakingSession:
    """A slip that is new or changed has no pattern yet. Raises Faulty."""
    if _LABEL.fullmatch(field):
        changed = _with_slip(session, field, value)
    elif field == TRANSCRIPT:
        changed = _with_transcript(session, value)
    else:
        checked = session_of(values_of(session) | {field: value})
        changed = replace(session, date=checked.date, cefr=checked.cefr, ielts=checked.ielts, scores=checked.scores)
    return session if changed == session else replace(changed, report=rewritten(changed))


def value_of(session: SpeakingSession, field: str) -> str:
    if field == TRANSCRIPT:
        return session.transcript
    return values_of(session).get(field) or next((slip.note for slip in session.slips if slip.label == field), "")


def _with_slip(session: SpeakingSession, label: str, value: str) -> SpeakingSession:
    note, is_known = " ".join(value.replace("|", " ").split()), any(slip.label == label for slip in session.slips)
    if note.lower() in _DELETING:
        if not is_known:
            raise Faulty(f"第 {session.number} 次里没有 {label}")
        slips = tuple(slip for slip in session.slips if slip.label != label)
        return replace(session, slips=slips, transcript=re.sub(rf" ?\[{label}\]", "", session.transcript))
    if not re.search(r"[^\W\d]", note) or len(note) > LONGEST_NOTE:
        raise Faulty(f"{label} 要写成“错的说法 -> 对的说法”，最多 {LONGEST_NOTE} 个字")
    new = Slip(Tag(label[0]), label, note)
    slips = tuple(new if slip.label == label and slip.note != note else slip for slip in session.slips)
    return replace(session, slips=slips if is_known else (*slips, new))


def _with_transcript(session: SpeakingSession, value: str) -> SpeakingSession:
    """`old -> new` swaps some words. Anything else is the whole transcript, with or without its fix lines."""
    if "\n" not in value and len(sides := ARROW.split(value)) == 2:
        value = _swapped(session, *(side.strip('" ') for side in sides))
    read = with_text(session, lines_of(as_spoken(value)))
    gone = _marks(session.transcript) - _marks(read.transcript)
    known = {(slip.label, slip.note): slip for slip in session.slips}
    slips = read.slips or tuple(slip for slip in session.slips if slip.label not in gone)
    slips = tuple(known.get((slip.label, slip.note), slip) for slip in slips)
    changed = replace(session, transcript=read.transcript, slips=slips)
    return session if annotated(changed) == annotated(session) else changed


def _swapped(session: SpeakingSession, old: str, new: str) -> str:
    pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, old.split())) + r"(?!\w)"
    found = re.findall(pattern, session.transcript) if old else []
    if len(found) != 1:
        problem = f"出现了 {len(found)} 次，请多写几个词" if found else "找不到，请照转写原样写（包括 [G1] 这类标记）"
        raise Faulty(f"“{old[:40]}”在第 {session.number} 次的转写里{problem}")
    return re.sub(pattern, lambda _: new, session.transcript)


def _marks(transcript: str) -> set[str]:
    return {label for mark in MARK.findall(transcript) for label in _LABEL.findall(mark)}
