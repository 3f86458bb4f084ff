"""From the tagger's probabilities to the few edits worth a second opinion."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from coach.checker.tagger.guards import is_allowed
from coach.engines.encoder import Array, TagModel
from coach.patterns.naming.diagnosis import diagnose
from coach.patterns.naming.edit import Edit
from coach.patterns.naming.tags import KEEP, OTHER, TAGS, wordings
from coach.patterns.naming.words import Word, split_words, windows
from coach.text.plain import plain

_KEEP, _OTHER = TAGS.index(KEEP), TAGS.index(OTHER)
_LEAST_ODDS = 0.0  # going down to -2 doubles the verifier's work for 4% more right edits
_SUREST_ODDS = 9.0  # beyond this the figure says no more
_LEAST_SHARE = np.log(0.15)
_TAGS_A_WORD = 3


@dataclass(frozen=True, eq=False)
class Proposal:
    edit: Edit
    pattern: str
    reason: str
    odds: float  # log-odds that the word is wrong
    share: float  # log-probability of this wording, given that it is


@dataclass(frozen=True, eq=False)
class TaggedWindow:
    owner: int  # the index of its text
    words: Sequence[Word]
    odds: Array  # for each word
    proposals: list[Proposal]


def tag_windows(model: TagModel, texts: Sequence[str]) -> list[TaggedWindow]:
    owned = [
        (owner, window)
        for owner, text in enumerate(texts)
        for window in windows(split_words(plain(text)))
        if any(word.text.isascii() and word.text.isalpha() for word in window)
    ]
    predictions = model.predict([[word.piece for word in window] for _, window in owned])
    return [_tagged(owner, window, found) for (owner, window), found in zip(owned, predictions, strict=True)]


def _tagged(owner: int, words: Sequence[Word], log_probabilities: Array) -> TaggedWindow:
    wrong = np.logaddexp.reduce(np.delete(log_probabilities, _KEEP, axis=1), axis=1)
    odds = np.minimum(wrong - log_probabilities[:, _KEEP], _SUREST_ODDS)
    return TaggedWindow(owner, words, odds, list(_propose(words, odds, log_probabilities - wrong[:, None])))


def _propose(words: Sequence[Word], odds: Array, shares_by_word: Array) -> Iterator[Proposal]:
    for index in np.flatnonzero(odds > _LEAST_ODDS).tolist():
        shares = shares_by_word[index]
        likeliest = [tag for tag in np.argsort(-shares).tolist() if tag not in (_KEEP, _OTHER)][:_TAGS_A_WORD]
        # Two tags can spell one wording (past and participle). The likelier names it, and their shares add up.
        edits: dict[tuple[str, tuple[str, ...]], tuple[Edit, float]] = {}
        for tag in likeliest:
            for new in wordings(TAGS[tag], [word.lower for word in words[index : index + 3]]):
                edit, share = edits.get((TAGS[tag][0], new), (Edit(words, index, TAGS[tag], new), -np.inf))
                edits[TAGS[tag][0], new] = edit, float(np.logaddexp(share, shares[tag]))
        for edit, share in edits.values():
            if share > _LEAST_SHARE and is_allowed(edit):
                yield Proposal(edit, *diagnose(edit), float(odds[index]), share)
