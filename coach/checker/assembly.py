"""Builds the checker from its sources of findings, with or without the models."""

from spacy.language import Language

from coach.checker.checker import Checker
from coach.checker.spelling import SpellingSource
from coach.checker.tagger import load_tagger
from coach.checker.weighing import WeighedSources
from coach.engines.cache import ModelCache
from coach.engines.verifier import Verifier
from coach.english.passage import Source
from coach.lexicon.speller import Speller
from coach.patterns.phrases import PhraseSource, all_rows
from coach.patterns.rules import RuleSource, all_rules
from coach.patterns.writing.punctuation import PunctuationSource


def rule_sources(verifier: Verifier | None = None) -> list[Source]:
    """The sources that need no model but the parser. Spelling is better with the verifier."""
    return [RuleSource(all_rules()), PhraseSource(all_rows()), PunctuationSource(), SpellingSource(Speller(), verifier)]


def rule_checker(nlp: Language) -> Checker:
    return Checker(nlp, rule_sources())


def full_checker(nlp: Language, cache: ModelCache) -> Checker:
    verifier = Verifier(cache)
    return Checker(nlp, [WeighedSources(load_tagger(cache, verifier), rule_sources(verifier))], verifier)
