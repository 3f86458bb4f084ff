"""`peilian pronounce`: how clearly each recording of a list says its sentence. Stores nothing."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from bot.folders import writable_folder
from bot.media import judge_supply
from bot.settings import Settings
from coach.clarity.rating import Clarity, Unrated, said_words
from coach.media.scoring import Judge, samples_of
from coach.text.decoding import decode_text
from domain.errors import SetupError

_LARGEST_SOUND = 50_000_000  # bytes; a minute of any usual format is less
_MOST_LETTERS = 1500
_BAD_LINE, _UNREADABLE = "bad line", "unreadable"
_WHY = {
    Unrated.NO_SPEECH: "没有说话声",
    Unrated.OTHER_WORDS: "说的不是这一句",
    Unrated.TOO_LONG: "录音超过 60 秒",
    Unrated.BROKEN: "不是能打开的声音文件",
    _BAD_LINE: "应是声音文件、一个制表符（Tab）和一句英文",
    _UNREADABLE: "读不了这个文件，请检查路径和权限",
}


def pronounce(settings: Settings, listing: Path, *, as_json: bool) -> None:
    rows = [line.partition("\t")[::2] for line in _read(listing).splitlines() if line.strip()]
    supply = judge_supply(settings.model_copy(update={"small_host": False}))
    if supply.obstacle:
        raise SetupError("发音评分要用 Python 3.11–3.14，并装上语音功能：pip install '.[voice]'")
    if supply.megabytes_to_fetch():
        writable_folder(settings.cache_dir, "CACHE_DIR")
    judge, problems = supply.load(), []
    for file, sentence in rows:
        rating = _rate(judge, listing.parent, file.strip(), sentence)
        print((_json_line if as_json else _line)(file.strip(), rating), flush=True)
        if isinstance(rating, str) and rating not in (Unrated.NO_SPEECH, Unrated.OTHER_WORDS):
            problems.append(f"{file}：{_WHY[rating]}。")
    if problems:
        raise SetupError("\n".join(problems))


def _read(listing: Path) -> str:
    try:
        return decode_text(sys.stdin.buffer.read() if str(listing) == "-" else listing.read_bytes())
    except OSError as error:
        raise SetupError(f"读不了 {listing}（{error.strerror}）：请检查文件路径和权限。") from error


def _rate(judge: Judge, folder: Path, file: str, sentence: str) -> Clarity | str:
    """A relative name is looked for beside the list, then in the working folder."""
    if len(sentence) > _MOST_LETTERS or not said_words(sentence):
        return _BAD_LINE
    try:
        path = folder / file if (folder / file).exists() else Path(file)
        samples = samples_of(path.read_bytes() if path.stat().st_size <= _LARGEST_SOUND else None)
    except (OSError, ValueError):
        return _UNREADABLE
    return samples if isinstance(samples, Unrated) else judge.rate(samples, [sentence])[0]


def _json_line(file: str, rating: Clarity | str) -> str:
    fields = asdict(rating) if isinstance(rating, Clarity) else {"score": None, "words": [], "why": rating}
    return json.dumps({"file": file, **fields}, ensure_ascii=False, separators=(",", ":"))


def _line(file: str, rating: Clarity | str) -> str:
    if isinstance(rating, Clarity):
        return f"{file}\t{rating.score}\t{' '.join(f'{word.word}:{word.score}' for word in rating.words)}"
    return f"{file}\t-\t{_WHY[rating]}"
