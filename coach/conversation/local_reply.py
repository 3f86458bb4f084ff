"""A reply from the local model: one comment and one question, each written and judged on its own."""

import re
from random import Random

from coach.conversation import script
from coach.conversation.proofreading import Proofread
from coach.conversation.relevance import (
    UNUSABLE,
    asks_for_advice,
    asks_something,
    brings_bad_news,
    comment_penalty,
    question_penalty,
    shared_content,
)
from coach.conversation.reply import Reply
from coach.conversation.reply_faults import Vocabulary, fault_in
from coach.conversation.sentence_writer import OPEN_QUESTION_WORDS, QUESTION_WORDS, SentenceWriter, TextModel
from coach.conversation.simplify import said_more_simply
from coach.conversation.stock_lines import (
    fixed_answer,
    honest_comment,
    says_goodbye,
    stock_comment,
    stock_question,
)
from coach.conversation.topics import TOPICS
from coach.lexicon.locate import locate
from coach.lexicon.word_levels import WordLevels
from domain.conversation import ReplyRequest
from domain.levels import Band

# The model ignores "be brief", so each band has a sentence's most tokens and a push towards its end.
_BREVITY = {Band.A1_A2: (18, 4.0), Band.A2_B1: (20, 3.0), Band.B1_B2: (24, 2.0), Band.B2_C1: (26, 1.0)}
_PET_WORDS = ("favorite", "specific", "plans")  # the model would put one in every other question
_TRIES = 3


class LocalReplier:
    def __init__(
        self, model: TextModel, levels: WordLevels, random: Random | None = None, proofread: Proofread = str
    ) -> None:
        self._model = model
        self._levels = levels
        self._random = random or Random()
        self._proofread = proofread

    def warm_up(self) -> None:
        """Read the fixed part of the prompt now, which spares the first learner several seconds."""
        self._model.continue_text(self._model.chat_prompt(*script.conversation((), "Hi", None)), max_tokens=1)
        self._levels.level_of(self._proofread("hello"))

    def reply(self, request: ReplyRequest) -> Reply:
        draft = self._draft(request)
        return Reply(self._proofread(draft.text), draft.canned)

    def _draft(self, request: ReplyRequest) -> Reply:
        vocabulary = Vocabulary(self._levels, request)
        if request.simplify:
            return said_more_simply(self._model, vocabulary, request, self._random)
        writer = SentenceWriter(self._model, vocabulary, *_BREVITY[request.band], self._random)
        topic = TOPICS.get(request.topic or "")
        role_play = bool(topic and topic.role_play)
        if answer := fixed_answer(request.message, role_play=role_play):
            return Reply(answer, canned=True)
        prompt = self._model.chat_prompt(*script.conversation(request.history, request.message, topic))
        honest = None if role_play else honest_comment(request.message)
        comment = None if honest else _comment(writer, prompt, request, role_play)
        text = honest or comment or stock_comment(request.message)
        if says_goodbye(request.message):
            return Reply(text, canned=not comment)
        question = _invitation(request, text, vocabulary) or _question(writer, prompt, text, request, role_play)
        text += " " + (question or stock_question(request.message, request.history, topic, self._random))
        return Reply(text, canned=not (comment and question))


def _comment(writer: SentenceWriter, prompt: str, request: ReplyRequest, role_play: bool) -> str | None:
    # Left alone, the model opens every reply as it opened the last.
    stale = [_first_word(turn.reply) for turn in request.history[-2:]]
    if asks_something(request.message):
        stale = ["That"]  # "That's a great question."
    best, least = None, UNUSABLE
    for attempt in range(_TRIES):
        comment = writer.write(prompt, not_starting_with=[*QUESTION_WORDS, *stale])
        if comment and not fault_in(comment, request.band):
            penalty = comment_penalty(comment, request.message, request.history, role_play=role_play)
            if penalty < least:
                best, least = comment, penalty
        if least <= 2 * attempt:  # each further try costs the learner a second, so standards fall
            break
        if comment:
            stale.append(_first_word(comment))
    return best


def _question(writer: SentenceWriter, prompt: str, comment: str, request: ReplyRequest, role_play: bool) -> str | None:
    starts = QUESTION_WORDS if role_play else _question_starts(request.message)
    recent = " ".join(turn.reply for turn in request.history[-2:])
    tried: list[str] = []
    worn = [word for word in _PET_WORDS if word in recent]
    worn += [] if role_play else ["we"]  # or it takes the learner's family or problem for its own
    best, least = None, UNUSABLE
    for attempt in range(_TRIES):
        question = writer.write(prompt, comment, start_with=starts, avoiding=worn)
        if question and not fault_in(question, request.band):
            penalty = question_penalty(question, request.message, request.history, role_play=role_play)
            if penalty < least:
                best, least = question, penalty
        if least <= 2 * attempt:
            break
        tried.append(_first_word(question or ""))
        starts = tuple(word for word in QUESTION_WORDS if word not in tried)
    return best


def _invitation(request: ReplyRequest, comment: str, vocabulary: Vocabulary) -> str | None:
    """A small model cannot steer a question towards a word, so these are written beforehand."""
    for one in request.invitations:
        gives_away = one.word and locate(one.word, comment)
        if one.question and not gives_away and vocabulary.allows(f"{comment} {one.question}"):
            if shared_content(one.question, request.message) or one.question.startswith("I"):
                return one.question
            return f"By the way, {one.question[0].lower()}{one.question[1:]}"
    return None


def _question_starts(message: str) -> tuple[str, ...]:
    if brings_bad_news(message):
        return ("How are", "How do")
    if asks_something(message) and asks_for_advice(message):  # or it asks how the advice worked out
        return ("Would", "Do you think", "Have you tried", "Can you")
    if asks_something(message) and not re.search(r"\b(?:you|your|I|my)\b", message, re.IGNORECASE):  # or it sets a quiz
        return ("Have you", "Why do you", "Do you like", "Would you like to")
    # Open questions make the learner say more, and the model's yes-or-no ones often ask what it has just been told.
    return OPEN_QUESTION_WORDS


def _first_word(text: str) -> str:
    return re.split(r"\W", text, maxsplit=1)[0]
