"""The CEFR estimate beside lexical diversity alone, on texts that it was not fitted on.

    python -m bench.estimate DATA [--work FOLDER]

It reads the graded interviews and the exam essays of DATA/learners. FOLDER is that of `python -m training.levels`.
"""

import argparse
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import correlation, fmean, linear_regression, quantiles

from coach.assessment.cefr import Sample, estimate
from coach.text.language import english_words
from domain.levels import Cefr
from training.levels.sampling import WORK, Sampler
from training.levels.texts import Text, exam_essays, graded_interviews, read_texts

Read = Callable[[Sequence[str]], list[Sample]]


def guiraud(text: Text) -> float:
    """Different words over the root of all words."""
    words = english_words(" ".join(text.parts).lower())
    return len(set(words)) / math.sqrt(len(words))


def score(parts: Sequence[str], read: Read, *, chat: bool = False) -> float:
    result = estimate(read(parts), chat=chat)
    return result.score if result else 1.0


def report(name: str, texts: Sequence[Text], scores: Sequence[float]) -> None:
    pairs = list(zip(texts, scores, strict=True))
    misses = [abs(Cefr.of_rank(found).rank - text.level.rank) for text, found in pairs]
    levels = sorted({text.level for text in texts})
    means = (f"{level} {fmean(found for text, found in pairs if text.level is level):.1f}" for level in levels)
    print(
        f"  {name:16} r {correlation([text.score for text in texts], scores):.2f}"
        f"  within one {fmean(miss <= 1 for miss in misses):4.0%}  exact {fmean(miss == 0 for miss in misses):4.0%} ",
        *means,
    )


def compare(title: str, texts: Sequence[Text], readers: dict[str, Read], *, chat: bool = False) -> None:
    fitted, held = [text for text in texts if not text.is_held_back], [text for text in texts if text.is_held_back]
    print(f"{len(held)} {title}")
    slope, intercept = linear_regression([guiraud(text) for text in fitted], [text.score for text in fitted])
    report("diversity alone", held, [min(max(intercept + slope * guiraud(text), 1), 6) for text in held])
    for name, read in readers.items():
        report(name, held, [score(text.parts, read, chat=chat) for text in held])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, default=WORK)
    arguments = parser.parse_args()
    sampler, interviews = Sampler(arguments.work), graded_interviews(arguments.data)
    readers = {"with the encoder": sampler.with_doubt, "small host": sampler.by_rules}
    compare("graded interviews, as essays", interviews, readers)
    compare("graded interviews, as chat", interviews, readers, chat=True)
    compare("model-written essays", read_texts("essay"), readers)
    compare("model-written chats", read_texts("chat"), readers, chat=True)
    essays = exam_essays(arguments.data)
    for name, read in readers.items():
        quartiles = quantiles(score(essay, read) for essay in essays)
        print(f"{len(essays)} real exam essays, {name}: quartiles", *(f"{value:.1f}" for value in quartiles))


if __name__ == "__main__":
    main()
