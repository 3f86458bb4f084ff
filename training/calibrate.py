"""Sets the thresholds, on the int8 runtime that ships and on text that the tagger has not seen.

A logistic model predicts whether a proposal is right. The score that blocks is the lowest that keeps every set's false
blocks, those of the rules included, within its limit.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from coach.checker.tagger.judging import Thresholds, evidence
from coach.checker.tagger.proposals import Proposal
from training.evidence import Seen
from training.learners import comes_nearer, is_faulty
from training.run import report

# The labels leave errors unmarked, so most of the real sets' false blocks are right. In zh-chat, it is one message.
_MOST_FALSE_BLOCKS = {"interviews": 0.0455, "learner-chat": 0.035, "zh-chat": 0.016, "correct-sentences": 0.004}
_SCORES_TRIED = np.arange(-0.5, 3.0, 0.05)
_EXAM_ALLOWANCE = 0.3
_TO_MEND = -1.0  # lower mends no more messages whole
_SHRINKAGE = 4.0  # the sets are small, so a pattern needs many examples to move far from the rest
_NEWTON_STEPS = 25


def calibrate(sets: Mapping[str, Sequence[Seen]], target: Path) -> None:
    weighed = fit_weights([seen for name in sets for seen in sets[name]])
    best = {name: [_best_score(seen, weighed) for seen in sets[name]] for name in _MOST_FALSE_BLOCKS}

    def blocked(name: str, least: float, *, faulty: bool) -> float:
        pairs = zip(sets[name], best[name], strict=True)
        return float(np.mean([score > least for seen, score in pairs if is_faulty(seen.row) == faulty] or [0]))

    def is_safe(least: float) -> bool:
        return all(blocked(name, least, faulty=False) <= limit for name, limit in _MOST_FALSE_BLOCKS.items())

    least = round(float(next(filter(is_safe, _SCORES_TRIED), _SCORES_TRIED[-1])), 2)
    for name in best:
        report(
            f"{name}: {blocked(name, least, faulty=False):.1%} false, {blocked(name, least, faulty=True):.1%} caught"
        )
    at_exam = round(least - _EXAM_ALLOWANCE, 2)
    thresholds = replace(weighed, to_block=least, to_block_at_exam=at_exam, to_mend=min(at_exam, _TO_MEND))
    target.write_text(json.dumps(asdict(thresholds), indent=2) + "\n", "utf-8")


def fit_weights(messages: Sequence[Seen]) -> Thresholds:
    cases = [(seen, proposal, gain) for seen in messages for proposal, gain in seen.gains.items()]
    patterns = sorted({proposal.pattern for _, proposal, _ in cases})
    features = np.array([[*evidence(p, gain), *(p.pattern == key for key in patterns)] for _, p, gain in cases])
    shared = features.shape[1] - len(patterns)
    outcomes = np.array([comes_nearer(seen.row, seen.text, edited(seen.text, p)) for seen, p, _ in cases])
    weights = _logistic(features, outcomes, np.array([0] * shared + [_SHRINKAGE] * len(patterns))).round(3).tolist()
    return Thresholds(weights[:shared], dict(zip(patterns, weights[shared:], strict=True)), 0.0, 0.0, 0.0)


def edited(text: str, proposal: Proposal) -> str:
    return text[: proposal.edit.start] + proposal.edit.fix() + text[proposal.edit.end :]


def _best_score(seen: Seen, thresholds: Thresholds) -> float:
    if seen.text != seen.row["text"]:
        return np.inf  # a rule blocks it
    return max((thresholds.score(proposal, gain) for proposal, gain in seen.gains.items()), default=-np.inf)


def _logistic(features: np.ndarray, outcomes: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    weights = np.zeros(features.shape[1])
    for _ in range(_NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chance * (1 - chance)) @ features + np.diag(penalties)
        weights -= np.linalg.solve(curvature, features.T @ (chance - outcomes) + penalties * weights)
    return weights
