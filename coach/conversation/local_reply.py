"""A reply from the local model: one generation, held to the band and shown a sentence at a time."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing
from dataclasses import replace
from random import Random

from coach.conversation import instructions, intents, role_play
from coach.conversation.no_questions import beside_no_questions
from coach.conversation.proofreading import Proofread
from coach.conversation.recall import is_invented
from coach.conversation.reply_faults import Vocabulary
from coach.conversation.reply_writer import ReplyWriter, Shape
from coach.conversation.stock_lines import NO_MORE_QUESTIONS, NOT_TOLD, last_resort
from coach.conversation.window import Window, Windows, one_line
from coach.engines.prompts import Job, Prompt, TextModel
from coach.lexicon.locate import locate
from coach.lexicon.word_levels import WordLevels
from domain.conversation import Exchange, ReplyRequest
from domain.levels import Band

Show = Callable[[str], Awaitable[None]]  # is given the reply so far, while more is to come

_ENOUGH_WORDS = {Band.A1_A2: 14, Band.A2_B1: 16, Band.B1_B2: 18, Band.B2_C1: 20}
_ENOUGH_BEFORE_A_WRITTEN_LINE = 4
_ENOUGH_FOR_A_TALE = 30
_COMMENT_WORDS = 4
_RECALLED, _RECALLED_BLINDLY = 2, 4


class LocalReplier:
    def __init__(
        self, model: TextModel, levels: WordLevels, proofread: Proofread, random: Random | None = None
    ) -> None:
        self._model = model
        self._levels = levels
        self._proofread = proofread
        self._random = random or Random()
        self._windows = Windows()

    def prepare(self, request: ReplyRequest) -> None:
        """Have the model read all that comes before the learner's next message, while they are typing it."""
        self._model.read_ahead(Job.CHAT, request.chat, _prompt(request, self._windows.of(request), ""))

    async def reply(self, request: ReplyRequest, show: Show) -> str:
        vocabulary = Vocabulary(self._levels, request)
        shape = _shape(request, vocabulary)
        # The model mixes up who is to stop asking, so code answers that request and the model reads the rest.
        rest = None if request.simplify or role_play.is_on(request) else beside_no_questions(request.message)
        if rest == "":
            return NO_MORE_QUESTIONS
        sentences = [NO_MORE_QUESTIONS] if rest else []
        async with self._model.writer(Job.CHAT, request.chat) as writer:
            window = self._windows.of(request)
            prompt = _prompt(request, window, _last_turn(replace(request, message=rest or request.message), window))
            writing = ReplyWriter(writer, prompt, shape, request.band, vocabulary, self._random.getrandbits(31))
            async with aclosing(writing.sentences()) as written:
                async for sentence in written:
                    if not (sentences or role_play.is_on(request)) and is_invented(sentence, request):
                        sentences = [NOT_TOLD]
                        break
                    sentences.append(await self._proofread(sentence))
                    if not writing.is_finished:
                        await show(" ".join(sentences))
        text = " ".join([*sentences, _ending(request, shape, " ".join(sentences))]).strip()
        text = text or last_resort(request.message)
        if not request.simplify:
            self.prepare(replace(request, history=(*request.history, Exchange(request.message, text))))
        return text


def _shape(request: ReplyRequest, vocabulary: Vocabulary) -> Shape:
    enough = _ENOUGH_WORDS[request.band]
    if request.simplify:
        last = request.history[-1].reply
        return Shape(max(enough, len(last.split())), is_tale="? " in last)
    invited = next(
        (one.question for one in request.invitations if one.question and vocabulary.allows(one.question)), ""
    )
    if ending := request.next_line or invited:
        return Shape(_ENOUGH_BEFORE_A_WRITTEN_LINE, may_ask=False, ending=ending)
    if intents.asks_for_a_tale(request.message, request.sitting):
        return Shape(_ENOUGH_FOR_A_TALE, is_tale=True)
    if intents.asks_to_be_asked(request.message):
        return Shape(2 * enough)
    if not (role_play.is_on(request) or intents.wants_questions(request.message, request.sitting)):
        return Shape(enough, may_ask=False)
    # Left alone, the model answers all news with advice, and seldom asks anything.
    return Shape(enough, asks_after=None if intents.asks_something(request.message) else _COMMENT_WORDS)


def _ending(request: ReplyRequest, shape: Shape, comment: str) -> str:
    """An invitation waits for another day if the model has just given its word away."""
    words = [one.word for one in request.invitations if one.question == shape.ending and one.word]
    return "" if any(locate(word, comment) for word in words) else shape.ending


def _prompt(request: ReplyRequest, window: Window, last_turn: str) -> Prompt:
    turns = (one_line(text) for one in window.exchanges for text in (one.said or "Hi!", one.reply))
    return Prompt(instructions.part(request, window.facts), (*turns, last_turn))


def _last_turn(request: ReplyRequest, window: Window) -> str:
    if request.simplify:
        return instructions.SAY_IT_AGAIN
    return " ".join([*_recalled(request.message, window), one_line(request.message) or "..."])


def _recalled(message: str, window: Window) -> list[str]:
    """Earlier messages that a question may be about, and that the model no longer reads."""
    if not intents.asks_something(message):
        return []
    overlaps = {one.said: len(intents.shared_content(one.said, message)) for one in reversed(window.before)}
    nearest = sorted((said for said, overlap in overlaps.items() if overlap), key=lambda said: -overlaps[said])
    recalled = nearest[:_RECALLED]
    is_in_sight = any(intents.shared_content(one.said, message) for one in window.exchanges)
    if not (recalled or is_in_sight) and intents.asks_to_recall(message):  # "my job", for "I am a nurse"
        recalled = [said for said in overlaps if said and not intents.asks_something(said)][:_RECALLED_BLINDLY]
    return [f'(I said earlier: "{one_line(said)}")' for said in recalled]
