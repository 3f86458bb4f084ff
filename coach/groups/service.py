from coach.conversation.repliers import Repliers
from coach.groups.outbox import Outbox
from coach.groups.quiz import Quiz
from coach.groups.talk import Talk
from coach.groups.word_list import WordList
from coach.lexicon.lexicon import Lexicon
from coach.practice.gate import Gate


class Groups:
    """The parts of a study group that hold a model or some state."""

    def __init__(self, lexicon: Lexicon, gate: Gate, repliers: Repliers, timezone: str) -> None:
        self.default_timezone = timezone
        self.outbox = Outbox()
        self.talk = Talk(gate, repliers)
        self.quiz = Quiz(lexicon)
        self.word_list = WordList(lexicon)
