"""What the clarity model scores, what it turns away, and how fast it is.

    python -m bench.clarity DIR [--show] [--sentences N]

DIR is as for `bench.speech`. Each clip is also rated against every other clip's sentence, and seven noises against
every sentence. The bot's own voice reads sentences of the bank, a word of each alone, and each with that word
replaced. `python -m training.clarity` gives the agreement with experts.
"""

import argparse
import time
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np

from bench.speech import noises
from bot.engines import model_cache
from bot.media import judge_supply
from bot.settings import load_settings
from coach.clarity.rating import CLEAR_WORD, LONGEST_READING_S, Clarity, Unrated
from coach.engines.mel import HEARING_RATE
from coach.engines.piper_voice import PiperReader
from coach.engines.sound import decode, encode_voice_note
from coach.lexicon.bank import load_bank
from coach.media.scoring import Judge
from coach.questions.listening import is_dictable
from coach.text.words import WORD

_SLOWNESS = 1.15  # as for a new learner


def rate(judge: Judge, content: bytes, *sentences: str) -> list[Clarity | Unrated]:
    return judge.rate(decode(content, LONGEST_READING_S), sentences)


def scores(ratings: list[Clarity | Unrated]) -> list[int]:
    return [rating.score for rating in ratings if isinstance(rating, Clarity)]


def shown(rating: Clarity | Unrated) -> str:
    if isinstance(rating, Unrated):
        return rating
    return f"{rating.score}: " + " ".join(f"{word.word}({word.score})" for word in rating.words)


def measure_clips(judge: Judge, clips: list[tuple[bytes, str]], show: bool) -> None:
    own, others, shares, processor_s, sound_s = [], [], [], 0.0, 0.0
    for content, said in clips:
        started, processor_started = time.perf_counter(), time.process_time()
        own += rate(judge, content, said)
        spent_s, seconds = time.perf_counter() - started, len(decode(content, LONGEST_READING_S)) / HEARING_RATE
        processor_s, sound_s = processor_s + time.process_time() - processor_started, sound_s + seconds
        shares.append(spent_s / seconds)
        others += rate(judge, content, *(other for _, other in clips if other != said))
        if show:
            print(" ", shown(own[-1]), flush=True)
    print(f"Clips scored: {len(scores(own))}/{len(own)}; against another sentence: {len(scores(others))}/{len(others)}")
    print(f"Time for each second of sound: {fmean(shares):.2f} s, at most {max(shares):.2f} s", end="")
    print(f" ({processor_s / sound_s:.2f} s of processor)")


def measure_noises(judge: Judge, sentences: list[str]) -> None:
    sounds = (encode_voice_note(sound.clip(-1, 1).astype(np.float32), HEARING_RATE) for _, sound in noises())
    ratings = [rating for content in sounds for rating in rate(judge, content, *sentences)]
    print(f"Noises scored: {len(scores(ratings))}/{len(ratings)}")


def measure_own_voice(judge: Judge, voice: PiperReader, count: int, show: bool) -> None:
    rng, items = Random(0), [item for item in load_bank().items if is_dictable(item.example)]
    whole, alone, noticed = [], [], 0
    for item in rng.sample(items, count):
        word, other = (max(WORD.findall(one.example), key=len) for one in (item, rng.choice(items)))
        content = voice.read_aloud(item.example, _SLOWNESS)[0]
        rating, swapped = rate(judge, content, item.example, item.example.replace(word, other))
        whole.append(rating)
        alone += rate(judge, voice.read_aloud(f"{word}.", _SLOWNESS)[0], word)
        noticed += isinstance(swapped, Unrated) or any(w.word == other and w.score < CLEAR_WORD for w in swapped.words)
        if show:
            print(f"  {shown(rating)}\n    {shown(swapped)}\n    {shown(alone[-1])}", flush=True)
    found = scores(whole)
    print(f"Own voice: {len(found)}/{count} scored, mean {fmean(found):.1f}, lowest {min(found)}")
    print(f"  a word alone is clear in {sum(score >= CLEAR_WORD for score in scores(alone))}/{count}")
    print(f"  a wrong word is named or turned away in {noticed}/{count}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", action="store_true", help="print every score")
    parser.add_argument("--sentences", type=int, default=30, help="for the bot's own voice")
    options, settings = parser.parse_args(), load_settings()
    rows = (options.folder / "transcripts.tsv").read_text(encoding="utf-8").splitlines()
    clips = [((options.folder / name).read_bytes(), said) for name, said in (row.split("\t") for row in rows if row)]
    judge = judge_supply(settings).load()
    rate(judge, *clips[0])  # the first call sets things up
    measure_clips(judge, clips, options.show)
    measure_noises(judge, [said for _, said in clips])
    measure_own_voice(judge, PiperReader(model_cache(settings)), options.sentences, options.show)


if __name__ == "__main__":
    main()
