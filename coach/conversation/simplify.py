"""The local model says its last reply again, for a learner who found it too hard."""

import re
from random import Random

from coach.conversation import script
from coach.conversation.reply import Reply
from coach.conversation.reply_faults import Vocabulary, fault_in
from coach.conversation.sentence_writer import QUESTION_WORDS, SentenceWriter, TextModel
from coach.conversation.stock_lines import NOTHING_TO_SIMPLIFY, stock_question
from coach.conversation.topics import TOPICS
from domain.conversation import ReplyRequest
from domain.levels import Band

_TRIES = 2
_SHORT_SENTENCE_WORDS = 7  # rewriting one that is short and easy only risks its meaning
_SELF_OR_ANSWER = re.compile(r"\b(?:I|[Mm]y|Yes|No)\b")


def said_more_simply(model: TextModel, vocabulary: Vocabulary, request: ReplyRequest, random: Random) -> Reply:
    """The first and last sentences of the last reply, each in easier words."""
    if not request.history:
        return Reply(NOTHING_TO_SIMPLIFY, canned=True)
    writer = SentenceWriter(model, vocabulary, most_tokens=18, haste=0.0, random=random)  # haste would drop meaning
    last_reply = request.history[-1].reply.strip()
    sentences = re.split(r"(?<!\bMr\.)(?<!\bMs\.)(?<!\bDr\.)(?<=[.!?])\s+", last_reply)
    text = ""
    for sentence in sentences[:1] + sentences[1:][-1:]:
        text = f"{text} {_easier(sentence, text, request.band, writer)}".strip()
    if text == last_reply:  # there were no easier words, so there are fewer
        text = sentences[-1]
    if text.endswith("?") or (text and not last_reply.endswith("?")):
        return Reply(text, canned=False)
    question = stock_question("", request.history, TOPICS.get(request.topic or ""), random)
    return Reply(f"{text} {question}".strip(), canned=True)


def _easier(sentence: str, so_far: str, band: Band, writer: SentenceWriter) -> str:
    """Empty if the sentence can be neither eased nor kept."""
    # The learner has just said that our measure was too kind, so long words go as well.
    hard = writer.vocabulary.hard_words(sentence) + re.findall(r"\b[a-z]{10,}\b", sentence)
    if not hard and len(sentence.split()) <= _SHORT_SENTENCE_WORDS:
        return sentence
    prompt = writer.model.chat_prompt(*script.simplification(sentence))
    asks = sentence.endswith("?")
    for _ in range(_TRIES):
        easier = writer.write(prompt, start_with=QUESTION_WORDS if asks else (), avoiding=hard)
        if not easier or easier.endswith("?") != asks or " " not in easier or fault_in(easier, band):
            continue
        answers_it = _SELF_OR_ANSWER.search(easier) and not _SELF_OR_ANSWER.search(sentence)
        if not answers_it and writer.vocabulary.allows(f"{so_far} {easier}"):
            return easier
    return sentence if writer.vocabulary.allows(f"{so_far} {sentence}") else ""
