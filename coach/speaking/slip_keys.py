"""Giving each slip its pattern in the mistake bank: the key that the same mistake gets when it is typed."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from coach.patterns import describe
from coach.patterns.naming.notes import delivery_of, grammar_pattern
from coach.patterns.naming.pairs import Words, difference, edit_pattern, phrase_pattern, stems, words_in
from coach.patterns.phrases.teaching import phrases
from coach.speaking.fixes import Fix, Spot, fix_of, spots
from domain.findings import Category, Finding
from domain.speaking import Slip, SpeakingSession, Tag

OWN = "spoken-"
_DELIVERY = (Tag.FLUENCY, Tag.PRONUNCIATION)
NOT_SPOKEN = (Category.SPELLING, Category.PUNCTUATION, Category.REGISTER)
_LONGEST_SLUG = _LONGEST_TITLE = 60


class Keyer:
    """It remembers each wrong word, so that "borrow → lend" is one pattern in whatever sentence it returns."""

    def __init__(self, earlier: Iterable[SpeakingSession] = ()) -> None:
        self._by_words: dict[str, Slip] = {}
        for slip in (slip for session in earlier for slip in session.slips):
            self._remember(slip)

    def keyed(self, session: SpeakingSession, found: Mapping[str, Sequence[Finding]] | None = None) -> SpeakingSession:
        """`found` is what the checker made of `sentences_to_check`. A slip that has a pattern keeps it."""
        places = spots(session.transcript, session.slips)
        slips = (
            self._remember(slip if slip.pattern else self._key(slip, spot, (found or {}).get(spot.sentence, ())))
            for slip, spot in zip(session.slips, places, strict=True)
        )
        return replace(session, slips=tuple(slips))

    def _remember(self, slip: Slip) -> Slip:
        if slip.tag in (Tag.VOCABULARY, Tag.UNNATURAL):
            self._by_words.setdefault(_own_key(slip.note), slip)
        return slip

    def _key(self, slip: Slip, spot: Spot, findings: Sequence[Finding]) -> Slip:
        if slip.tag in _DELIVERY:
            return with_pattern(slip, delivery_of(slip.tag, slip.note).key)
        if slip.tag is not Tag.GRAMMAR and (known := self._by_words.get(_own_key(slip.note))):
            return replace(slip, pattern=known.pattern, title=known.title)
        fix = fix_of(slip.note)
        pattern, reason = _checked(spot, fix, findings) or _worked_out(slip, spot, fix) or (_own_key(slip.note), "")
        return replace(with_pattern(slip, pattern), reason=reason)


def with_pattern(slip: Slip, pattern: str) -> Slip:
    if slip.tag in _DELIVERY:
        return replace(slip, pattern=pattern, title=delivery_of(slip.tag, slip.note).title)
    fix = fix_of(slip.note)
    title = f"{fix.wrong} → {fix.right}" if fix.right else slip.note
    return replace(slip, pattern=pattern, title=title[:_LONGEST_TITLE] if pattern.startswith(OWN) else "")


def sentences_to_check(session: SpeakingSession) -> list[str]:
    places = zip(session.slips, spots(session.transcript, session.slips), strict=True)
    sentences = (spot.sentence for slip, spot in places if not slip.pattern and slip.tag not in _DELIVERY)
    return [sentence for sentence in dict.fromkeys(sentences) if sentence]


def guess_tag(note: str) -> Tag | None:
    """For a mistake that a report lists with no tag. None if the note tells too little."""
    if re.search(r"sound|pronounc|pronunc|stress", note, re.IGNORECASE):
        return Tag.PRONUNCIATION
    if re.search(r"filler|hesitat|paus", note, re.IGNORECASE):
        return Tag.FLUENCY
    fix = fix_of(note)
    worked_out = _worked_out(Slip(Tag.GRAMMAR, "", note), Spot(""), fix)
    if worked_out and describe(worked_out[0]).is_structural:
        return Tag.GRAMMAR
    return Tag.VOCABULARY if fix.right else None


def _checked(spot: Spot, fix: Fix, findings: Sequence[Finding]) -> tuple[str, str] | None:
    """The checker's finding at the same words, unless it would mend them another way."""
    _, _, wanted = difference(words_in(fix.wrong), words_in(fix.right))
    start = spot.start if spot.start < spot.end else spot.start - 1
    for finding in findings:
        if finding.start < spot.end and start < finding.end and finding.category not in NOT_SPOKEN:
            _, _, offered = difference(words_in(finding.span), words_in(finding.fix))
            agrees = not fix.right or offered == wanted or bool({*offered} & {*wanted})
            if agrees and not describe(finding.pattern).is_broad:
                return finding.pattern, finding.reason
    return None


def _worked_out(slip: Slip, spot: Spot, fix: Fix) -> tuple[str, str] | None:
    faulty, mended = _readings(spot, fix)
    if faulty != mended and (key := phrase_pattern(faulty, mended)):
        return key, describe(key).tip if key in phrases() else ""
    named = grammar_pattern(fix.remark) if slip.tag is Tag.GRAMMAR else None
    edited = edit_pattern(faulty, mended, fix.remark.lower()) if faulty != mended else None
    if named and (cue := describe(named).cue) and cue.outranks_edit:
        return named, ""
    if edited and not describe(edited[0]).is_broad:
        return edited
    named = named or (grammar_pattern(slip.note) if slip.tag is Tag.GRAMMAR else None)
    return (named, "") if named else None


def _readings(spot: Spot, fix: Fix) -> tuple[Words, Words]:
    """As it was said and as it should be, within its sentence where that is known."""
    is_placed = spot.start < spot.end
    before, after = (spot.sentence[: spot.start], spot.sentence[spot.end :]) if is_placed else ("", "")
    return words_in(f"{before} {fix.wrong} {after}"), words_in(f"{before} {fix.right} {after}")


def _own_key(note: str) -> str:
    fix = fix_of(note)
    _, old, new = difference(words_in(fix.wrong), words_in(fix.right))
    words = (*stems(old), *stems(new)) if old and new else stems(words_in(f"{fix.wrong} {fix.right}".strip() or note))
    slug = "-".join(words).replace("'", "")[:_LONGEST_SLUG].strip("-")
    return OWN + (slug or hashlib.sha256(note.encode(errors="replace")).hexdigest()[:8])
