"""Build dictation questions: the learner hears the card's sentence, and writes it down."""

import re

from coach.lexicon.locate import locate
from coach.questions.hints import sentence_hints
from coach.questions.material import Material
from coach.text.words import WORD
from domain.questions import Format, Question

_FEWEST_WORDS, _MOST_WORDS = 3, 16
_PLAIN_SENTENCE = re.compile(r"[A-Z][A-Za-z ,;'’.?!-]*[.?!]")


def is_dictable(sentence: str) -> bool:
    """Whether a sentence suits dictation: short enough to remember, with nothing that the voice must interpret."""
    return bool(_PLAIN_SENTENCE.fullmatch(sentence)) and _FEWEST_WORDS <= len(WORD.findall(sentence)) <= _MOST_WORDS


def listening(material: Material) -> Question | None:
    sentence = material.sentence
    if not (is_dictable(sentence) and locate(material.item.english, sentence)):
        return None
    hints = (material.sentence_meaning, *sentence_hints(sentence)[1:])
    size = f"🎧 {len(WORD.findall(sentence))} 个词"
    return Question(
        Format.LISTEN,
        "听语音，写下这句话",
        size,
        sentence,
        clue="不方便听？发「太难了」换题型。",
        hints=tuple(filter(None, hints)),
    )
