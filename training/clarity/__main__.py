"""Train the clarity head, and measure it on speakers that it has not heard.

    python -m training.clarity DIR [--work DIR] [--most N]

A quarter of the speakers are held out for the figures. The head that is saved is then trained on all of them.
"""

import argparse
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from bot.engines import model_cache
from bot.settings import load_settings
from coach.clarity.features import align, match_features, word_features
from coach.clarity.head import HEAD_FILE, Head
from coach.clarity.rating import CLEAR_WORD, Clarity, rate_frames
from coach.engines.convert.wav2vec import wav2vec_graph
from coach.engines.wav2vec import Wav2Vec
from training.clarity.networks import fit_network
from training.clarity.probes import fit_probes, settled_folds
from training.clarity.readings import Reading, load_readings

SEED = 0
_FOLDS, _HELD_OUT_EVERY = 5, 4
_CLARITY_DECAY, _MATCH_DECAY = 3e-3, 3e-4
_WORST_SHARE, _MARKED_DOWN = 0.05, 0.9


def train(readings: Sequence[Reading]) -> Head:
    """The networks learn from probes that have not heard the speaker, as they will be used."""
    rng = np.random.default_rng(SEED)
    folds = settled_folds(_by_speaker(readings, _FOLDS))
    words, marks, matches, is_match = [], [], [], []
    for fold in folds:
        probes = fit_probes([other for other in folds if other is not fold])
        for reading in fold.readings:
            sounds = probes.log_chances(reading.frames.states)
            words.append(word_features(reading.aligned, sounds))
            marks.append(reading.marks)
            other = align(reading.frames.letters, _other_words(reading, readings, rng))
            for aligned in filter(None, (reading.aligned, other)):
                matches.append(match_features(aligned, sounds))
                is_match.append(aligned is reading.aligned)
    return Head(
        fit_probes(folds),
        fit_network(np.concatenate(words), np.concatenate(marks), _CLARITY_DECAY, rng),
        fit_network(np.array(matches), np.array(is_match, np.float32), _MATCH_DECAY, rng),
    )


def report(head: Head, readings: Sequence[Reading]) -> None:
    """The correlations include the readings that would be turned away."""
    rng = np.random.default_rng(SEED)

    def rate(reading: Reading, words: Sequence[str], **options: float) -> Clarity | None:
        rating = rate_frames(head, reading.frames, " ".join(words), **options)
        return rating if isinstance(rating, Clarity) else None

    rated = [(one, rating) for one in readings if (rating := rate(one, one.aligned.words, least_match=0))]
    marks = np.concatenate([one.marks for one, _ in rated])
    scores = np.array([word.score for _, rating in rated for word in rating.words])
    losses = [_alignment_scores(one) for one, _ in rated]
    means = [one.marks.mean() for one, _ in rated]
    print(f"{len(rated)} readings, {len(marks)} words, {len({one.speaker for one in readings})} speakers held out")
    for name, of_words, of_sentences in (
        ("Alignment loss alone", np.concatenate(losses), [np.mean(loss) for loss in losses]),
        ("Head", scores, [rating.score for _, rating in rated]),
    ):
        words, sentences = np.corrcoef(of_words, marks)[0, 1], np.corrcoef(of_sentences, means)[0, 1]
        print(f"{name}: correlation {words:.3f} for words, {sentences:.3f} for sentences")
    unclear = marks[scores < CLEAR_WORD]
    worst = marks[np.argsort(scores, kind="stable")[: int(_WORST_SHARE * len(scores))]]
    print(f"Marked down by the experts: {np.mean(marks < _MARKED_DOWN):.0%} of all words")
    print(f"  {np.mean(worst < _MARKED_DOWN):.0%} of the worst twentieth")
    print(f"  {np.mean(unclear < _MARKED_DOWN):.0%} of the {len(unclear)} that score under {CLEAR_WORD}")
    turned_away = sum(rate(one, one.aligned.words) is None for one in readings)
    let_in = sum(rate(one, _other_words(one, readings, rng)) is not None for one in readings)
    print(f"Of {len(readings)}: {turned_away} turned away with their own sentence, {let_in} scored against another")


def _alignment_scores(reading: Reading) -> list[float]:
    """The baseline: each word's loss against the best free path, for each of its letters."""
    aligned = reading.aligned
    words = zip(aligned.words, aligned.spans, strict=True)
    return [-np.log1p(aligned.loss[span.with_gaps].sum() / len(word)) for word, span in words]


def _other_words(reading: Reading, readings: Sequence[Reading], rng: np.random.Generator) -> Sequence[str]:
    while (words := readings[rng.integers(len(readings))].aligned.words) == reading.aligned.words:
        pass
    return words


def _by_speaker(readings: Sequence[Reading], groups: int) -> list[list[Reading]]:
    speakers = sorted({reading.speaker for reading in readings})
    return [[one for one in readings if one.speaker in speakers[start::groups]] for start in range(groups)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="with scores.jsonl and clips.tar")
    parser.add_argument("--work", type=Path, default=Path("build/clarity"), help="keeps the model's outputs")
    parser.add_argument("--most", type=int, help="use only this many recordings")
    options = parser.parse_args()
    model = cache(lambda: Wav2Vec(wav2vec_graph(model_cache(load_settings()))))
    readings = load_readings(options.folder, options.work, model, options.most)
    held_out, *rest = _by_speaker(readings, _HELD_OUT_EVERY)
    report(train([reading for group in rest for reading in group]), held_out)
    train(readings).save(HEAD_FILE)


if __name__ == "__main__":
    main()
