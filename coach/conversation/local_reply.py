"""A reply from the local model: one comment and one question, each written and judged on its own."""

import re
from random import Random

from coach.conversation import script
from coach.conversation.relevance import UNUSABLE, asks_something, comment_penalty, question_penalty
from coach.conversation.reply import Reply
from coach.conversation.reply_faults import Vocabulary, fault_in
from coach.conversation.sentence_writer import SentenceWriter, TextModel
from coach.conversation.stock_lines import (
    NOTHING_TO_SIMPLIFY,
    fixed_answer,
    says_goodbye,
    stock_comment,
    stock_question,
)
from coach.conversation.topics import TOPICS
from coach.lexicon.word_levels import WordLevels
from domain.conversation import ReplyRequest
from domain.levels import Band

_OPEN_QUESTION = ("What", "How", "Where", "When", "Who", "Why", "Which")
_CLOSED_QUESTION = ("Do", "Did", "Does", "Is", "Are", "Was", "Were", "Have", "Has", "Will", "Would", "Can", "Could")
_QUESTION_WORDS = _OPEN_QUESTION + _CLOSED_QUESTION
_SENTENCE_TOKENS = {Band.A1_A2: 18, Band.A2_B1: 20, Band.B1_B2: 24, Band.B2_C1: 26}
_TRIES = 3


class LocalReplier:
    def __init__(self, model: TextModel, levels: WordLevels, random: Random | None = None) -> None:
        self._model = model
        self._levels = levels
        self._random = random or Random()
        self._dialogue_task = model.chat_prompt(script.SYSTEM, script.DIALOGUE_TASK)
        self._simplify_task = model.chat_prompt(script.SYSTEM, script.SIMPLIFY_TASK)

    def warm_up(self) -> None:
        """Read the fixed part of the prompt now, which spares the first learner several seconds."""
        self._model.continue_text(self._dialogue_task + script.dialogue((), "Hi", None), max_tokens=1)
        self._levels.level_of("hello")

    def reply(self, request: ReplyRequest) -> Reply:
        writer = SentenceWriter(self._model, Vocabulary(self._levels, request), self._random)
        if request.simplify:
            return self._simplified(request, writer)
        topic = TOPICS.get(request.topic or "")
        role_play = bool(topic and topic.role_play)
        if answer := fixed_answer(request.message, role_play=role_play):
            return Reply(answer, canned=True)
        prompt = self._dialogue_task + script.dialogue(request.history, request.message, topic)
        comment = _comment(writer, prompt, request, role_play)
        text = comment or stock_comment(request.message)
        if says_goodbye(request.message):
            return Reply(text, canned=not comment)
        question = _question(writer, prompt, text, request, role_play)
        text += " " + (question or stock_question(request.history, topic, self._random))
        return Reply(text, canned=not (comment and question))

    def _simplified(self, request: ReplyRequest, writer: SentenceWriter) -> Reply:
        if not request.history:
            return Reply(NOTHING_TO_SIMPLIFY, canned=True)
        sentences = re.split(r"(?<=[.!?])\s+", request.history[-1].reply.strip())
        text = ""
        for sentence in sentences[:1] + sentences[1:][-1:]:
            text = f"{text} {self._easier(sentence, text, request.band, writer)}".strip()
        if text.endswith("?") or (text and not sentences[-1].endswith("?")):
            return Reply(text, canned=False)
        question = stock_question(request.history, TOPICS.get(request.topic or ""), self._random)
        return Reply(f"{text} {question}".strip(), canned=True)

    def _easier(self, sentence: str, so_far: str, band: Band, writer: SentenceWriter) -> str:
        """Empty if the sentence can be neither eased nor kept."""
        hard = writer.vocabulary.hard_words(sentence)
        if not hard and len(sentence.split()) <= 6:
            return sentence
        prompt = self._simplify_task + script.simplification(sentence)
        asks = sentence.endswith("?")
        for _ in range(_TRIES - 1):
            easier = writer.write(prompt, max_tokens=18, start_with=_QUESTION_WORDS if asks else (), avoiding=hard)
            if not easier or easier.endswith("?") != asks or fault_in(easier, band):
                continue
            if writer.vocabulary.allows(f"{so_far} {easier}"):
                return easier
        return sentence if writer.vocabulary.allows(f"{so_far} {sentence}") else ""


def _comment(writer: SentenceWriter, prompt: str, request: ReplyRequest, role_play: bool) -> str | None:
    # Left alone, the model opens every reply as it opened the last.
    stale = [] if asks_something(request.message) else [_first_word(turn.reply) for turn in request.history[-2:]]
    best, least = None, UNUSABLE
    for attempt in range(_TRIES):
        comment = writer.write(
            prompt, max_tokens=_SENTENCE_TOKENS[request.band], not_starting_with=[*_QUESTION_WORDS, *stale]
        )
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
    starts = list(_QUESTION_WORDS)
    best, least = None, UNUSABLE
    for attempt in range(_TRIES):
        question = writer.write(prompt, comment, max_tokens=_SENTENCE_TOKENS[request.band], start_with=starts)
        if question and not fault_in(question, request.band):
            penalty = question_penalty(question, request.message, request.history, role_play=role_play)
            if penalty < least:
                best, least = question, penalty
        if least <= 2 * attempt:
            break
        starts = [word for word in starts if word != _first_word(question or "")]
    return best


def _first_word(text: str) -> str:
    return re.split(r"\W", text, maxsplit=1)[0]
