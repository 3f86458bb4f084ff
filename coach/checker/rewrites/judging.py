"""Which edits of a rewrite stand: those where the encoder doubts, and those that the verifier clearly prefers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from coach.checker.completeness import most_doubt
from coach.checker.doubt import SURELY_WRONG, Doubt
from coach.checker.limits import CASUAL, mildest_severity
from coach.checker.merge import apply
from coach.checker.rewrites.meaning import is_correction, keeps_meaning, new_content
from coach.engines.verifier import Verifier
from coach.patterns.naming.differences import Comparison, Difference, PennTags
from coach.patterns.naming.edit import as_prose
from coach.patterns.naming.words import split_words
from coach.text.plain import plain
from domain.findings import Finding, Severity

_CLOSE = 2  # edits with so few words between them depend on each other, and stand or fall together
_WORD_COST = 1.0  # in nats: the verifier finds any longer text less likely
_DOUBTED_PLACE, _LEAST_GAIN = 0.25, -1.0
_CLEAR_GAIN, _GAIN_A_NEW_WORD = 4.0, 3.0
_SHORT_FORMS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "s": "is", "d": "would"}
_SHORT_NEGATIVES = {"can't": "can not", "cannot": "can not", "won't": "will not"}


@dataclass(frozen=True)
class Candidate:
    """Edits that stand or fall together, with the evidence for them."""

    findings: tuple[Finding, ...]
    doubt: float
    new_words: int
    gain: float = 0.0

    @property
    def stands(self) -> bool:
        if self.doubt >= _DOUBTED_PLACE:
            return self.gain > _LEAST_GAIN
        return self.gain > _CLEAR_GAIN + _GAIN_A_NEW_WORD * self.new_words

    @property
    def can_block(self) -> bool:
        """The encoder decides a block, never the rewriter."""
        return self.doubt >= SURELY_WRONG and self.gain > 0


def candidates(
    sentence: str, rewrite: str, doubts: Sequence[Doubt], verifier: Verifier, penn_tags: PennTags
) -> list[Candidate]:
    """The edits of a rewrite that keep the meaning. Offsets, here and in `doubts`, count from the sentence's start."""
    comparison = Comparison(sentence, rewrite.rstrip(".?!") if sentence[-1].isalnum() else rewrite)
    if not is_correction(comparison):
        return []
    found = []
    for group in _groups(comparison):
        whole = group[0].through(group[-1])
        if keeps_meaning(comparison, whole):
            findings = [comparison.finding(part, penn_tags) for part in _as_explained(comparison, group)]
            if any(one.overlaps(other) for one, other in pairwise(findings)):
                findings = [comparison.finding(whole, penn_tags)]
            near = comparison.old[max(whole.old.start - 1, 0) : whole.old.stop + 1]
            doubt = most_doubt(doubts, near[0].start, near[-1].end)
            found.append(Candidate(tuple(findings), doubt, len(new_content(*comparison.words(whole)))))
    return _with_gains(sentence, found, verifier)


def _groups(comparison: Comparison) -> Iterator[list[Difference]]:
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


def _as_explained(comparison: Comparison, group: Sequence[Difference]) -> list[Difference]:
    """A new word is explained with the changes beside it, as a phrase."""
    parts: list[Difference] = []
    rewords = False
    for difference in group:
        is_new = bool(new_content(*comparison.words(difference)))
        between = comparison.old[parts[-1].old.stop : difference.old.start] if parts else []
        if parts and (rewords or is_new) and not any(word.is_mark for word in between):
            parts[-1], rewords = parts[-1].through(difference), True
        else:
            parts, rewords = [*parts, difference], is_new
    return parts


def _is_style(comparison: Comparison, difference: Difference) -> bool:
    """Punctuation, a contraction, a casual word or a dialect's spelling, which a rewrite may not decide."""
    old, new = comparison.words(difference)
    if _spelt_out(old) == _spelt_out(new) or not CASUAL.isdisjoint(set(old) - set(new)):
        return True
    return mildest_severity(comparison.old_text, *comparison.replacement(difference)) is not Severity.MAJOR


def _spelt_out(words: Sequence[str]) -> str:
    """Without spaces, so that "hot pot" equals "hotpot"."""

    def spell(word: str) -> str:
        head, _, ending = word.partition("'")
        return _SHORT_NEGATIVES.get(word) or (
            f"{head[:-1]}not" if ending == "t" else head + _SHORT_FORMS.get(ending, "")
        )

    return "".join(map(spell, words)).replace(" ", "")


def _with_gains(sentence: str, found: list[Candidate], verifier: Verifier) -> list[Candidate]:
    """What each adds when all the others are made, since a fault that is left would mislead the verifier."""

    def with_all_but(left_out: Candidate | None) -> str:
        return _reading(apply(sentence, [f for one in found if one is not left_out for f in one.findings]))

    whole, lacking = with_all_but(None), list(map(with_all_but, found))
    likelihood = verifier.log_probabilities([whole, *lacking] if found else [])
    return [
        replace(one, gain=likelihood[whole] - likelihood[text] + _WORD_COST * (len(whole.split()) - len(text.split())))
        for one, text in zip(found, lacking, strict=True)
    ]


def _reading(text: str) -> str:
    """In standard spelling and with a final stop, as the verifier knows English best."""
    words = split_words(plain(text))
    return as_prose([word.piece for word in words] + ["."] * bool(words and not words[-1].is_mark))
