"""Fit the CEFR estimate's lines and weights, on the texts that are not held back.

    python -m training.levels DATA [--work FOLDER]

Run it again after training the encoder, whose doubt is one of the measures.
"""

import argparse
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import linear_regression

import numpy as np

from coach.assessment.cefr.evidence import fresh_prose
from coach.assessment.cefr.features import measure
from coach.assessment.cefr.scale import CALIBRATION, FITTED, MIDDLE, SET_LINES, SET_WEIGHTS
from training.levels.sampling import WORK, Sampler
from training.levels.texts import Text, graded_interviews, read_texts

Measured = Sequence[tuple[float, Mapping[str, float]]]  # each text's score and measures

ACCURACY = {"encoder": ("doubt", "grammar"), "rules": ("grammar",)}
_RIDGE = 0.5  # strong, since the weights must carry from speech to writing


def measured(texts: Sequence[Text], sampler: Sampler) -> Measured:
    prose = ((text.score, fresh_prose(sampler.with_doubt(text.parts))) for text in texts if not text.is_held_back)
    return [(score, measure(samples)) for score, samples in prose if samples]


def line(name: str, texts: Measured) -> dict[str, float]:
    slope, intercept = linear_regression([score - MIDDLE for score, _ in texts], [found[name] for _, found in texts])
    return {"at_middle": round(intercept, 4), "per_level": round(slope, 4)}


def weights(names: Sequence[str], graded: Measured, total: float) -> dict[str, float]:
    """A ridge regression on the standardised measures, restated for the level that each suggests."""
    scores = np.array([score for score, _ in graded])
    values = np.array([[found[name] for name in names] for _, found in graded])
    standard = (values - values.mean(axis=0)) / values.std(axis=0)
    covariance = standard.T @ standard / len(scores) + _RIDGE * np.eye(len(names))
    fitted = np.linalg.solve(covariance, standard.T @ (scores - scores.mean()) / len(scores))
    shares = np.maximum(fitted / values.std(axis=0) * [line(name, graded)["per_level"] for name in names], 0)
    return dict(zip(names, (total * shares / shares.sum()).round(3).tolist(), strict=True))


def fit(genre: str, graded: Measured, written: Measured) -> dict[str, object]:
    """Accuracy lies where the examiners' grades put it. The other measures differ between speech and writing."""
    others = [name for name in (*FITTED[genre], *SET_WEIGHTS[genre]) if name not in SET_LINES]
    total = 1 - sum(SET_WEIGHTS[genre].values())
    return {
        "lines": {name: line(name, graded) for name in ACCURACY["encoder"]}
        | {name: line(name, written) for name in others},
        "weights": {key: weights([*FITTED[genre], *names], graded, total) for key, names in ACCURACY.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, default=WORK)
    arguments = parser.parse_args()
    sampler = Sampler(arguments.work)
    graded = measured(graded_interviews(arguments.data), sampler)
    fitted = {genre: fit(genre, graded, measured(read_texts(genre), sampler)) for genre in FITTED}
    CALIBRATION.write_text(json.dumps(fitted, indent=1) + "\n", "utf-8")
    print(
        f"Fitted on {len(graded)} interviews:", *(f"{genre} {fitted[genre]['weights']}" for genre in fitted), sep="\n"
    )


if __name__ == "__main__":
    main()
