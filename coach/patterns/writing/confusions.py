"""Finds a real word typed for one that looks or sounds like it, where the neighbours settle which was meant."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, replace
from coach.patterns.rule import rule
from coach.text import data_files
from domain.findings import Severity

_SHORTHAND = {
    "START": "§",
    "END": "§",
    "BE": r"(?:am|is|are|was|were|be|been|'m|'re|'s)",
    "SUBJECT": r"(?:i|we|you|they)",
    "MODAL": r"(?:will|'ll|would|can|could|should|must|might|may|n't|not|never)",
    "OWNER": r"(?:my|your|his|her|our|their)",
    "OBJECT": r"(?:me|you|him|her|us|them|it)",
    "THINK": r"(?:think|hope|know|guess|sure|glad|if|because|but|when)",
    "MORE": r"(?:better|worse|more|less|(?:bigg|small|old|young|tall|fast|cheap|easi|hard|high|low|long|hott|cold)er)",
}
_WINDOW = 4


@dataclass(frozen=True)
class _Confusion:
    meant: str
    gloss: str
    before: re.Pattern[str]
    after: re.Pattern[str]


def _table(section: str) -> dict[str, list[_Confusion]]:
    text = "\n".join(data_files.lines(__package__, "confusions.txt"))
    rows = text.split(f"== {section}")[1].split("== ")[0]
    table: dict[str, list[_Confusion]] = {}
    for typed, meant, gloss, context in re.findall(r"(?<!\S)(\S+) > ([^(>\n]+) \(([^>\n]+?)\): (.+)", rows):
        expanded = re.sub("[A-Z]{2,}", lambda name: _SHORTHAND[name[0]], context)
        before, after = (side.strip() for side in expanded.split("_"))
        patterns = (
            re.compile(rf"(?:^| )(?:{before})$" if before else ""),
            re.compile(rf"(?:{after})(?: |$)" if after else ""),
        )
        table.setdefault(typed, []).append(_Confusion(meant, gloss, *patterns))
    return table


_WORDS, _APOSTROPHES, _CONTRACTED, _FORMS = map(_table, ("words", "apostrophes", "contractions", "forms"))
_SPACING = _table("spacing")


def _edits(doc: Doc, table: dict[str, list[_Confusion]], length: int = 1) -> Iterator[Edit]:
    for word in doc:
        found = next((row for row in table.get(word.lower_, ()) if _fits(row, word)), None)
        if found and (word.is_lower or word.is_sent_start):
            typed = doc[word.i : word.i + length]
            yield replace(typed, found.meant, f"这里应是 {found.meant}（{found.gloss}），不是 {typed.text.lower()}")


def _fits(confusion: _Confusion, word: Token) -> bool:
    doc, first = word.doc, max(word.i - _WINDOW, 0)
    before = " ".join(["§"] * (first == 0) + [_shape(token) for token in doc[first : word.i]])
    after = " ".join([*(_shape(token) for token in doc[word.i + 1 : word.i + 2 + _WINDOW]), "§"])
    return bool(confusion.before.search(before) and confusion.after.match(after))


def _shape(token: Token) -> str:
    """The word, or § for what ends a clause: punctuation, a line break, an emoji."""
    return token.lower_ if re.search(r"[\w'\"/-]", token.text) else "§"


@rule(
    "confused-words",
    confidence=0.94,
    wrong={
        "Their is a cat outside.": "There is a cat outside.",
        "I think your right about him.": "I think you're right about him.",
        "She is taller then me.": "She is taller than me.",
        "I want to loose weight.": "I want to lose weight.",
        "The library is very quite.": "The library is very quiet.",
        "I come form China.": "I come from China.",
        "I have a dog, it name is Doudou.": "I have a dog, its name is Doudou.",
        "I agree with you opinion.": "I agree with your opinion.",
        "I like to bake deserts.": "I like to bake desserts.",
        "Who's bag is this?": "Whose bag is this?",
        "I stayed in even thought it was sunny.": "I stayed in even though it was sunny.",
        "It was a god movie.": "It was a good movie.",
        "Nice to meet you to.": "Nice to meet you too.",
        "I eat to much sugar.": "I eat too much sugar.",
        "I now what you mean.": "I know what you mean.",
        "Let me know of you need help.": "Let me know if you need help.",
        "They don't except credit cards.": "They don't accept credit cards.",
        "He fell sleep in class.": "He fell asleep in class.",
        "This two words look alike.": "These two words look alike.",
    },
    right=[
        "Raise your right hand.",
        "Life was better then.",
        "If it is cheaper then we can go.",
        "The people there own a lot of land.",
        "They form a circle.",
        "The screw is loose.",
        "It is the one I listen to.",
        "I never even thought it was possible.",
        "Nobody even thought it was odd.",
        "Who did she give the book to?",
        "Is that the place I took you to?",
        "I would love you to.",
        "Let me know of any changes.",
        "I like them all except this one.",
    ],
)
def confused_words(doc: Doc) -> Iterator[Edit]:
    yield from _edits(doc, _WORDS)
    yield from _edits(doc, _CONTRACTED, length=2)


# Fluent speakers type it so in chat, as they drop apostrophes.
@rule(
    "confused-words",
    Severity.MINOR,
    wrong={"I run everyday.": "I run every day."},
    right=["It is an everyday word."],
)
def run_together(doc: Doc) -> Iterator[Edit]:
    yield from _edits(doc, _SPACING)


@rule(
    "missing-apostrophe",
    Severity.MINOR,
    wrong={
        "I think its a good idea.": "I think it's a good idea.",
        "Lets go home.": "Let's go home.",
        "I heard its really good.": "I heard it's really good.",
    },
    right=["The dog wagged its tail.", "She lets me drive.", "It was at its very beginning."],
)
def word_without_apostrophe(doc: Doc) -> Iterator[Edit]:
    yield from _edits(doc, _APOSTROPHES)


@rule(
    "word-class",
    wrong={
        "He works hardly and never complains.": "He works hard and never complains.",
        "I sometime go swimming.": "I sometimes go swimming.",
        "I feel stressful when I work late.": "I feel stressed when I work late.",
        "My live is very simple.": "My life is very simple.",
        "The shop is close on Mondays.": "The shop is closed on Mondays.",
        "It was too spicy that I cried.": "It was so spicy that I cried.",
        "I can easy find it.": "I can easily find it.",
        "I love films, specially dramas.": "I love films, especially dramas.",
        "Thanks for your remind.": "Thanks for your reminder.",
        "I like it very.": "I like it very much.",
        "Thanks for your kindly help.": "Thanks for your kind help.",
    },
    right=[
        "He hardly works.",
        "Let's meet sometime.",
        "She is worthy of respect.",
        "The economic outlook is good.",
        "The shop is close on foot.",
        "It's too bad that we missed it.",
        "It is a chair, specially designed for him.",
        "It is very, very good.",
    ],
)
def confused_forms(doc: Doc) -> Iterator[Edit]:
    yield from _edits(doc, _FORMS)
