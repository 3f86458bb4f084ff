"""One sentence from the local model, steered round the words that are too hard."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from coach.conversation.reply_faults import HARD_WORDS_ALLOWED, Vocabulary
from coach.engines.local_model import Continuation

_STOPS = (".", "!", "?", "\n")
_MOST_CALLS = 5
_TEMPERATURE = 0.5
_DOES_NOT_END_AT_DOT = re.compile(r"(?:\b(?:Mr|Mrs|Ms|Dr|St|vs|[ap]|[A-Z])|\$\d+)$")
_PLAIN_TEXT = re.compile(r"[\w ,.!?'’:;%$&/-]+")
# Without these the model acts out *smiles*, adds (asides) and quotes itself.
_MARKUP = (' "', " *", " (", " [")


class TextModel(Protocol):
    def chat_prompt(self, system: str, user: str) -> str: ...

    def continue_text(
        self,
        prompt: str,
        *,
        max_tokens: int,
        stop: Sequence[str] = (),
        banned: Collection[str] = (),
        grammar: str = "",
        temperature: float = 0.0,
        seed: int = 0,
    ) -> Continuation: ...


@dataclass(frozen=True)
class SentenceWriter:
    model: TextModel
    vocabulary: Vocabulary
    random: Random

    def write(
        self,
        prompt: str,
        so_far: str = "",
        *,
        max_tokens: int,
        start_with: Collection[str] = (),
        not_starting_with: Collection[str] = (),
        avoiding: Collection[str] = (),
    ) -> str | None:
        """The sentence after `so_far`, the part of the reply that stands. None if it runs on or cannot be kept easy."""
        prompt = f"{prompt} {so_far}" if so_far else prompt
        banned = [*_MARKUP, *(f" {word}" for word in avoiding)]
        text = self._first_word(prompt, start_with, [*banned, *(f" {word}" for word in not_starting_with)])
        for _ in range(_MOST_CALLS):
            more = self._continue(prompt + text, max_tokens=max(max_tokens - len(text.split()), 1), banned=banned)
            text += more.text
            if hard := self._word_to_replace(so_far, text):
                text = text[: hard.start()].rstrip()
                text = re.sub(r" an?$|-$", "", text)  # the article was chosen for the word that has gone
                banned.append(f" {hard[0]}")
                text = text or self._first_word(prompt, start_with, banned)
            elif more.stop == "." and _DOES_NOT_END_AT_DOT.search(text):
                text += "."
            else:
                sentence = (text + more.stop).strip()
                whole = sentence.endswith(_STOPS) and _PLAIN_TEXT.fullmatch(sentence) and sentence[0].isalnum()
                return sentence if whole else None
        return None

    def _first_word(self, prompt: str, choices: Collection[str], banned: Collection[str]) -> str:
        if choices:
            grammar = f'root ::= " " ({" | ".join(f"{chr(34)}{word}{chr(34)}" for word in choices)}) [ \'] [^\\n]*'
        else:
            grammar = 'root ::= " " [A-Z] [^\\n]*'
        return self._continue(prompt, max_tokens=1, banned=banned, grammar=grammar).text.rstrip()

    def _continue(self, prompt: str, *, max_tokens: int, banned: Collection[str], grammar: str = "") -> Continuation:
        return self.model.continue_text(
            prompt,
            max_tokens=max_tokens,
            stop=_STOPS,
            banned=banned,
            grammar=grammar,
            temperature=_TEMPERATURE,
            seed=self.random.getrandbits(31),
        )

    def _word_to_replace(self, so_far: str, text: str) -> re.Match[str] | None:
        """One hard word may stay if it is only a level above the band: context can make no more than that clear."""
        settled = len(self.vocabulary.hard_words(so_far))
        for index, word in enumerate(self.vocabulary.hard_words(f"{so_far} {text}")):
            if index >= settled and (index >= HARD_WORDS_ALLOWED or self.vocabulary.is_far_above(word)):
                return re.search(rf"\b{re.escape(word)}\b", text)
        return None
