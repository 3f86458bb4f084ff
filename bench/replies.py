"""Level, stock lines and speed of the local replies: python -m bench.replies TRANSCRIPT [--ecdict ecdict.csv]"""

import argparse
import csv
import os
import re
import statistics
import time
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import platformdirs
from cefrpy import CEFRAnalyzer

from coach.checker.assembly import rule_checker
from coach.conversation import script
from coach.conversation.local_reply import LocalReplier
from coach.conversation.proofreading import proofreader
from coach.conversation.reply import Reply
from coach.conversation.topics import TOPICS
from coach.engines.cache import DEFAULT_HUB_URL, ModelCache
from coach.engines.chat_model import DEFAULT_CHAT_MODEL, chat_model_path
from coach.engines.local_model import LocalModel
from coach.engines.parser import load_parser
from coach.lexicon.bank import load_bank
from coach.lexicon.word_levels import WordLevels, lemmas_in
from domain.conversation import Exchange, ReplyRequest
from domain.levels import Band, Cefr

# China's exam lists are not graded by CEFR: this is a rough match.
EXAM_LEVELS = {"zk": Cefr.A2, "gk": Cefr.B1, "cet4": Cefr.B1, "cet6": Cefr.B2, "ky": Cefr.B2}
EXAM_LEVELS |= {"ielts": Cefr.C1, "toefl": Cefr.C1}


@dataclass(frozen=True)
class Turn:
    request: ReplyRequest
    reply: Reply
    seconds: float
    tokens_read: int
    tokens_written: int


def converse(model: LocalModel, replier: LocalReplier, conversation: dict[str, Any]) -> Iterator[Turn]:
    band, topic = Band(conversation["band"]), conversation.get("topic")
    history: tuple[Exchange, ...] = (Exchange("", TOPICS[topic].opener(band)),) if topic else ()
    known: frozenset[str] = frozenset()
    for message in conversation["messages"]:
        known |= lemmas_in(message)
        request = ReplyRequest(message, band, history, topic, known)
        read, written, start = model.usage.read, model.usage.written, time.perf_counter()
        reply = replier.reply(request)
        yield Turn(request, reply, time.perf_counter() - start, model.usage.read - read, model.usage.written - written)
        history = (*history, Exchange(message, reply.text))


def bare_seconds(model: LocalModel, turn: Turn) -> float:
    """One unsteered call that reads the same prompt and writes as many tokens as the reply has.

    The reply is then put in the prompt cache off the clock, as if the model had written it.
    """
    request = turn.request
    prompt = model.chat_prompt(*script.conversation(request.history, request.message, TOPICS.get(request.topic or "")))
    tokens = model.count_tokens(turn.reply.text)
    start = time.perf_counter()
    model.continue_text(prompt, max_tokens=tokens, grammar="root ::= [^\\x00]{1000,}")  # it may not end early
    seconds = time.perf_counter() - start
    model.continue_text(prompt + turn.reply.text[:-1], max_tokens=1)
    return seconds


def above_by(rank_of: Callable[[str], float | None], turn: Turn) -> set[str]:
    """The words that another list puts above the band or lacks, less names and the learner's own words."""
    text = re.sub(r"\b(?:can't|won't)\b|n't\b|'\w+", "", turn.reply.text.replace("’", "'"))
    text = re.sub(r"(?<![.!?]) [A-Z]\w+", "", text)
    hard = set()
    for word in re.findall(r"[a-z]{2,}", text.lower()):
        forms = lemmas_in(word) | {word}
        rank = min(filter(None, map(rank_of, forms)), default=Cefr.C2.rank)
        if round(rank) > turn.request.band.ceiling.rank and forms.isdisjoint(turn.request.known_words):
            hard.add(word)
    return hard


def plain_cefrpy() -> Callable[[str], float | None]:
    analyzer = CEFRAnalyzer()
    return lambda word: min(analyzer.get_pos_level_dict_for_word(word, True, True).values(), default=None)


