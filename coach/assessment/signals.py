"""What a message shows of its writer's English: the words that they produced, and their level."""

from collections.abc import Sequence
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc

from coach.assessment.cefr import Sample, sample_of
from coach.assessment.scores import score
from coach.assessment.vocabulary import Word, active_lemmas, is_content, read_words
from coach.english.passage import Passage, parse
from coach.lexicon.word_levels import WordLevels
from coach.patterns import used_rightly
from domain.events import Assessment, CefrSignals
from domain.findings import Verdict

_CLAUSES = {"advcl", "relcl", "ccomp", "acl", "csubj"}
_FEWEST_WORDS, _ENOUGH_WORDS = 3, 12


@dataclass(frozen=True)
class Reading(Assessment):
    """With what the learner model needs of the parse."""

    sample: Sample
    structures: frozenset[str]  # the patterns that it uses rightly


def assess(nlp: Language, levels: WordLevels, verdicts: list[Verdict], parsed: Sequence[Passage] = ()) -> list[Reading]:
    assessments = []
    for verdict, passage in zip(verdicts, parsed or parse(nlp, [verdict.text for verdict in verdicts]), strict=True):
        words = read_words(passage.doc, verdict)
        scores = score(verdict.text, (*verdict.findings, *verdict.tolerated))
        signals = _signals(passage.doc, words, levels)
        sample = sample_of(passage.doc, verdict, levels)
        structures = frozenset() if verdict.blocked else used_rightly(passage.doc)
        assessments.append(Reading(verdict, scores, active_lemmas(words, levels), signals, sample, structures))
    return assessments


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
