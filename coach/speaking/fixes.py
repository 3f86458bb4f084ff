"""What a fix line says, and the learner's sentence that it is about."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from domain.speaking import Slip, Tag

MARK = re.compile(r" ?\[([GVNFP]\d{1,3}(?:[, /]+[GVNFP]\d{1,3})*)\]")
ARROW = re.compile(r"(?:(?<!\s)\s++)?(?:-{1,2}>|=>|[–—]>|[→⇒➔➜➡⟶]\ufe0f?)\s*")
SPEAKER = re.compile(r"^(me|you|learner|user|student|coach|ai|assistant|tutor|examiner|teacher) ?:\s*", re.I | re.M)
_OTHERS = ("coach", "ai", "assistant", "tutor", "examiner", "teacher")
_SHOULD_BE = re.compile(r"(?<!\s)\s++(?:should be|should have been)\s+|(?:(?<!\s)\s++)?(?:应为|应该是|改为|改成)\s*")
_INSTEAD = re.compile(r'(?:use|say) ("[^"]+"),? (?:not|instead of|rather than) ("[^"]+")', re.IGNORECASE)
_QUOTED = re.compile(r""""([^"]+)"|(?<!\w)'(.+?)'(?!\w)""")
_REMARK = re.compile(r"(?:(?<!\s)\s++)?[(\u3400-\u9fff]|(?<!\s)\s++(?:[—–-]\s|/\s+)|—|;|\.\s")
_FILLER = re.compile(r"(?:, *)?\b(?:u[mh]+|erm?|e[mh]+|ah|how to say)\b(?!-)(?:,|\.{3}|…)?", re.IGNORECASE)
_LEAD = re.compile(r"^(?:[\w'-]+ ){4,7}$|(?<![\w'-])(?:[\w'-]+ ){1,3}$")  # a short opening is kept whole
_SENTENCE_END = re.compile(r"(?<!\.\.)(?<=[.!?])\s+|\n")
_WORDED = (Tag.GRAMMAR, Tag.VOCABULARY, Tag.UNNATURAL)
_LONGEST_EXAMPLE, _LONGEST_SENTENCE = 160, 300
_REACH = 40  # how far from its tag the faulty words may stand


@dataclass(frozen=True)
class Fix:
    wrong: str  # both are empty for a note with no "wrong -> right"
    right: str
    remark: str


@dataclass(frozen=True)
class Spot:
    """Where a slip was made."""

    sentence: str  # with no tags or fillers; empty if the transcript lacks the tag
    start: int = 0
    end: int = 0  # the same as `start`, at the tag, if the faulty words were not found
    verbatim: str = ""  # the sentence with its fillers


def fix_of(note: str) -> Fix:
    if instead := _INSTEAD.search(note):
        return Fix(instead[2].strip('"'), instead[1].strip('"'), note[instead.end() :].strip(" ()."))
    sides = ARROW.split(note, 1) if ARROW.search(note) else _SHOULD_BE.split(note, 1)
    if len(sides) < 2:
        return Fix("", "", note)
    before, _, wrong = sides[0].rpartition(": ")
    if quoted := _QUOTED.search(wrong):
        before, wrong = f"{before} {wrong[: quoted.start()]}", quoted[1] or quoted[2]
    if quoted := _QUOTED.match(sides[1]):
        right, after = quoted[1] or quoted[2], sides[1][quoted.end() :]
    else:
        right = _REMARK.split(sides[1], 1)[0]
        after = sides[1][len(right) :]
    wrong, right = re.sub(r" ?\([^()]*\)", "", wrong).strip(" .…"), right.strip(" .,…")
    remark = " ".join(filter(None, (part.strip(" ()—–-;.,/") for part in (before, after))))
    return Fix(wrong, right, remark) if wrong and right else Fix("", "", note)


def bare_expression(text: str) -> str:
    """Without the quotes or the explanation that a report may give it."""
    quoted = _QUOTED.match(text)
    return (quoted[1] or quoted[2] if quoted else _REMARK.split(text, 1)[0]).strip(" .,…") or text


