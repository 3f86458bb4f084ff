"""Turns the tags of the doubted words into the few edits worth weighing."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from coach.checker.tagger.reading import Window
from coach.engines.encoder import TagModel
from coach.patterns.naming.diagnosis import diagnose
from coach.patterns.naming.edit import Edit
from coach.patterns.naming.tags import KEEP, OTHER, width, wordings

_LEAST_SHARE = 0.08
_TAGS_A_WORD = 4


@dataclass(frozen=True, eq=False)
class Proposal:
    edit: Edit
    pattern: str
    reason: str
    odds: float  # log-odds that the word is wrong
    share: float  # probability of this wording, given that it is


def propose(model: TagModel, window: Window, least_odds: float) -> Iterator[Proposal]:
    for index in np.flatnonzero(window.odds > least_odds).tolist():
        for edit, share in _edits(model, window, index):
            if share > _LEAST_SHARE:
                yield Proposal(edit, *diagnose(edit), float(window.odds[index]), share)


def _edits(model: TagModel, window: Window, index: int) -> list[tuple[Edit, float]]:
    """Two tags can spell one wording (past and participle). The likelier names it, and their shares add up."""
    shares = model.shares(window.features[index])
    found: dict[tuple[int, tuple[str, ...]], tuple[Edit, float]] = {}
    for number in np.argsort(-shares)[:_TAGS_A_WORD].tolist():
        if (tag := model.tags[number]) in (KEEP, OTHER):
            continue
        for new in wordings(tag, [word.lower for word in window.words[index : index + width(tag) + 1]]):
            edit, share = found.get((width(tag), new), (Edit(window.words, index, tag, new), 0.0))
            found[width(tag), new] = edit, share + float(shares[number])
    return list(found.values())
