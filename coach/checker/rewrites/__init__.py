"""Picks the edits to keep from a language model's rewrites. The model is asked by coach/assessment/mender.py."""

from collections.abc import Iterable
from dataclasses import replace

from coach.checker.completeness import FAINTLY_DOUBTED, doubted_stretches
from coach.checker.doubt import Doubt
from coach.checker.draft import Draft
from coach.checker.harmful_edits import is_harmful
from coach.checker.mentions import without_mentions
from coach.checker.merge import merge
from coach.checker.rewrites.evidence import Judges
from coach.checker.rewrites.judging import weigh
from coach.patterns.naming.differences import PennTags
from coach.text.diff import changes
from coach.text.plain import protected_ranges
from domain.findings import Finding


def edits_from_rewrites(draft: Draft, judges: Judges, penn_tags: PennTags) -> list[Finding]:
    """The edits worth keeping from the rewrites not yet weighed. Notes in the draft what is left unmended."""
    rewrites, stretches = draft.request.rewrites, doubted_stretches(draft)
    if not draft.rewritten:
        draft.lacks_rewrite = any(one.doubt >= FAINTLY_DOUBTED for one in stretches if one.asked not in rewrites)
    standing: list[Finding] = []
    blocks = bool(draft.passes)
    for stretch in [one for one in stretches if one.asked in rewrites and one.text not in draft.rewritten]:
        draft.rewritten.add(stretch.text)
        start = stretch.start
        doubts = [Doubt(doubt.start - start, doubt.end - start, doubt.chance) for doubt in draft.doubts]
        guesses = [change.new for change in changes(stretch.asked, stretch.text)]
        weighed = weigh(stretch.text, rewrites[stretch.asked], doubts, judges, penn_tags, guesses)
        for candidate in weighed.candidates:
            findings = _permitted(draft, candidate.findings, start)
            if candidate.stands and len(findings) == len(candidate.findings):  # they depend on each other
                standing += findings
                blocks |= candidate.can_block
            draft.lacks_rewrite |= candidate.leaves_doubt
        standing += _permitted(draft, weighed.small_points, start) if draft.passes else ()
    return merge(standing) if blocks else []


def _permitted(draft: Draft, findings: Iterable[Finding], sentence_start: int) -> list[Finding]:
    """Placed in the draft's text, and held to all that holds for the other sources."""
    placed = (replace(finding, start=finding.start + sentence_start) for finding in findings)
    protected = protected_ranges(draft.text)
    harmless = [
        finding
        for finding in placed
        if not any(start < finding.end and finding.start < end for start, end in protected)
        and not is_harmful(draft.text, finding)
    ]
    return draft.permitted(without_mentions(draft.text, harmless))
