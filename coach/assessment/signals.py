"""Assess checked messages: their scores, the words that the learner used correctly, and signs of their level."""

from collections.abc import Sequence
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc

from coach.assessment.cefr import Sample, sample_of
from coach.assessment.cefr.sample import mean_doubt
from coach.assessment.scores import score
from coach.assessment.vocabulary import Word, active_lemmas, is_content, read_words
from coach.checker.checker import Checked
from coach.checker.doubt import DOUBTED, Doubt
from coach.english.passage import Passage, parse
from coach.lexicon.inflection import lemmas_of
from coach.lexicon.word_levels import WordLevels
from coach.patterns import used_rightly
from domain.events import Assessment, CefrSignals

_CLAUSES = {"advcl", "relcl", "ccomp", "acl", "csubj"}
_FEWEST_WORDS, _ENOUGH_WORDS = 3, 12


@dataclass(frozen=True)
class Reading(Assessment):
    """An assessment, plus what the learner model needs from the parse and what the checker still doubts."""

    sample: Sample
    structures: frozenset[str]  # the patterns that it uses rightly
    most_doubt: float = 0.0  # of any word of the correction, or of a text that passed
    to_rewrite: tuple[str, ...] = ()  # the sentences that are still doubted


def assess(
    nlp: Language,
    levels: WordLevels,
    checks: list[Checked],
    parsed: Sequence[Passage] = (),
    as_typed: Sequence[Sequence[Doubt]] = (),
) -> list[Reading]:
    """Make a `Reading` of each checked text. `as_typed` has each text's doubts from before anything was corrected."""
    readings, parsed = [], parsed or parse(nlp, [one.verdict.text for one in checks])
    for checked, passage, doubts in zip(checks, parsed, as_typed or [()] * len(checks), strict=True):
        verdict = checked.verdict
        words = read_words(passage.doc, verdict)
        scores = score(verdict.text, (*verdict.findings, *verdict.tolerated), checked.doubts)
        signals = _signals(passage.doc, words, levels)
        sample = sample_of(passage.doc, verdict, levels, mean_doubt(verdict.text, doubts))
        structures = used_rightly(passage.doc) if verdict.is_right else frozenset()
        lemmas = _undoubted(active_lemmas(words, levels), checked)
        doubt = max((doubt.chance for doubt in checked.doubts), default=0.0)
        readings.append(Reading(verdict, scores, lemmas, signals, sample, structures, doubt, checked.to_rewrite))
    return readings


def _undoubted(lemmas: tuple[str, ...], checked: Checked) -> tuple[str, ...]:
    """A doubted word, or a phrase with one, is not known to be used rightly."""
    text = checked.verdict.correction or checked.verdict.text
    words = [text[doubt.start : doubt.end].lower() for doubt in checked.doubts if doubt.chance >= DOUBTED]
    doubted = {form for word in words for form in (word, *lemmas_of(word))}
    return tuple(lemma for lemma in lemmas if doubted.isdisjoint(lemma.split()))


def _signals(doc: Doc, words: list[Word], levels: WordLevels) -> CefrSignals:
    if any(token.dep_ in _CLAUSES for token in doc):
        complexity = "complex"
    elif any(token.dep_ == "conj" and token.pos_ in ("VERB", "AUX") for token in doc):
        complexity = "compound"
    else:
        complexity = "simple"
    ranked = sorted(levels.level_of(word.lemma) for word in words if is_content(word))
    if len(ranked) < _FEWEST_WORDS:
        return CefrSignals("unknown", complexity, "low")
    # The harder quarter of the words, so that one lucky word does not set the level.
    level = ranked[(len(ranked) - 1) * 3 // 4]
    return CefrSignals(level.value, complexity, "medium" if len(ranked) >= _ENOUGH_WORDS else "low")
