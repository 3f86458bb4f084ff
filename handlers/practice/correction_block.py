"""Formats a correction: the right sentence, why, and nothing else."""

from collections.abc import Sequence

from telegram import CopyTextButton, InlineKeyboardButton

from coach.practice.reasons import reason_for
from coach.text.diff import changes, words_of
from coach.text.language import sentences
from coach.text.shortening import one_line
from domain.findings import Finding, Verdict
from handlers.kit.buttons import Row
from handlers.kit.markup import bold, escape, lines

_LONGEST_COPY = 256
_LONGEST_LABEL = 24


def correction_block(verdict: Verdict, glosses: Sequence[Finding] = ()) -> str:
    original, correction = _shown(verdict)
    natural = verdict.natural_version and _changed_sentences(verdict.correction or "", verdict.natural_version)
    return lines(
        f"Correction: {with_changes_bold(original, correction)}",
        f"Reason: {escape(reason_for(verdict, glosses))}",
        f"Natural version: {escape(natural)}" if natural else None,
    )


def edit_label(finding: Finding) -> str:
    """Format a finding as "wrong → right", short enough for a button."""
    return " → ".join(one_line(words, _LONGEST_LABEL) for words in (finding.span, finding.fix or "（删去）"))


def copy_button(text: str) -> Row:
    fits = len(text) <= _LONGEST_COPY
    return [InlineKeyboardButton("复制", copy_text=CopyTextButton(text))] if fits else []


def shown_correction(verdict: Verdict) -> str:
    return _shown(verdict)[1]


def with_changes_bold(old: str, new: str) -> str:
    """Format `new` with its changes in bold. Where words were only removed, the ones on either side are bold."""
    marked, done = [], 0
    for change in changes(old, new):
        start, end = change.new
        if start == end:
            start, end = _neighbours(new, start)
        start = max(start, done)
        if start < end:
            marked += [escape(new[done:start]), bold(new[start:end])]
            done = end
    return "".join([*marked, escape(new[done:])])


def _neighbours(text: str, gap: int) -> tuple[int, int]:
    start = max(text.rfind(" ", 0, gap), text.rfind("\n", 0, gap)) + 1
    after = text[gap:].split(maxsplit=1)
    word = after[0].rstrip(".,!?") if after else ""
    return start, text.index(word, gap) + len(word) if words_of(word) else gap


def _shown(verdict: Verdict) -> tuple[str, str]:
    correction = verdict.correction or verdict.text
    if len(correction) <= _LONGEST_COPY:
        return verdict.text, correction
    return _changed_sentences(correction, verdict.text), _changed_sentences(verdict.text, correction)


def _changed_sentences(old: str, new: str) -> str:
    """A short text whole. Of a long one only what differs, so that the faults are not lost on a small screen."""
    if len(new) <= _LONGEST_COPY:
        return new
    unchanged = set(sentences(old))
    return "\n".join(sentence for sentence in sentences(new) if sentence not in unchanged) or new
