"""Drops findings in words that the learner only talks about, since those are no mistake of theirs.

A plain "Can I say X?" is still checked, since the correction and its reason answer it.
"""

import re
from collections.abc import Iterator
from itertools import product

from coach.text.plain import plain
from domain.findings import Finding

_REACH = 120  # characters on each side of a finding
_QUOTED = re.compile(r'"[^"\n]{1,80}"|「[^」\n]{1,80}」')
_KNOWN_TO_BE_WRONG = re.compile(
    r"""\b(?:can'?t|cannot|shouldn'?t|don'?t|never)\ (?:(?:i|we|you)\ )?(?:say|write|use)\ <>
    | <>\ (?:(?:is|was|sounds)\ )?(?:wrong|incorrect|a\ mistake|by\ mistake)\b
    | \b(?:wrong\ with|between|between\ <>\ and|instead\ of|not)\ <>
    | <>,?\ (?:or|vs\.?|not|instead\ of|should\ be)\ <>""",
    re.VERBOSE,
)
_SMALL_WORD = r"(?:an?|the|will|would|must|should|shall|could|might)"
_NAMED = re.compile(
    rf"""\b(?:use|using|put|say|write|wrote|add)\ {_SMALL_WORD}(?:\ (?:and|or|because|after|before|here|instead)\b|\?)
    | \bis\ (?:must|should|shall|could)\ \w+
    | \bthere\ an?\ (?:the|[b-z])\ (?:in|before|after)\b
    | \bwith\ an?\ [b-z]\b(?![-'])
    | \b[a-z]+\ (?:is|was|isn't|is\ not)\ an?\ (?:real\ |english\ )?word(?:\ until|\ in\ english|\ *[.?,]|$)
    | \bis\ [a-z]+\ an?\ (?:real\ |english\ )?word\b""",
    re.VERBOSE | re.IGNORECASE,
)
_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?|\.\.\.|…|\*")
_CONTRASTS = "or, not, and not, but not, no, never, vs, instead of, should be, sorry, i mean, sorry i mean, ..., …, *"
_LINKS = [link.split() for link in _CONTRASTS.split(", ")]
_SHARED_WORDS = range(3)  # on each side of the difference


def without_mentions(text: str, findings: list[Finding]) -> list[Finding]:
    if not findings:
        return findings
    text = plain(text)
    named = [*(match.span() for match in _NAMED.finditer(text)), *_quoted_as_wrong(text)]
    return [
        finding
        for finding in findings
        if not any(start <= finding.start and finding.end <= end for start, end in named)
        and not _is_beside_its_fix(text, finding)
    ]


def _quoted_as_wrong(text: str) -> Iterator[tuple[int, int]]:
    """Why can't I say "more better"?"""
    if _KNOWN_TO_BE_WRONG.search(_QUOTED.sub("<>", text).lower()):
        yield from (match.span() for match in _QUOTED.finditer(text))


def _is_beside_its_fix(text: str, finding: Finding) -> bool:
    """A choice or a self-repair: go home, not go to home; he go, sorry, he goes."""
    before, fix, after = (
        _WORD.findall(part.lower())
        for part in (
            text[max(finding.start - _REACH, 0) : finding.start],
            plain(finding.fix),
            text[finding.end : finding.end + _REACH],
        )
    )
    for left, right in product(_SHARED_WORDS, repeat=2):
        cut = max(len(before) - left, 0)
        earlier, mended, later = before[:cut], [*before[cut:], *fix, *after[:right]], after[right:]
        for link in _LINKS if mended else ():
            size = len(mended) + len(link)
            if later[:size] == link + mended or earlier[-size:] == mended + link:
                return True
    return False
