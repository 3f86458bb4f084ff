"""How much of a learner's speech is heard, how fast, and what is corrected in it, beside whole windows of 30 s.

    python -m bench.speech DIR [--show] [--model NAME] [--no-extras] [--no-baseline]

DIR holds sound files and `transcripts.tsv`: a file's name, a tab, and what was said. A word is heard if it is in the
longest common subsequence of the two texts, give or take case and punctuation. The extras are sounds with no speech,
which must come to nothing, and faulty sentences read by the bot's own voice, whose faults must survive.
"""

import argparse
import asyncio
import re
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein

from bot.engines import load_checker, model_cache
from bot.media import build_media
from bot.settings import Settings, load_settings
from coach.checker.checker import Checker, CheckRequest
from coach.engines.convert.whisper import whisper_folder
from coach.engines.mel import HEARING_RATE
from coach.engines.piper_voice import PiperReader
from coach.engines.sound import encode_voice_note
from coach.engines.whisper import Whisper
from coach.media.station import Station, Supply
from coach.media.transcribing import Ear, Transcriber, Transcript
from domain.findings import Category, Strictness, Verdict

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


async def transcript_of(transcriber: Transcriber, content: bytes) -> Transcript:
    result = await transcriber.transcribe(content, quietly)
    return result if isinstance(result, Transcript) else Transcript("", None)


def corrected(checker: Checker, transcript: Transcript) -> Verdict:
    """As the gate checks speech at its strictest, once an unsure transcript has been confirmed."""
    ignored = (Category.SPELLING, Category.PUNCTUATION)
    request = CheckRequest(transcript.text, Strictness.EXAM, ignored=ignored, unsure=transcript.unsure)
    return checker.check_all([request])[0]


def show_result(said: str, transcript: Transcript, verdict: Verdict) -> None:
    asked = " (asked first)" if transcript.is_unsure else ""
    mended = f" ⇒ {verdict.correction}" if verdict.findings else ""
    print(f"  {said}\n    → {transcript.text}{asked}{mended}", flush=True)


async def measure_clips(transcriber: Transcriber, checker: Checker, clips: list[tuple[bytes, str]], show: bool) -> str:
    heard = errors = asked = invented = 0
    spent_s: dict[bool, list[float]] = {True: [], False: []}
    for content, said in clips:
        started = time.perf_counter()
        transcript = await transcript_of(transcriber, content)
        spent_s[bool(transcript.unsure)].append(time.perf_counter() - started)
        heard += LCSseq.similarity(words(said), words(transcript.text))
        errors += Levenshtein.distance(words(said), words(transcript.text))
        asked += transcript.is_unsure
        verdict = corrected(checker, transcript)
        invented += bool(verdict.findings) and words(said) != words(transcript.text)
        if show:
            show_result(said.lower(), transcript, verdict)
    total = sum(len(words(said)) for _, said in clips)
    clear = (
        f" ({fmean(spent_s[False]):.1f} s for the {len(spent_s[False])} with no unsure word)" if spent_s[False] else ""
    )
    return (
        f"{heard}/{total} words heard ({heard / total:.1%}), word error rate {errors / total:.1%}, "
        f"{fmean([*spent_s[True], *spent_s[False]]):.1f} s a note{clear}, "
        f"{asked} to be confirmed, {invented} misheard and then corrected"
    )


async def measure_extras(transcriber: Transcriber, checker: Checker, settings: Settings, show: bool) -> str:
    sounds = {name: encode_voice_note(sound.clip(-1, 1).astype(np.float32), HEARING_RATE) for name, sound in noises()}
    invented = [name for name, content in sounds.items() if (await transcript_of(transcriber, content)).text]
    line = f"words invented in {len(invented)}/{len(sounds)} noises {' '.join(invented)}".strip()
    if build_media(settings).mouth.obstacle:
        return line
    voice, kept, caught = PiperReader(model_cache(settings)), 0, 0
    for sentence in FAULTY:
        transcript = await transcript_of(transcriber, voice.read_aloud(sentence.replace("*", ""), 1.15)[0])
        is_kept = f" {' '.join(words(sentence.split('*')[1]))} " in f" {' '.join(words(transcript.text))} "
        verdict = corrected(checker, transcript)
        kept, caught = kept + is_kept, caught + (is_kept and bool(verdict.findings) and not transcript.is_unsure)
        if show:
            show_result(sentence, transcript, verdict)
    return f"{line}, {kept}/{len(FAULTY)} faults kept, {caught} corrected"


async def main() -> None:
    settings = load_settings()
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default=settings.speech_model)
    parser.add_argument("--show", action="store_true", help="print every transcript")
    parser.add_argument("--no-extras", action="store_true")
    parser.add_argument("--no-baseline", action="store_true")
    options = parser.parse_args()
    rows = (options.folder / "transcripts.tsv").read_text(encoding="utf-8").splitlines()
    clips = [((options.folder / name).read_bytes(), said) for name, said in (row.split("\t") for row in rows if row)]
    if obstacle := build_media(settings).transcriber.station.obstacle:
        raise SystemExit(f"Cannot hear ({obstacle}): pip install '.[voice]'")
    checker, folder = load_checker(settings), whisper_folder(model_cache(settings), options.model)
    for name, shortens in [("Short windows", True), *([] if options.no_baseline else [("Whole windows", False)])]:
        transcriber = Transcriber(Station[Ear]("ear", Supply(partial(Whisper, folder, shortens=shortens))))
        await transcriber.station.engine(quietly)
        print(f"{name}: {await measure_clips(transcriber, checker, clips, options.show)}", flush=True)
        if shortens and not options.no_extras:
            print(f"{name}: {await measure_extras(transcriber, checker, settings, options.show)}", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
