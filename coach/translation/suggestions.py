"""怎么回: two things that the learner could say next, within their band."""

import re

from coach.conversation.proofreading import Proofread
from coach.engines.completions import Completion, Completions
from coach.engines.prompts import Job, Prompt, Sampling
from coach.lexicon.word_levels import WordLevels, lemmas_in
from coach.text.language import CHINESE, english_words
from coach.text.words import letter_runs
from coach.translation.prompts import NO_CHINESE
from coach.turn import Turn
from domain.levels import Band

_WANTED, _ATTEMPTS = 2, 2
_MOST_WORDS = 25
_SYSTEM = (
    "You help a learner of English answer a message. "
    "Write two different short answers that the learner could send, one a line."
)
_EXAMPLE = (
    "Message: Oh no! Were you late?",
    "1. Yes, I was ten minutes late.\n2. No, I took a taxi and got there on time.",
)
_STYLE = {
    Band.A1_A2: "Very easy words.",
    Band.A2_B1: "Easy words.",
    Band.B1_B2: "Give a reason.",
    Band.B2_C1: "Natural, with a reason.",
}
_NUMBERED = re.compile(r"^ *[12][.)] *(.+)", re.MULTILINE)


class Suggester:
    def __init__(self, completions: Completions, levels: WordLevels, proofread: Proofread) -> None:
        self._completions = completions
        self._levels = levels
        self._proofread = proofread

    async def answers_to(self, turn: Turn, reply: str, band: Band) -> list[str]:
        """Two, or fewer if no model wrote fit ones. Each has been through the checker."""
        found: dict[tuple[str, ...], str] = {}
        for attempt in range(_ATTEMPTS):
            written = await self._completions.ask(turn, _completion(reply, band, attempt), _read)
            for answer in [await self._proofread(answer) for answer in written or ()]:
                if len(self._levels.hard_words(answer, band.ceiling, lemmas_in(reply))) <= 1:
                    found.setdefault(tuple(letter_runs(answer)), answer)
            if written is None or len(found) >= _WANTED:
                break
        return list(found.values())[:_WANTED]


def _completion(reply: str, band: Band, attempt: int) -> Completion:
    style = _STYLE[Band.A1_A2 if attempt else band]
    prompt = Prompt(_SYSTEM, (*_EXAMPLE, f"Message: {' '.join(reply.split())}\n({style})"), answer_start="1.")
    sampling = Sampling(80, stop=("\n3", "\n\n"), grammar=NO_CHINESE, temperature=0.7 * attempt, seed=attempt)
    return Completion(Job.TRANSLATE, prompt, sampling, limit_s=60)


def _read(text: str) -> list[str]:
    answers = [answer.strip(' "') for answer in _NUMBERED.findall(text)]
    if fit := [answer for answer in answers if _can_be_sent(answer)]:
        return fit
    raise ValueError("no answers")


def _can_be_sent(answer: str) -> bool:
    """Not one that was cut off, or that has a blank such as [your name]."""
    is_whole = answer.endswith((".", "?", "!")) and not re.search(r"[\[<_]|://|\.\.\.", answer)
    return is_whole and not CHINESE.search(answer) and 0 < len(english_words(answer)) <= _MOST_WORDS
