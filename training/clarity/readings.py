"""The scored recordings, with what wav2vec 2.0 makes of each kept on disk."""

import json
import tarfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from coach.clarity.features import Alignment, align
from coach.clarity.rating import LONGEST_READING_S
from coach.clarity.sounds import Array
from coach.engines.sound import decode
from coach.engines.wav2vec import Frames, Wav2Vec

_FULL_MARKS = 2


@dataclass(frozen=True)
class Reading:
    speaker: str
    frames: Frames
    aligned: Alignment
    marks: Array  # for each word, the experts' mean score for its sounds, from 0 to 1


def load_readings(folder: Path, work: Path, model: Callable[[], Wav2Vec], most: int | None) -> list[Reading]:
    """`folder` has `scores.jsonl` and `clips.tar`. `most` takes a sample that is spread over the speakers."""
    rows = [json.loads(line) for line in (folder / "scores.jsonl").read_text("utf-8").splitlines()]
    work.mkdir(parents=True, exist_ok=True)
    readings = []
    with tarfile.open(folder / "clips.tar") as clips:
        for row in tqdm(sorted(rows, key=lambda row: row["clip"][::-1])[:most], "Listening"):
            kept = work / f"{row['clip']}.npz"
            if not kept.exists():
                clip = clips.extractfile(f"{row['clip']}.ogg")
                assert clip is not None
                _keep(model().frames(decode(clip.read(), LONGEST_READING_S)), kept)
            with np.load(kept) as arrays:
                frames = Frames(arrays["letters"], arrays["states"])
            if aligned := align(frames.letters, [word["word"].lower() for word in row["words"]]):
                marks = np.array([np.mean(word["scores"]) / _FULL_MARKS for word in row["words"]], np.float32)
                readings.append(Reading(row["speaker"], frames, aligned, marks))
    return readings


def _keep(frames: Frames, file: Path) -> None:
    partial = file.with_suffix(".part.npz")
    np.savez(partial, letters=frames.letters, states=frames.states.astype(np.float16))
    partial.replace(file)
