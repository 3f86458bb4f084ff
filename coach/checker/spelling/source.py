"""Finds misspellings: judges each doubtful word alone, and then in its sentence if there is a model to read it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from spacy.lang.en.stop_words import STOP_WORDS

from coach.checker.spelling.in_context import Doubt, LanguageModel, doubt_about, settle
from coach.checker.spelling.word_alone import Opinion, WordJudge
from coach.english.passage import Passage
from coach.lexicon.speller import Speller
from coach.lexicon.spelling_data import misspellings
from coach.patterns import keys
from domain.findings import Category, Finding, Severity

# Whole words only: none that touches a digit, a path, an accented letter or an apostrophe other than in 's.
_WORD = re.compile(r"(?<![A-Za-z0-9À-ɏ_'/\\*=$%&])[A-Za-z]+(?![A-Za-z0-9À-ɏ_/\\*=(]|'(?!s\b)[A-Za-z])")
_CONTRACTIONS = """don't doesn't didn't isn't aren't wasn't weren't haven't hasn't hadn't couldn't wouldn't shouldn't
    mustn't can't won't ain't I'm I've you're you've you'll you'd they're they've they'll they'd we've he's she's
    that's what's there's where's who's here's how's it'll would've could've should've o'clock nobody's
    somebody's someone's everybody's everyone's"""
_WITH_APOSTROPHE = {word.lower().replace("'", ""): word for word in _CONTRACTIONS.split()}
_NO_COMPOUNDS = STOP_WORDS - {"top", "name", "full", "back", "front", "side"}
# Below the rules, which explain "teached" and "informations" better.
_CONFIDENCE = 0.88
_CACHED_WORDS = 4096
# Each doubt costs the model as much as a whole message does. More of them than this is another language, or noise.
_MOST_DOUBTS, _CHARACTERS_A_DOUBT = 4, 200


class SpellingSource:
    def __init__(self, speller: Speller, model: LanguageModel | None = None) -> None:
        """Without a model, only the slips that are plain from the word alone are found."""
        self._judge = WordJudge(speller)
        self._model = model
        self._opinion = lru_cache(_CACHED_WORDS)(self._judge.opinion)

    def find(self, passages: Sequence[Passage]) -> list[list[Finding]]:
        findings: list[list[Finding]] = [[] for _ in passages]
        places: list[tuple[int, re.Match[str]]] = []
        doubts: list[Doubt] = []
        for owner, passage in enumerate(passages):
            room = len(doubts) + _MOST_DOUBTS + len(passage.text) // _CHARACTERS_A_DOUBT if self._model else 0
            for match, (fix, to_weigh, least_evidence) in self._opinions(passage):
                if to_weigh and len(doubts) < room:
                    places.append((owner, match))
                    doubts.append(doubt_about(match, to_weigh, least_evidence))
                elif fix:
                    findings[owner].append(_finding(passage, match, fix))
        for (owner, match), fix in zip(places, settle(doubts, self._model) if self._model else (), strict=True):
            findings[owner] += [_finding(passages[owner], match, fix)] if fix else []
        return findings

    def _opinions(self, passage: Passage) -> Iterator[tuple[re.Match[str], Opinion]]:
        text = passage.doc.text
        matches = list(_WORD.finditer(text))
        for index, match in enumerate(matches):
            word, start = match[0], match.start()
            if word[1:] != word[1:].lower() or passage.is_protected(*match.span()):
                continue
            opens = not text[max(start - 3, 0) : start].rstrip(' "')[-1:].strip(".!?\n")
            if (fix := _WITH_APOSTROPHE.get(word.lower())) and (word.islower() or opens or fix[0] == "I"):
                yield match, Opinion(fix)
            elif self._judge.is_doubtful(word) and not _is_quoted(text, match):
                before = matches[index - 1][0] if index and not opens else ""
                after = matches[index + 1][0] if text[match.end() :][:1] == " " and index + 1 < len(matches) else ""
                yield match, self._opinion(word, before, after, opens)


def _is_quoted(text: str, match: re.Match[str]) -> bool:
    """A word alone in quotes is being asked about, not used."""
    return match.start() > 0 and text[match.start() - 1] == text[match.end() :][:1] == '"'


def _cased_like(word: str, fix: str) -> str:
    return fix[0].upper() + fix[1:] if word[0].isupper() else fix


def _finding(passage: Passage, match: re.Match[str], fix: str) -> Finding:
    explain = _missing_apostrophe if fix == _WITH_APOSTROPHE.get(match[0].lower()) else _misspelling
    return explain(match.start(), passage.text[match.start() : match.end()], _cased_like(match[0], fix))


def _misspelling(start: int, span: str, fix: str) -> Finding:
    is_run_together = fix.replace(" ", "") == span
    reason = f"{span} 要分开写成 {fix}" if is_run_together else f"{span} 拼写有误，应为 {fix}"
    # Two nouns typed as one (datatype, menubar) are a matter of style.
    is_compound = is_run_together and all(len(half) > 2 and half not in _NO_COMPOUNDS for half in fix.lower().split())
    severity = Severity.MINOR if is_compound and span.lower() not in misspellings() else Severity.CLEAR
    return Finding(start, span, fix, Category.SPELLING, keys.SPELLING, severity, _CONFIDENCE, reason)


def _missing_apostrophe(start: int, span: str, fix: str) -> Finding:
    reason = f"{span} 少了撇号，应写成 {fix}"
    return Finding(start, span, fix, Category.PUNCTUATION, keys.MISSING_APOSTROPHE, Severity.MINOR, 0.6, reason)
