from dataclasses import dataclass

from coach.cards.adding import Adder
from coach.cards.looking_up import LookUp
from coach.cards.picking import WordPicker
from coach.cards.teaching import Teacher
from coach.conversation.service import Conversation
from coach.engines.completions import Completions
from coach.engines.metered import Use
from coach.essays.service import Essays
from coach.exercises.drills import Drills
from coach.exercises.mocks import Mocks
from coach.exercises.translations import Translations
from coach.groups.service import Groups
from coach.lessons.tutor import Tutor
from coach.lexicon.lexicon import Lexicon
from coach.media.service import Media
from coach.operations.access import Access
from coach.operations.admin import Admin
from coach.practice.gate import Gate
from coach.practice.quick_check import QuickCheck
from coach.reception import Reception
from coach.review.daily import Daily
from coach.review.rounds import Rounds
from coach.speaking.service import Speaking
from coach.transfer.importer import Importer
from coach.translation.suggestions import Suggester
from coach.translation.translator import Translator
from coach.turn import Clock, Turn
from store.database import Database


@dataclass(frozen=True)
class Coach:
    """Everything that a handler may call."""

    database: Database
    clock: Clock
    endpoint_uses: frozenset[Use]
    access: Access
    admin: Admin
    reception: Reception
    gate: Gate
    tutor: Tutor
    completions: Completions
    translator: Translator
    suggester: Suggester
    quick_check: QuickCheck
    conversation: Conversation
    adder: Adder
    picker: WordPicker
    look_up: LookUp
    teacher: Teacher
    rounds: Rounds
    daily: Daily
    lexicon: Lexicon
    speaking: Speaking
    media: Media
    drills: Drills
    mocks: Mocks
    translations: Translations
    essays: Essays
    groups: Groups
    importer: Importer

    def turn(self, learner_id: int, update_key: str) -> Turn:
        return Turn(self.database, learner_id, update_key, self.clock())
