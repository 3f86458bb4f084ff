"""Formats an essay's feedback sentence by sentence, a few to a message."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from coach.practice.reasons import MAY_BE_INCOMPLETE
from coach.text.diff import changes
from domain.essays import Essay
from domain.findings import Verdict
from handlers.kit.markup import bold, escape, italic, lines
from handlers.practice.correction_block import with_changes_bold

_PAGE_CHARACTERS = 1500  # with its tags: about two screens of a phone
_MAY_MISS = "我也会漏掉一些错，交卷前自己再读一遍。"
_DOUBTED = "这句读起来有问题，但我拿不准该怎么改。换个更有把握的说法试试。"


def sentence_pages(verdicts: Sequence[Verdict]) -> Iterator[str]:
    """Yield the pages of feedback on each sentence. A sentence with no fault is only named, by its number."""
    numbered = list(enumerate(verdicts, 1))
    blocks = [_block(number, verdict) for number, verdict in numbered if not verdict.is_right]
    if not blocks:
        yield f"{bold('逐句批改')}\n{len(verdicts)} 句都没有发现问题。{_MAY_MISS}"
        return
    if fine := [number for number, verdict in numbered if verdict.is_right]:
        blocks.append(f"第 {_ranges(fine)} 句没有发现问题。{_MAY_MISS}")
    page = f"{bold('逐句批改')}（划掉的是原文，加粗的是改法）"
    for block in blocks:
        if len(page) > _PAGE_CHARACTERS and block is not blocks[-1]:
            yield page
            page = block
        else:
            page += f"\n\n{block}"
    yield page


def clean_copy(essay: Essay) -> str:
    def shown(verdict: Verdict) -> str:
        text = with_changes_bold(verdict.text, verdict.correction or verdict.text)
        return text if verdict.complete else f"{text} ⚠️"

    warning = "" if all(verdict.complete for verdict in essay.sentences) else "（句后有 ⚠️ 的可能还有问题）"
    return "\n\n".join([bold("改后全文") + warning, *(" ".join(map(shown, part)) for part in essay.paragraphs)])


def _block(number: int, verdict: Verdict) -> str:
    if verdict.correction is None:
        return lines(f"{bold(f'{number}.')} {escape(verdict.text)}", f"⚠️ {_DOUBTED}")
    return lines(
        f"{bold(f'{number}.')} {_with_edits(verdict.text, verdict.correction)}",
        *(f"• {escape(reason)}" for reason in dict.fromkeys(finding.reason for finding in verdict.mended)),
        f"更地道：{italic(verdict.natural_version)}" if verdict.natural_version else None,
        None if verdict.complete else f"⚠️ {MAY_BE_INCOMPLETE}",
    )


def _with_edits(old: str, new: str) -> str:
    """As a teacher marks a page: what goes is struck out, and what comes stands after it in bold."""
    parts, done = [], 0
    for change in changes(old, new):
        (start, end), gone = change.new, old[slice(*change.old)]
        struck = f"<s>{escape(gone)}</s>" if gone else ""
        parts.append(escape(new[done:start]))
        if start < end:
            parts.append(f"{struck} {bold(new[start:end])}".lstrip())
        else:
            parts.append(f" {struck}" if start else f"{struck} ")
        done = end
    return "".join([*parts, escape(new[done:])])


def _ranges(numbers: Iterable[int]) -> str:
    """1、3–5、8"""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return "、".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
