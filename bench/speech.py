"""How much of a learner's speech is heard, and how fast, beside whisper-base.

    python -m bench.speech DIR [--show] [--models NAME...] [--no-extras]

DIR holds sound files and `transcripts.tsv`: a file's name, a tab, and what was said. A word is heard if it is in the
longest common subsequence of the two texts, give or take case and punctuation. The extras are sounds with no speech,
which must come to nothing, and faulty sentences read by the bot's own voice, whose faults must survive.
"""

import argparse
import asyncio
import re
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein

from bot.engines import model_cache
from bot.media import build_media
from bot.settings import Settings, load_settings
from coach.engines.mel import HEARING_RATE
from coach.engines.piper_voice import PiperReader
from coach.engines.sound import decode, encode_voice_note
from coach.media.transcribing import LONGEST_NOTE_S, Transcriber, Transcript

BASELINE = "openai/whisper-base"
# Model-written. The fault is between the asterisks.
FAULTY = (
    "Yesterday I *go to* the park with my friend.",
    "*She have* two brothers.",
    "My father *work in* a hospital.",
    "I *very like* playing basketball.",
    "*There have* many people in the street.",
    "He gave me many *advices*.",
    "I *am agree* with you.",
    "I have *two cat* at home.",
    "Although it was raining, *but* we went out.",
    "I want to *buy new* phone.",
)


def words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9']+", text.lower())


def noises() -> Iterator[tuple[str, np.ndarray]]:
    rng, time_s = np.random.default_rng(0), np.arange(6 * HEARING_RATE) / HEARING_RATE
    hiss = rng.normal(0, 0.1, len(time_s))
    rumble = np.convolve(hiss, np.ones(40) / 8, "same")
    notes = 220 * 2 ** (rng.choice([0, 2, 4, 7, 9], 12).repeat(len(time_s) // 12) / 12)
    yield "silence", 0 * hiss
    yield "hiss", hiss
    yield "rumble", rumble
    yield "gusts", rumble * np.sin(4 * np.pi * time_s) ** 2
    yield "hum", 0.3 * np.sin(2 * np.pi * 100 * time_s)
    yield "knocks", 4 * hiss * np.exp(-40 * (time_s % 0.7))
    yield (
        "tune",
        sum(0.2 / k * np.sin(2 * np.pi * k * notes * time_s) for k in range(1, 6)) * np.exp(-3 * (time_s % 0.5)),
    )


async def quietly(_megabytes: int) -> None:
    pass


async def text_of(transcriber: Transcriber, content: bytes) -> str:
    result = await transcriber.transcribe(content, quietly)
    return result.text if isinstance(result, Transcript) else ""


async def measure_clips(transcriber: Transcriber, clips: list[tuple[bytes, str]], show: bool) -> str:
    heard = errors = 0
    spent_s = 0.0
    for content, said in clips:
        started = time.perf_counter()
        text = await text_of(transcriber, content)
        spent_s += time.perf_counter() - started
        heard += LCSseq.similarity(words(said), words(text))
        errors += Levenshtein.distance(words(said), words(text))
        if show:
            print(f"  {said.lower()}\n    → {text}", flush=True)
    total = sum(len(words(said)) for _, said in clips)
    sound_s = sum(len(decode(content, LONGEST_NOTE_S)) for content, _ in clips) / HEARING_RATE
    return (
        f"{heard}/{total} words heard ({heard / total:.1%}), word error rate {errors / total:.1%}, "
        f"{spent_s / sound_s:.2f} s for each second of sound, {spent_s / len(clips):.1f} s a note"
    )


async def measure_extras(transcriber: Transcriber, settings: Settings, show: bool) -> str:
    sounds = {name: encode_voice_note(sound.clip(-1, 1).astype(np.float32), HEARING_RATE) for name, sound in noises()}
    invented = [name for name, content in sounds.items() if await text_of(transcriber, content)]
    line = f"words invented in {len(invented)}/{len(sounds)} noises {' '.join(invented)}".strip()
    if build_media(settings).mouth.obstacle:
        return line
    voice, kept = PiperReader(model_cache(settings)), 0
    for sentence in FAULTY:
        text = await text_of(transcriber, voice.read_aloud(sentence.replace("*", ""), 1.15)[0])
        kept += f" {' '.join(words(sentence.split('*')[1]))} " in f" {' '.join(words(text))} "
        if show:
            print(f"  {sentence}\n    → {text}", flush=True)
    return f"{line}, {kept}/{len(FAULTY)} faults kept"


async def main() -> None:
    settings = load_settings()
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--models", nargs="+", default=list(dict.fromkeys([settings.speech_model, BASELINE])))
    parser.add_argument("--show", action="store_true", help="print every transcript")
    parser.add_argument("--no-extras", action="store_true")
    options = parser.parse_args()
    rows = (options.folder / "transcripts.tsv").read_text(encoding="utf-8").splitlines()
    clips = [((options.folder / name).read_bytes(), said) for name, said in (row.split("\t") for row in rows if row)]
    for model in options.models:
        transcriber = build_media(settings.model_copy(update={"speech_model": model})).transcriber
        if transcriber.station.obstacle:
            raise SystemExit(f"Cannot hear ({transcriber.station.obstacle}): pip install '.[voice]'")
        await transcriber.station.engine(quietly)
        print(f"{model}: {await measure_clips(transcriber, clips, options.show)}", flush=True)
        if not options.no_extras:
            print(f"{model}: {await measure_extras(transcriber, settings, options.show)}", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
