"""One sentence from the local model, steered round the words that are too hard."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from coach.conversation.reply_faults import HARD_WORDS_ALLOWED, Vocabulary
from coach.engines.local_model import Continuation

_STOPS = (".", "!", "?", "\n")
_MOST_CUTS = 4
_TEMPERATURE = 0.3
_MAY_GO_ON_AFTER_DOT = re.compile(r"(?:\b(?:Mr|Mrs|Ms|Dr|vs|[ap])|\$\d+)$")
_PLAIN_SENTENCE = re.compile(r"[A-Z][\w ,.'’;%$&/-]+[.!?]")
# Unless these are banned, the model acts out *smiles*, adds (asides), starts lists and calls every guest "sir".
_NEVER = (' "', " '", " *", " (", " [", ":", " sir")

OPEN_QUESTION_WORDS = ("What", "How", "Where", "When", "Who", "Why", "Which")
_AUXILIARIES = ("Do", "Did", "Does", "Is", "Are", "Was", "Were", "Have", "Has", "Will", "Would", "Can", "Could")
QUESTION_WORDS = OPEN_QUESTION_WORDS + _AUXILIARIES


class TextModel(Protocol):
    def chat_prompt(self, system: str, turns: Sequence[str]) -> str: ...

    def continue_text(
        self,
        prompt: str,
        *,
        max_tokens: int,
        stop: Sequence[str] = (),
        banned: Collection[str] = (),
        favoured: Mapping[str, float] | None = None,
        grammar: str = "",
        temperature: float = 0.0,
        seed: int = 0,
    ) -> Continuation: ...


@dataclass(frozen=True)
class SentenceWriter:
    model: TextModel
    vocabulary: Vocabulary
    most_tokens: int
    haste: float  # logits added to the end marks, which ends a sentence at its first natural stop
    random: Random

    def write(
        self,
        prompt: str,
        so_far: str = "",
        *,
        start_with: Collection[str] = (),
        not_starting_with: Collection[str] = (),
        avoiding: Collection[str] = (),
    ) -> str | None:
        """The sentence after `so_far`, the part of the reply that stands. None if it runs on or cannot be kept easy."""
        prompt += so_far
        space = " " if so_far else ""
        banned = [*_NEVER, *(f" {word}" for word in avoiding)]
        bad_starts = [space + word for word in not_starting_with]
        text = ""
        for _ in range(_MOST_CUTS + 1):
            if not text and not start_with:
                text = self._continue(prompt, 1, banned + bad_starts, f'root ::= "{space}" [A-Z] [^\\n]*').text
            starts = " | ".join(f'"{space}{word}"' for word in start_with)
            grammar = f"root ::= ({starts}) [ '] [^\\n]*" if start_with and not text else ""
            more = self._continue(prompt + text, max(self.most_tokens - len(text.split()), 1), banned, grammar)
            text += more.text
            if hard := self._word_to_replace(so_far, text):
                text = re.sub(r" an?$|-$", "", text[: hard.start()].rstrip())  # "an" was for the word that has gone
                banned.append(f" {hard[0]}")
                bad_starts.append(hard[0])
            elif price := re.match(r"(.*\$\d+\.)(?!\d)", text):  # no cents came, so that dot was the end after all
                return _if_plain(price[1])
            elif more.stop == "." and _MAY_GO_ON_AFTER_DOT.search(text):
                text += "."
            else:
                return _if_plain(text + more.stop)
        return None

    def _continue(self, prompt: str, max_tokens: int, banned: Collection[str], grammar: str) -> Continuation:
        return self.model.continue_text(
            prompt,
            max_tokens=max_tokens,
            stop=_STOPS,
            banned=banned,
            favoured=dict.fromkeys(".!?", self.haste),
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


def _if_plain(text: str) -> str | None:
    return text.strip() if _PLAIN_SENTENCE.fullmatch(text.strip()) else None
