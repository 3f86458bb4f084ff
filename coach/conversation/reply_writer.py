"""One generation of the local model, judged word by word and ended by code."""

import json
import re
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, field, replace

from coach.conversation.reply_faults import HARD_WORDS_ALLOWED, Vocabulary, fault_in
from coach.engines.prompts import Prompt, Sampling, Writer
from domain.levels import Band

_MOST_CUTS = 8
_TEMPERATURE = 0.3
_TOKENS_PAST_ENOUGH = 40  # for the sentence that is under way
_SENTENCE = re.compile(r"""(?<![.!?])[.!?]++["”]?(?=\s|$)""")
_MAY_GO_ON = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|St|vs|e\.g|i\.e|[A-Za-z])\.$")
_UNFINISHED_WORD = re.compile(r"[\w'’-]{1,40}$")
# Unless these are banned, the model thinks aloud, acts out *smiles*, adds (asides) and says that it depends.
_NEVER = ("<think>", "</think>", "*", " *", "**", " **", " (", " [", " depends")
_SHORTEST_ASKING_REPLY = 3  # words; "Really?" is a comment
_QUESTION_WORDS = "What Which Who Where When Why How Do Does Did Is Are Was Were Have Has Can Could Will Would".split()
_OPENS_OTHERWISE = re.compile(rf"\s*(?!(?:{'|'.join(_QUESTION_WORDS)})\b)[A-Z]\w*\W")
_SECOND_QUESTION = re.compile(rf", (?:and|or) (?:{'|'.join(_QUESTION_WORDS)})\W", re.IGNORECASE)
_QUESTION_GRAMMAR = f'root ::= " " ({" | ".join(map(json.dumps, _QUESTION_WORDS))}) [ \'] [^.!?\\n]* "?"'


@dataclass(frozen=True)
class Shape:
    """Where a reply ends: after its first question, or after the sentence that makes it long enough."""

    enough_words: int
    may_ask: bool = True  # if not, it ends before a question
    asks_after: int | None = None  # once it has so many words, its next sentence is a question
    is_tale: bool = False  # a joke's question is not its end
    ending: str = ""  # a written line that will follow, whose hard words count too


@dataclass
class ReplyWriter:
    writer: Writer
    prompt: Prompt
    shape: Shape
    band: Band
    vocabulary: Vocabulary
    seed: int
    banned: list[str] = field(default_factory=list)
    _done: str = ""  # the sentences that stand, as the model wrote them
    _draft: str = ""  # the one that is under way
    _was_made_to_ask: bool = False
    is_finished: bool = False

    async def sentences(self) -> AsyncGenerator[str, None]:
        """Each as soon as it is whole and fit. The model starts again only from a word or sentence that was not."""
        for _ in range(_MOST_CUTS + 1):
            async with aclosing(self._go_on()) as pieces:
                async for piece in pieces:
                    self._draft += piece
                    if self._cut_at_hard_word() or self._cut_to_one_question():
                        break
                    if (sentence := self._take_sentence()) is None:
                        continue
                    if self._accept(sentence):
                        yield " ".join(sentence.split())
                    if self.is_finished:
                        return
                    if not self._done:
                        break
                else:
                    if (sentence := self._last_words()) and self._accept(sentence):
                        yield " ".join(sentence.split())
                    if self.is_finished or not self._must_ask or self._was_made_to_ask:
                        return
                    self._draft = ""

    def _go_on(self) -> AsyncGenerator[str, None]:
        start = self._done + self._draft
        most_tokens = max(self.shape.enough_words - len(start.split()), 0) * 4 // 3 + _TOKENS_PAST_ENOUGH
        sampling = Sampling(most_tokens, banned=(*_NEVER, *self.banned), temperature=_TEMPERATURE, seed=self.seed)
        if self._must_ask and not self._draft:
            sampling, self._was_made_to_ask = replace(sampling, grammar=_QUESTION_GRAMMAR), True
        return self.writer.write(replace(self.prompt, answer_start=start), sampling)

    @property
    def _must_ask(self) -> bool:
        return self.shape.asks_after is not None and len(self._done.split()) >= self.shape.asks_after

    def _cut_to_one_question(self) -> bool:
        """Ends a question where a second begins. True if what should have been a question is none, and has gone."""
        if not self._must_ask:
            return False
        if _OPENS_OTHERWISE.match(self._draft):
            self._draft = ""
            return True
        if second := _SECOND_QUESTION.search(self._draft):
            self._draft = self._draft[: second.start()] + "?"
        return False

    def _cut_at_hard_word(self) -> bool:
        """One hard word may stay if it is only a level above the band: context can make no more than that clear."""
        settled, whole_words = f"{self.shape.ending} {self._done}", _UNFINISHED_WORD.sub("", self._draft)
        allowed = len(self.vocabulary.hard_words(settled))
        for index, word in enumerate(self.vocabulary.hard_words(settled + whole_words)):
            if index >= allowed and (index >= HARD_WORDS_ALLOWED or self.vocabulary.is_far_above(word)):
                before = re.split(rf"\b{re.escape(word)}\b", self._draft, maxsplit=1)[0]
                self.banned.append(f" {word}" if self._done or before.endswith(" ") else word)
                self._draft = re.sub(r" an?$|-$", "", before.rstrip())  # "an" was for the word that has gone
                return True
        return False

    def _take_sentence(self) -> str | None:
        for end in _SENTENCE.finditer(self._draft):
            sentence, rest = self._draft[: end.end()], self._draft[end.end() :]
            may_be_decimal = not rest and sentence[-2:-1].isdigit() and sentence.endswith(".")
            is_in_quotes = (sentence.count('"') + sentence.count("“") + sentence.count("”")) % 2
            if not (may_be_decimal or is_in_quotes or _MAY_GO_ON.search(sentence)):
                self._draft = rest
                return sentence
        return None

    def _last_words(self) -> str:
        """What was under way when the model stopped, if it is a sentence or the reply would else be empty."""
        text = self._draft.rstrip()
        if not text.endswith((".", "!", "?", '"', "”")):
            text = "" if self._done or "," not in text else text.rpartition(",")[0] + "."
        return text

    def _accept(self, sentence: str) -> bool:
        text = self._done + sentence
        asks = sentence.rstrip().endswith("?") and not self.shape.is_tale
        is_unwanted = asks and not self.shape.may_ask
        if is_unwanted or fault_in(sentence, self.band) or fault_in(text, self.band):
            self.is_finished = bool(self._done or self.shape.ending)
            self.banned += sentence.split()[:1]
            self._draft = ""
            return False
        self._done = text
        is_long_enough = len(text.split()) >= self.shape.enough_words and not text.endswith("?")
        self.is_finished = (asks and len(text.split()) >= _SHORTEST_ASKING_REPLY) or is_long_enough
        return True
