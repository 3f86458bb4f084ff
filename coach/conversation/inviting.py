"""Choosing a question that quietly invites a due word or an active pattern."""

from datetime import timedelta
from random import Random

from coach.conversation.relevance import asks_something, brings_bad_news, shared_content
from coach.conversation.stock_lines import says_goodbye
from coach.conversation.topics import TOPICS
from coach.lexicon.invitations import word_invitation
from coach.lexicon.locate import locate
from coach.patterns import pattern_invitations
from coach.scheduling.study_day import study_day
from coach.turn import Turn
from domain.cards import CardType, Item
from domain.conversation import Invitation, ReplyRequest
from domain.learner import Learner
from store import due_cards, exchanges, mistakes
from store.database import Tx

_EVERY_NTH_REPLY = 3  # more often, and the chat would never follow the learner
_CARDS_CONSIDERED, _PATTERNS_CONSIDERED = 20, 5
_ASKED_LATELY, _NOT_AGAIN_FOR = 100, timedelta(days=7)
_OFFERED = 4


def is_time_to_invite(request: ReplyRequest) -> bool:
    topic, message = TOPICS.get(request.topic or ""), request.message
    is_busy = (
        (topic and topic.role_play) or asks_something(message) or brings_bad_news(message) or says_goodbye(message)
    )
    return not is_busy and len(request.history) % _EVERY_NTH_REPLY == _EVERY_NTH_REPLY - 1


async def invitations_for(tx: Tx, turn: Turn, learner: Learner, message: str) -> tuple[Invitation, ...]:
    """Those nearest to what the learner has just said come first."""
    today = study_day(turn.now, learner.timezone)
    due = await due_cards.first(tx, learner.id, today, _CARDS_CONSIDERED)
    found = [_for_word(card.item) for card in due if card.item.type is not CardType.SENTENCE]
    active = await mistakes.active(tx, learner.id, _PATTERNS_CONSIDERED)
    found += [Invitation(question) for mistake in active for question in pattern_invitations(mistake.pattern)]
    asked = " ".join(await exchanges.recent_replies(tx, learner.id, _ASKED_LATELY, turn.now - _NOT_AGAIN_FOR))
    fresh = [one for one in found if not (one.question and one.question[1:] in asked)]
    Random(turn.key).shuffle(fresh)
    return tuple(sorted(fresh, key=lambda one: -len(shared_content(one.question, message)))[:_OFFERED])


def _for_word(item: Item) -> Invitation:
    questions = (word_invitation(english) for english in (item.english, *item.synonyms))
    return Invitation(next((q for q in questions if q and not locate(item.english, q)), ""), item.english)
