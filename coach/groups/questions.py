"""Items and drills as quiz polls. Each builder gives None for what a poll cannot hold."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from coach.lexicon.lexicon import Lexicon
from coach.lexicon.locate import card_key
from coach.patterns import Drill
from coach.questions import make_question
from domain.cards import Item
from domain.groups import Option, PollQuestion
from domain.questions import Format

# Telegram allows 300 for the question, and some of that goes to its number.
_LONGEST_QUESTION, _LONGEST_OPTION, _LONGEST_EXPLANATION = 280, 100, 200
_WHICH_IS_RIGHT = "哪一句是对的？"


def about_item(item: Item, neighbours: Sequence[Item], lexicon: Lexicon, rng: Random) -> PollQuestion | None:
    if item.faulty and item.example:
        options = [Option(item.example), Option(item.faulty)]
        question = _poll(item.example, _WHICH_IS_RIGHT, options, rng, item.note or _meaning(item), item.example)
    else:
        question = _about_meaning(item, neighbours, lexicon, rng)
    return question and replace(question, subject=item.english, card_key=card_key(item.english), level=item.level)


def about_pattern(pattern: str, drill: Drill, rng: Random) -> PollQuestion | None:
    if choice := drill.choice:
        text = f"选词填空：{choice.prompt}"
        wrong = [Option(words, choice.filled(words), drill.right, drill.reason) for words in choice.wrong]
        options = [Option(choice.answer), *wrong]
    else:
        text = f"「{drill.chinese}」{_WHICH_IS_RIGHT}" if drill.chinese else _WHICH_IS_RIGHT
        options = [Option(drill.right), Option(drill.faulty, drill.faulty, drill.right, drill.reason)]
    question = _poll(drill.right, text, options, rng, f"{drill.reason}。", f"{drill.right}（{drill.reason}）")
    return question and replace(question, pattern=pattern)


def _about_meaning(item: Item, neighbours: Sequence[Item], lexicon: Lexicon, rng: Random) -> PollQuestion | None:
    """Wrong options are of the item's part of speech, so a word that no dictionary has is tried as a noun."""
    for asked in (item, replace(item, part_of_speech="phr" if " " in item.english else "n")):
        made = make_question(
            asked, 0, earlier=(), streak=0, neighbours=neighbours, lexicon=lexicon, rng=rng, allowed=[Format.CHOICE]
        )
        if made.format is Format.CHOICE:
            options = [Option(text) for text in sorted(made.options, key=lambda text: text != made.solution)]
            explanation = _within(_LONGEST_EXPLANATION, _meaning(item), item.example, item.note or item.example_chinese)
            return _poll(item.english, f"{made.task}：{made.prompt}", options, rng, explanation, _meaning(item))
    return None


def _poll(
    subject: str, text: str, options: Sequence[Option], rng: Random, explanation: str, recap: str
) -> PollQuestion | None:
    """The right option comes first."""
    texts = {option.text for option in options}
    if len(text) > _LONGEST_QUESTION or len(texts) < len(options):
        return None
    if not all(0 < len(option.strip()) <= _LONGEST_OPTION for option in texts):
        return None
    shuffled = tuple(rng.sample(options, len(options)))
    explanation = "\n".join(explanation.splitlines()[:3])[:_LONGEST_EXPLANATION]
    return PollQuestion(subject, text, shuffled, shuffled.index(options[0]), explanation, recap)


def _meaning(item: Item) -> str:
    return f"{item.english}：{item.chinese}"


def _within(length: int, first: str, *others: str) -> str:
    """The first line, and as many whole others as fit."""
    text = first
    for line in (" ".join(other.split()) for other in others):
        if line and len(text) + 1 + len(line) <= length:
            text += f"\n{line}"
    return text
