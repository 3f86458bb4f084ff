from coach.conversation.repliers import Repliers
from coach.correction.gate import Gate
from coach.correction.worker import CheckWorker
from coach.lexicon.lexicon import Lexicon


class Groups:
    def __init__(self, lexicon: Lexicon, gate: Gate, worker: CheckWorker, repliers: Repliers) -> None:
        pass
