"""Fit where each measure of the CEFR estimate lies at each level, on the texts that are not held back.

python -m training.levels
"""

import json
from statistics import correlation, linear_regression

from bot.engines import load_checker
from bot.settings import Settings
from coach.assessment.cefr.evidence import fresh_prose
from coach.assessment.cefr.features import measure
from coach.assessment.cefr.scale import CALIBRATION, MIDDLE, SET_LINES, WEIGHTS
from coach.assessment.cefr.writing import samples_of_messages
from coach.checker.assembly import rule_checker
from coach.checker.checker import Checker
from coach.lexicon.bank import load_bank
from coach.lexicon.word_levels import WordLevels
from training.levels.texts import read_texts


def fit(genre: str, checker: Checker, levels: WordLevels) -> dict[str, dict[str, float]]:
    texts = [text for text in read_texts(genre) if not text.is_held_back]
    offsets = [text.level.rank - MIDDLE for text in texts]
    measured = [measure(fresh_prose(samples_of_messages(text.parts, checker, levels))) for text in texts]
    lines = {}
    for name in (name for name in WEIGHTS[genre] if name not in SET_LINES):
        values = [measures[name] for measures in measured]
        slope, intercept = linear_regression(offsets, values)
        lines[name] = {"at_middle": round(intercept, 4), "per_level": round(slope, 4)}
        print(f"{genre:6}{name:12} r = {correlation(offsets, values):.2f}  {lines[name]}")
    return lines


def main() -> None:
    full, levels = load_checker(Settings()), WordLevels(load_bank().levels())
    # Each with the checker that will count its errors.
    fitted = {"essay": fit("essay", rule_checker(full.nlp), levels), "chat": fit("chat", full, levels)}
    CALIBRATION.write_text(json.dumps(fitted, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
