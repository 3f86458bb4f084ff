"""What a message shows of its writer's English: the words that they produced, and their level."""

from spacy.language import Language
from spacy.tokens import Doc, Token
from wordfreq import zipf_frequency

from coach.correction.passage import parse
from coach.correction.scores import score
from coach.lexicon.word_levels import WordLevels
from domain.events import Assessment, CefrSignals
from domain.findings import Category, Verdict

_CLAUSES = {"advcl", "relcl", "ccomp", "acl", "csubj"}
_CONTENT = {"NOUN", "VERB", "ADJ", "ADV"}
_FEWEST_WORDS, _ENOUGH_WORDS = 3, 12


def assess(nlp: Language, levels: WordLevels, verdicts: list[Verdict]) -> list[Assessment]:
    assessments = []
    for verdict, passage in zip(verdicts, parse(nlp, [verdict.text for verdict in verdicts]), strict=True):
        findings = (*verdict.findings, *verdict.tolerated)
        typos = {finding.span for finding in findings if finding.category is Category.SPELLING}
        produced = [
            token
            for token in passage.doc
            if _is_vocabulary(token) and token.text not in typos and not passage.is_protected(token.idx, token.idx + 1)
        ]
        lemmas = tuple(dict.fromkeys(_lemma(token) for token in produced))
        signals = _signals(passage.doc, produced, levels)
        assessments.append(Assessment(verdict, score(verdict.text, findings), lemmas, signals))
    return assessments


def _is_vocabulary(token: Token) -> bool:
    is_word = token.is_alpha and token.is_ascii and zipf_frequency(token.lower_, "en", "small") > 0
    return is_word and token.pos_ not in ("PROPN", "X") and token.dep_ != "prt"


def _lemma(token: Token) -> str:
    particles = (child.lower_ for child in token.children if child.dep_ == "prt")
    return " ".join([token.lemma_.lower(), *particles])


def _signals(doc: Doc, produced: list[Token], levels: WordLevels) -> CefrSignals:
    if any(token.dep_ in _CLAUSES for token in doc):
        complexity = "complex"
    elif any(token.dep_ == "conj" and token.pos_ in ("VERB", "AUX") for token in doc):
        complexity = "compound"
    else:
        complexity = "simple"
    ranked = sorted(levels.level_of(token.lower_) for token in produced if token.pos_ in _CONTENT)
    if len(ranked) < _FEWEST_WORDS:
        return CefrSignals("unknown", complexity, "low")
    # The harder quarter of the words, so that one lucky word does not set the level.
    level = ranked[(len(ranked) - 1) * 3 // 4]
    return CefrSignals(level.value, complexity, "medium" if len(ranked) >= _ENOUGH_WORDS else "low")
