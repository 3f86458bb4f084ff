"""The first stage: choose the tags and write every pool of examples."""

import multiprocessing
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

from spacy.language import Language

from coach.engines.encoder import Pieces
from coach.patterns.naming.tags import KEEP, OTHER
from coach.patterns.naming.words import split_words
from coach.text.plain import plain
from training import corpus, learners
from training.errors.observed import ObservedErrors
from training.examples import Example, as_written, spoilt
from training.labels import Labelled, label
from training.learners import Part, Row
from training.pools import Pool, encode
from training.recipe import POOLS, WITH_CONTEXT
from training.run import Run
from training.tag_set import choose_tags

_CHUNK = 500
# How many times a correction counts towards the tags and the odds of errors.
_WEIGHTS = {
    "interviews": 2,
    "chat": 3,
    "corrected-interviews": 2,
    "corrected-essays": 1,
    "mandarin": 3,
    "marked": 2,
}

_job: Callable[[int], Any]  # forked workers inherit it, with the parser and the tables that it holds


def prepare(run: Run, data: Path, nlp: Language, pieces: Pieces) -> None:
    label(nlp, [{"text": "He go.", "refs": ["He goes."]}])  # loads the word tables once, not in every worker
    real = {name: _labelled(run, nlp, name, rows) for name, rows in _real_rows(data).items()}
    weighted = [sentence for name, weight in _WEIGHTS.items() for sentence in real[name] * weight]
    tags = choose_tags(Counter(tag for sentence in weighted for tag in sentence.tags))
    observed = ObservedErrors(
        Counter(swap for sentence in weighted for swap in sentence.swaps),
        [tuple(word.lower for word in split_words(plain(sentence.corrected))) for sentence in weighted],
    )

    def write(name: str, make: Callable[..., Iterable[Example]], texts: Callable[[], list]) -> None:
        def work(chunk: list, rng: Random) -> Pool:
            return encode(make(chunk, POOLS[name][1], WITH_CONTEXT, rng=rng), pieces, tags)

        if not run.pool(name).exists():
            chosen = texts() if name in real else _some(run, name, texts())
            run.write(run.pool(name), Pool.joined(_in_parallel(run, name, work, chosen)).save)

    with_errors = partial(spoilt, nlp, observed=observed)
    for name, sentences in real.items():
        write(name, as_written, sentences.copy)
    write("everyday", with_errors, lambda: corpus.tatoeba(data, Random(run.seed)))
    write("small-talk", with_errors, lambda: corpus.dialogue_turns(data / "clean" / "small-talk.jsonl.xz"))
    write("crowd", with_errors, lambda: corpus.dialogue_turns(data / "clean" / "crowd-dialogues.jsonl.xz"))
    for name, scored in learners.scored_sets(data, Part.THRESHOLDS).items():
        run.write(run.pool(f"check-{name}"), encode(map(_judged, scored), pieces, tags).save)
    run.write(run.tags_file, lambda path: path.write_text("\n".join(tags), "utf-8"))


def _real_rows(data: Path) -> dict[str, list[Row]]:
    corrected_essays = learners.corrected_essays(data)
    corrected = {row["text"] for row in corrected_essays}
    essays = filter(learners.is_short_and_faulty, learners.essays(data))  # they teach the most for each token
    return {
        "interviews": learners.interviews(data, Part.TRAINING),
        "chat": learners.chat(data, Part.TRAINING),
        "essays": [row for row in essays if row["text"] not in corrected],
        "corrected-interviews": learners.corrected_interviews(data),
        "corrected-essays": corrected_essays,
        "mandarin": learners.marked(Part.TRAINING, "mandarin"),
        "marked": learners.marked(Part.TRAINING, "text", "answers"),
    }


def _labelled(run: Run, nlp: Language, name: str, rows: list[Row]) -> list[Labelled]:
    return [*chain(*_in_parallel(run, name, lambda chunk, _: label(nlp, chunk), _some(run, name, rows)))]


def _some(run: Run, name: str, items: list) -> list:
    count = POOLS[name][0] or len(items)
    return Random(f"{run.seed} {name}").sample(items, max(round(count * run.size), 1))


def _judged(row: Row) -> Example:
    """Every word is tagged as the whole message is judged, which is all that a report on a stage needs."""
    return Example([(word, OTHER if learners.is_faulty(row) else KEEP) for word in split_words(plain(row["text"]))])


def _in_parallel(run: Run, name: str, work: Callable[[list, Random], Any], items: list) -> list:
    """Each chunk has a seed of its own, so the number of cores changes nothing."""
    global _job
    _job = lambda start: work(items[start : start + _CHUNK], Random(f"{run.seed} {name} {start}"))  # noqa: E731
    if run.workers == 1:
        return list(map(_job, range(0, len(items), _CHUNK)))
    with multiprocessing.get_context("fork").Pool(run.workers) as workers:
        return workers.map(_do_job, range(0, len(items), _CHUNK), chunksize=1)


def _do_job(start: int) -> Any:
    return _job(start)