def exam_lists(ecdict: Path) -> Callable[[str], float | None]:
    with ecdict.open(encoding="utf-8", newline="") as file:
        tags = {row["word"].lower(): row["tag"].split() for row in csv.DictReader(file) if row["tag"]}
    return lambda word: min((EXAM_LEVELS[tag].rank for tag in tags.get(word, ()) if tag in EXAM_LEVELS), default=None)


def report(turns: list[Turn], bare: list[float], levels: WordLevels, ecdict: Path | None) -> None:
    def share(name: str, outcomes: list[bool]) -> None:
        print(f"{name}: {sum(outcomes)} of {len(outcomes)}")

    ours = [levels.hard_words(t.reply.text, t.request.band.ceiling, t.request.known_words) for t in turns]
    share("within the band, by our measure", [len(hard) <= 1 for hard in ours])
    others = {"plain cefrpy": plain_cefrpy()} | ({"ECDICT's exam tags": exam_lists(ecdict)} if ecdict else {})
    for name, rank_of in others.items():
        share(f"within the band, by {name}", [len(above_by(rank_of, turn)) <= 1 for turn in turns])
    share("canned, wholly or in part", [turn.reply.canned for turn in turns])
    waits = [turn.seconds for turn in turns]
    print(f"wait: median {statistics.median(waits):.2f} s, p95 {statistics.quantiles(waits, n=20)[-1]:.2f} s")
    if bare:
        multiple = statistics.median(wait / least for wait, least in zip(waits, bare, strict=True))
        print(f"bare model: median {statistics.median(bare):.2f} s; median multiple {multiple:.2f}")
    read, written = [turn.tokens_read for turn in turns], [turn.tokens_written for turn in turns]
    print(f"tokens a reply: median {statistics.median(read)} read, {statistics.median(written)} written")


def transcript(turns: list[Turn]) -> Iterator[str]:
    for number, turn in enumerate(turns, 1):
        if not any(exchange.said for exchange in turn.request.history):
            yield f"\n## {turn.request.band} {turn.request.topic or 'free chat'}"
            yield from (f"    {exchange.reply}" for exchange in turn.request.history)
        yield f"{number:3} {turn.request.message}"
        yield f"    {turn.reply.text}  [{turn.seconds:.1f} s{', canned' if turn.reply.canned else ''}]"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("transcript", type=Path, help="the file to write the conversations to")
    parser.add_argument("--model", default=DEFAULT_CHAT_MODEL)
    parser.add_argument("--ecdict", type=Path, help="ecdict.csv, whose exam tags are one more word list to judge by")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-bare", action="store_true", help="do not time the bare model, which halves the run")
    arguments = parser.parse_args()

    root = os.environ.get("PEILIAN_CACHE_DIR") or platformdirs.user_cache_dir("peilian")
    cache = ModelCache(Path(root), os.environ.get("HF_ENDPOINT", DEFAULT_HUB_URL))
    path = chat_model_path(cache, arguments.model)
    conversations = tomllib.loads(Path(__file__).with_name("reply_conversations.toml").read_text("utf-8"))
    levels, model = WordLevels(load_bank().levels()), LocalModel(path)
    replier = LocalReplier(model, levels, Random(arguments.seed), proofreader(rule_checker(load_parser(cache))))
    replier.warm_up()
    turns = [turn for conversation in conversations["conversation"] for turn in converse(model, replier, conversation)]
    model.close()
    arguments.transcript.write_text("\n".join(transcript(turns)).lstrip() + "\n", encoding="utf-8")

    bare = []
    if not arguments.no_bare:
        model = LocalModel(path)  # with a prompt cache that has not seen these conversations
        LocalReplier(model, levels).warm_up()
        bare = [bare_seconds(model, turn) for turn in turns]
    report(turns, bare, levels, arguments.ecdict)


if __name__ == "__main__":
    main()
