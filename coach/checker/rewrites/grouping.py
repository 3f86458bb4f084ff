"""Groups the differences of a rewrite: those of style are dropped, and those that belong together are joined."""

from collections.abc import Iterator, Sequence

from coach.checker.limits import CASUAL, mildest_severity
from coach.checker.rewrites.meaning import new_content
from coach.patterns import describe, keys
from coach.patterns.naming.differences import Comparison, Difference
from domain.findings import Finding, Severity

_CLOSE = 1  # edits with so few words between them depend on each other
_SHORT_FORMS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "s": "is", "d": "would"}
_SHORT_NEGATIVES = {"can't": "cannot", "won't": "willnot"}
_SPLICE_CONFIDENCE = 0.1  # it gives way to any edit that it overlaps


def groups(comparison: Comparison) -> Iterator[list[Difference]]:
    """The differences that stand or fall together."""
    group: list[Difference] = []
    for difference in comparison.differences():
        if _is_style(comparison, difference):
            continue
        if group and difference.old.start - group[-1].old.stop > _CLOSE:
            yield group
            group = []
        group.append(difference)
    if group:
        yield group


def as_explained(comparison: Comparison, group: Sequence[Difference]) -> list[Difference]:
    """Joins a new or dropped word with the changes beside it, so that they are explained as one phrase."""
    parts: list[Difference] = []
    rewords = False
    for difference in group:
        is_new = not difference.new or bool(new_content(*comparison.words(difference)))
        between = comparison.old[parts[-1].old.stop : difference.old.start] if parts else []
        if parts and (rewords or is_new) and not any(word.is_mark for word in between):
            parts[-1], rewords = parts[-1].through(difference), True
        else:
            parts, rewords = [*parts, difference], is_new
    return parts


def comma_splices(comparison: Comparison) -> Iterator[Finding]:
    """Finds commas that the rewrite made stops. Text that starts in lower case is casual, and is left alone."""
    for difference in () if comparison.old_text[:1].islower() else comparison.differences():
        old, new = [comparison.old[i].text for i in difference.old], [comparison.new[i].text for i in difference.new]
        if old == [","] and new in (["."], [";"]) and 0 < difference.old.start < len(comparison.old) - 1:
            reason = f"{comparison.old[difference.old.stop].typed} 开始了另一个完整的句子，两句之间不能只用逗号"
            category, place = describe(keys.COMMA_SPLICE).category, comparison.replacement(difference)
            yield Finding(*place, category, keys.COMMA_SPLICE, Severity.MINOR, _SPLICE_CONFIDENCE, reason)


def _is_style(comparison: Comparison, difference: Difference) -> bool:
    """Punctuation, a contraction, a casual word or a dialect's spelling, which a rewrite may not decide."""
    old, new = comparison.words(difference)
    if "".join(map(_spelt_out, old)) == "".join(map(_spelt_out, new)):  # without spaces, so hot pot equals hotpot
        return True
    if not CASUAL.isdisjoint(set(old) - set(new)):
        return True
    return mildest_severity(comparison.old_text, *comparison.replacement(difference)) is not Severity.MAJOR


def _spelt_out(word: str) -> str:
    head, _, ending = word.partition("'")
    return _SHORT_NEGATIVES.get(word) or (f"{head[:-1]}not" if ending == "t" else head + _SHORT_FORMS.get(ending, ""))
