"""Choosing a question that quietly invites a due word or an active pattern, without changing the subject."""

from datetime import timedelta
from random import Random

from wordfreq import zipf_frequency

from coach.conversation import intents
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

_REPLIES_BETWEEN = 2  # more often, and the chat would never follow the learner
_CARDS_CONSIDERED, _PATTERNS_CONSIDERED = 20, 5
_ASKED_LATELY, _NOT_AGAIN_FOR = 100, timedelta(days=7)
_OFFERED = 4
_SHORT_ANSWER_WORDS = 3
_FITS, _COMMON_ZIPF = 2, 5.2


def may_invite(request: ReplyRequest) -> bool:
    message = request.message
    wants_an_answer = intents.asks_something(message) and not intents.asks_for_any_question(message)
    wants_a_tale = intents.asks_for_a_tale(message, request.sitting)
    is_free = not (wants_an_answer or wants_a_tale or intents.brings_bad_news(message))
    return is_free and intents.wants_questions(message, request.sitting)


async def invitations_for(tx: Tx, turn: Turn, learner: Learner, request: ReplyRequest) -> tuple[Invitation, ...]:
    """Those that fit what the learner has just said, the nearest first. Once the topic has run out, any fits."""
    today = study_day(turn.now, learner.timezone)
    due = await due_cards.first(tx, learner.id, today, _CARDS_CONSIDERED)
    found = [_for_word(card.item) for card in due if card.item.type is not CardType.SENTENCE]
    active = await mistakes.active(tx, learner.id, _PATTERNS_CONSIDERED)
    found += [Invitation(question) for mistake in active for question in pattern_invitations(mistake.pattern)]
    just_asked = " ".join(exchange.reply for exchange in request.history[-_REPLIES_BETWEEN:])
    if not found or any(one.question and one.question in just_asked for one in found):
        return ()
    asked = " ".join(await exchanges.recent_replies(tx, learner.id, _ASKED_LATELY, turn.now - _NOT_AGAIN_FOR))
    fresh = [one for one in found if not (one.question and one.question in asked)]
    Random(turn.key).shuffle(fresh)
    nearness = {one: _nearness(one.question, request.message) for one in fresh}
    fitting = list(fresh) if _has_run_out(request) else [one for one in fresh if nearness[one] >= _FITS]
    if len(request.history) % (_REPLIES_BETWEEN + 1) == _REPLIES_BETWEEN:
        # A word alone is for an endpoint, which writes its own question, and only if one fits.
        fitting += [Invitation("", one.word) for one in fresh if one.word and one not in fitting]
    return tuple(sorted(fitting, key=lambda one: -nearness.get(one, 0))[:_OFFERED])


def _nearness(question: str, message: str) -> int:
    """Sharing "traffic" shows a subject in common. Sharing only "work" or "home" does not."""
    shared = intents.shared_content(question, message)
    return sum(1 if zipf_frequency(word, "en", "small") > _COMMON_ZIPF else _FITS for word in shared)


def _has_run_out(request: ReplyRequest) -> bool:
    """The learner asks for a question, or has twice had next to nothing to say."""
    last_two = [*(exchange.said for exchange in request.history[-1:] if exchange.said), request.message]
    is_terse = len(last_two) == 2 and all(len(said.split()) <= _SHORT_ANSWER_WORDS for said in last_two)
    return is_terse or intents.asks_for_any_question(request.message)


def _for_word(item: Item) -> Invitation:
    questions = (word_invitation(english) for english in (item.english, *item.synonyms))
    return Invitation(next((q for q in questions if q and not locate(item.english, q)), ""), item.english)
