"""What the local model replies, and whether it keeps to the band: python -m bench.replies CONVERSATIONS OUT.jsonl

A run that is stopped goes on from the turns that OUT.jsonl has. bench/reply_speed.py measures the wait.
"""

import argparse
import asyncio
import json
import re
import tomllib
from dataclasses import astuple
from pathlib import Path
from random import Random
from typing import Any, TextIO

from cefrpy import CEFRAnalyzer

from bot.engines import model_cache
from bot.settings import Settings
from coach.assessment.assessor import LocalAssessor
from coach.assessment.worker import CheckWorker
from coach.checker.assembly import rule_checker
from coach.conversation.local_reply import LocalReplier
from coach.conversation.proofreading import proofreader
from coach.conversation.repliers import show_nothing
from coach.conversation.role_play import next_line
from coach.conversation.topics import TOPICS
from coach.engines.chat_model import chat_model_path
from coach.engines.local_model import LocalModel
from coach.engines.parser import load_parser
from coach.lexicon.bank import load_bank
from coach.lexicon.word_levels import WordLevels, lemmas_in
from domain.conversation import Exchange, ReplyRequest
from domain.levels import Band, Cefr


async def converse(replier: LocalReplier, number: int, conversation: dict[str, Any], out: TextIO) -> None:
    band, topic = Band(conversation["band"]), TOPICS.get(conversation.get("topic", ""))
    history = ((Exchange("", topic.opener(band)),) if topic else ()) + conversation["played"]
    for message in conversation["messages"][len(conversation["played"]) :]:
        line = next_line(topic.play, band, history, message) if topic and topic.play else ""
        request = ReplyRequest(message, band, history, topic and topic.key, next_line=line, chat=str(number))
        history += (Exchange(message, await replier.reply(request, show_nothing)),)
        print(json.dumps({"conversation": number} | vars(history[-1])), file=out, flush=True)


async def play(conversations: list[dict[str, Any]], levels: WordLevels, out: TextIO) -> None:
    """Five at a time, which keeps the model's slots full."""
    settings, room = Settings(), asyncio.Semaphore(5)
    cache = model_cache(settings)
    model = LocalModel(chat_model_path(cache, settings.chat_model))
    proofread = proofreader(CheckWorker(LocalAssessor(rule_checker(load_parser(cache)), levels)))

    async def one(number: int, conversation: dict[str, Any]) -> None:
        async with room:
            await converse(LocalReplier(model, levels, proofread, Random(number)), number, conversation, out)

    await asyncio.gather(*(one(*pair) for pair in enumerate(conversations)))
    print(f"tokens: {model.usage.read} read, {model.usage.written} written")


def above_by_cefrpy(analyzer: CEFRAnalyzer, text: str, ceiling: Cefr, known: set[str]) -> set[str]:
    """The words that cefrpy alone puts above the band or lacks, less names and the learner's own words."""
    text = re.sub(r"\b(?:can't|won't)\b|n't\b|'\w+", "", text.replace("’", "'"))
    hard = set()
    for word in re.findall(r"[a-z]{2,}", re.sub(r"(?<![.!?]) [A-Z]\w+", "", text).lower()):
        forms = lemmas_in(word) | {word}
        ranks = [rank for form in forms for rank in analyzer.get_pos_level_dict_for_word(form, True, True).values()]
        if round(min(ranks, default=Cefr.C2.rank)) > ceiling.rank and forms.isdisjoint(known):
            hard.add(word)
    return hard


def report(played: list[dict[str, Any]], levels: WordLevels) -> None:
    analyzer, ours, plain, asking = CEFRAnalyzer(), [], [], []
    for conversation in played:
        ceiling, known = Band(conversation["band"]).ceiling, set()
        for said, reply in map(astuple, conversation["played"]):
            known |= lemmas_in(said)
            ours.append(len(levels.hard_words(reply, ceiling, known)) <= 1)
            plain.append(len(above_by_cefrpy(analyzer, reply, ceiling, known)) <= 1)
            asking.append(reply.endswith("?"))
    shares = {"within the band, by our measure": ours, "by plain cefrpy": plain, "ending in a question": asking}
    for name, outcomes in shares.items():
        print(f"{name}: {sum(outcomes)} of {len(outcomes)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conversations", type=Path, help="such as bench/fresh_conversations.toml")
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()

    def conversations() -> list[dict[str, Any]]:
        rows = [json.loads(line) for line in arguments.out.read_text("utf-8").splitlines()]
        listed = tomllib.loads(arguments.conversations.read_text("utf-8"))["conversation"]
        return [
            one | {"played": tuple(Exchange(row["said"], row["reply"]) for row in rows if row["conversation"] == at)}
            for at, one in enumerate(listed)
        ]

    levels = WordLevels(load_bank().levels())
    with arguments.out.open("a", encoding="utf-8") as out:
        if any(len(one["played"]) < len(one["messages"]) for one in conversations()):
            asyncio.run(play(conversations(), levels, out))
    report(conversations(), levels)


if __name__ == "__main__":
    main()
