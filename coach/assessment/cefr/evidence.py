"""Select the samples that count towards a CEFR estimate: no repeats, and only text written as sentences."""

from collections import Counter
from collections.abc import Sequence

from coach.assessment.cefr.sample import NAME, NON_WORD, Sample

_MOST_REUSED = 0.7  # of a sample's runs of three words
_USES_OF_A_FRAME = 3
_EASY_RANK = 2
_LONGEST_HARD_RUN = 7  # harder words with no grammar word between them
_MOST_CONTENT = 0.8
_RARE_RANK, _MOST_RARE, _FEWEST_RARE_IN_A_LIST = 5, 0.3, 5


def fresh_prose(samples: Sequence[Sample]) -> list[Sample]:
    """Keep the samples that count: drop repeats, near-repeats, overused sentence frames, word lists and non-English."""
    digests: set[str] = set()
    runs: set[tuple[str, ...]] = set()
    frames: Counter[tuple[str, ...]] = Counter()
    kept = []
    for sample in filter(_is_prose, samples):
        own_runs = set(zip(sample.words, sample.words[1:], sample.words[2:], strict=False))
        frame = _frame(sample)
        frames[frame] += 1
        is_repeat = sample.digest in digests or len(own_runs & runs) > _MOST_REUSED * len(own_runs)
        if not is_repeat and frames[frame] <= _USES_OF_A_FRAME:
            kept.append(sample)
        digests.add(sample.digest)
        runs |= own_runs
    return kept


def _is_prose(sample: Sample) -> bool:
    count, unread = len(sample.words), sample.words.count(NON_WORD)
    if 2 * unread >= count or unread + sample.words.count(NAME) == count:
        return False
    rare = sum(level >= _RARE_RANK for level in sample.levels)
    if rare >= _FEWEST_RARE_IN_A_LIST and rare > _MOST_RARE * count:
        return False
    frame = _frame(sample)
    hard = [level > _EASY_RANK for level in sample.levels]
    run = longest_run = 0
    for grammar_word, is_hard in zip(frame, hard, strict=True):
        run = 0 if grammar_word else run + is_hard
        longest_run = max(longest_run, run)
    has_grammar = frame.count("") < _MOST_CONTENT * count
    return longest_run <= _LONGEST_HARD_RUN and (has_grammar or 2 * sum(hard) < count)


def _frame(sample: Sample) -> tuple[str, ...]:
    """The grammar words in their places: "I like apples" and "I like pomegranates" have the same frame."""
    pairs = zip(sample.words, sample.levels, strict=True)
    return tuple("" if level or word in (NAME, NON_WORD) else word for word, level in pairs)