def spots(transcript: str, slips: Sequence[Slip]) -> list[Spot]:
    """One for each slip. A label that is used again, as when each turn counts from 1, is paired in order."""
    marked: dict[str, list[tuple[str, int, str]]] = defaultdict(list)
    for sentence in _sentences(transcript):
        clean, verbatim = _spoken(sentence), MARK.sub("", sentence)
        for mark in MARK.finditer(sentence):
            at = min(len(_spoken(sentence[: mark.start()])), len(clean))
            for label in re.findall(r"\w+", mark[1]):
                marked[label].append((clean, at, verbatim))
    found = []
    for slip in slips:
        places = marked[slip.label]
        found.append(_spot(*places.pop(0), fix_of(slip.note).wrong) if places else Spot(""))
    return found


def examples(transcript: str, slips: Sequence[Slip]) -> list[tuple[str, str]]:
    """Each slip's wrong and right wording: its sentence where all of that can be mended, or else a few words."""
    places, fixes = spots(transcript, slips), [fix_of(slip.note) for slip in slips]
    by_sentence = defaultdict(list)
    for slip, spot, fix in zip(slips, places, fixes, strict=True):
        if slip.tag is not Tag.FLUENCY:  # a mispronounced word is often written as it was heard
            by_sentence[spot.sentence].append((slip, spot, fix))
    mended = {sentence: _mended(sentence, faults) for sentence, faults in by_sentence.items()}
    found = []
    for slip, spot, fix in zip(slips, places, fixes, strict=True):
        if slip.tag in _WORDED and (right := mended[spot.sentence]):
            found.append((spot.sentence, right))
        elif fix.right:
            lead = _lead(spot, by_sentence[spot.sentence]) if slip.tag in (Tag.GRAMMAR, Tag.VOCABULARY) else ""
            found.append((lead + fix.wrong, lead + fix.right))
        else:
            found.append((spot.verbatim, ""))
    return found


def _lead(spot: Spot, faults: list[tuple[Slip, Spot, Fix]]) -> str:
    """The few words before it that are free of faults, since "spend" alone shows no mistake."""
    after = max((other.end for _, other, _ in faults if other.start < spot.start), default=0)
    words = _LEAD.search(spot.sentence[after : spot.start]) if spot.start < spot.end else None
    return words[0] if words else ""


def _mended(sentence: str, faults: list[tuple[Slip, Spot, Fix]]) -> str | None:
    if not sentence or len(sentence) > _LONGEST_EXAMPLE:
        return None
    limit = len(sentence)
    for slip, spot, fix in sorted(faults, key=lambda fault: -fault[1].start):
        # A natural phrasing often recasts more than the words that it quotes.
        fits = slip.tag is not Tag.UNNATURAL or not spot.start or fix.wrong.split()[-1:] == fix.right.split()[-1:]
        is_wording = slip.tag in _WORDED and not re.search(r"[/…+]|\.\.\.", fix.right)
        if not (spot.start < spot.end <= limit and fits and is_wording):
            return None
        right = fix.right if spot.start else fix.right[0].upper() + fix.right[1:]
        sentence, limit = sentence[: spot.start] + right + sentence[spot.end :], spot.start
    return sentence


def _sentences(transcript: str) -> list[str]:
    opening, *turns = SPEAKER.split(transcript)
    said = [opening, *(text for who, text in zip(turns[::2], turns[1::2], strict=True) if who.lower() not in _OTHERS)]
    sentences = (sentence for text in said for sentence in _SENTENCE_END.split(" ".join(text.split())))
    # Speech is often written down with no stops at all.
    return [
        part for sentence in sentences for part in textwrap.wrap(sentence, _LONGEST_SENTENCE, break_on_hyphens=False)
    ]


def _spoken(text: str) -> str:
    text = " ".join(_FILLER.sub("", MARK.sub("", text)).split()).lstrip(", ")
    return text[:1].upper() + text[1:]


def _spot(sentence: str, tag_at: int, verbatim: str, wrong: str) -> Spot:
    words = r"\W+".join(map(re.escape, wrong.split()))
    found = [match.span() for match in re.finditer(rf"(?<!\w){words}(?!\w)", sentence, re.I)] if words else []
    near = [(max(start - tag_at + 1, tag_at - end, 0), start, end) for start, end in found]
    distance, start, end = min(near, default=(_REACH, 0, 0))
    return Spot(sentence, *((start, end) if distance < _REACH else (tag_at, tag_at)), verbatim)
