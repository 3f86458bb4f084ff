"""Sets the thresholds, on the int8 runtime that ships and on text that the tagger has not seen.

A logistic model predicts whether a proposal is right from the tagger's odds, the verifier's gain and the pattern.
Each pattern's threshold is where that chance reaches `_PRECISION_AT_THRESHOLD`.
"""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from coach.checker.tagger.judging import LEAST_GAIN, MOST_GAIN, Thresholds
from coach.checker.tagger.proposals import Proposal, tag_windows
from coach.checker.tagger.source import verify
from coach.engines.cache import ModelCache
from coach.engines.encoder import TagModel
from coach.engines.verifier import Verifier
from coach.patterns.record import records
from training import corpus

_PRECISION_AT_THRESHOLD = 0.8  # F0.5 barely moves from 0.7 up, and a false block is the worse fault
_PRECISION_AT_EXAM = 0.6
# These are often taste, and fluent writers' text draws more of them than the sets here would foretell.
_EXTRA_CAUTION = dict.fromkeys(("wrong-preposition", "word-choice", "extra-word", "wrong-article"), 2.0)
_SHRINKAGE = 2.0  # the sets are small, so a pattern needs many examples to move far from the rest
_NEWTON_STEPS = 25


def calibrate(rows: list[dict], cache: ModelCache, adapter: Path, target: Path) -> None:
    """`rows` have a text and its references."""
    tagged = tag_windows(TagModel(cache, adapter), [row["text"] for row in rows])
    right = {proposal: _is_right(proposal, rows[window.owner]) for window in tagged for proposal in window.proposals}
    thresholds = _fit(right, verify(Verifier(cache), list(right)))
    target.write_text(json.dumps(asdict(thresholds), indent=2) + "\n", "utf-8")


def _is_right(proposal: Proposal, row: dict) -> bool:
    """Whether the edit takes a faulty text nearer to a reference."""
    text, replaced = row["text"], proposal.edit.replaced
    typed = corpus.bare_words(text)
    edited = corpus.bare_words(text[: replaced[0].start] + proposal.edit.fix() + text[replaced[-1].end :])
    refs = [corpus.bare_words(ref) for ref in row["refs"]]
    return typed not in refs and any(Levenshtein.distance(edited, r) < Levenshtein.distance(typed, r) for r in refs)


def _fit(right: dict[Proposal, bool], gains: dict[Proposal, float]) -> Thresholds:
    features = np.array(
        [
            [p.odds, p.share, np.clip(gains[p], LEAST_GAIN, MOST_GAIN), p.edit.growth, 1]
            + [p.pattern == key for key in records()]
            for p in right
        ]
    )
    penalties = np.array([0] * 5 + [_SHRINKAGE] * len(records()))
    weights = _logistic(features, np.array(list(right.values())), penalties)
    odds, share, gain, growth, bias, *offsets = weights.tolist()
    cut = _logit(_PRECISION_AT_THRESHOLD)
    return Thresholds(
        share_weight=round(share / odds, 2),
        gain_weight=round(gain / odds, 2),
        growth_weight=round(growth / odds, 2),
        exam_allowance=round((cut - _logit(_PRECISION_AT_EXAM)) / odds, 2),
        by_pattern={
            key: round((cut - bias - offset) / odds + _EXTRA_CAUTION.get(key, 0), 2)
            for key, offset in zip(records(), offsets, strict=True)
        },
    )


def _logistic(features: np.ndarray, outcomes: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    weights = np.zeros(features.shape[1])
    for _ in range(_NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chance * (1 - chance)) @ features + np.diag(penalties)
        weights -= np.linalg.solve(curvature, features.T @ (chance - outcomes) + penalties * weights)
    return weights


def _logit(chance: float) -> float:
    return float(np.log(chance / (1 - chance)))
