"""Choosing the sense that a word has in a sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from coach.lexicon.lexicon import Lexicon
from coach.lexicon.locate import locate
from domain.cards import Item

_PARTS = {"NOUN": "n", "VERB": "v", "ADJ": "adj", "ADV": "adv", "ADP": "prep", "SCONJ": "conj"}
# On the scale of `Judge.fits`, where a clear preference is about 0.1.
_COMMONEST, _EACH_LATER_PLACE = 0.04, 0.013
_OTHER_PART_OF_SPEECH = 0.2  # the parser is sometimes wrong


class Judge(Protocol):
    def fits(self, sentence: str, word: tuple[int, int], glosses: Sequence[str]) -> list[float]:
        """How well each Chinese gloss says the word that has that range."""


def in_context(item: Item, tags: Mapping[int, str], lexicon: Lexicon, judge: Judge | None) -> Item | None:
    """The sense that fits the item's example, whose words have these Universal tags by where they start.

    None if a phrasal verb is not there after all, as in "a call for help".
    """
    sentence = item.example
    ranges, entry = locate(item.english, sentence), lexicon.look_up(item.english)
    if not ranges or entry is None:
        return item
    part = _PARTS.get(tags.get(ranges[0][0], ""))
    senses = [entry.item, *entry.other_senses]
    if " " in item.english:
        if part == "n" and all(sense.part_of_speech == "v" for sense in senses):
            return None
        part = None
    elif part == "v" and not any(sense.part_of_speech == "v" for sense in senses):  # "prices are soaring"
        verbs = filter(None, map(lexicon.look_up, entry.form_of))
        senses += [sense for verb in verbs for sense in (verb.item, *verb.other_senses)]
    if in_phrase := [sense for sense in senses if _phrase(sense) and locate(_phrase(sense), sentence, strict=True)]:
        senses = in_phrase if " " in _phrase(in_phrase[0]) else [*in_phrase, *_free(senses)]
    else:
        senses = _free(senses) or senses
    scores = _expectations(senses, part)
    if judge and len(senses) > 1:
        fits = judge.fits(sentence, (ranges[0][0], ranges[-1][1]), [sense.chinese for sense in senses])
        scores = [score + fit for score, fit in zip(scores, fits, strict=True)]
    best = senses[scores.index(max(scores))]
    return _as_phrase(best) if in_phrase and " " in _phrase(best) else best


def _phrase(sense: Item) -> str:
    """What a written sense needs around it. The bank's items, which have several collocations, need nothing."""
    return sense.collocations[0] if len(sense.collocations) == 1 else ""


def _free(senses: Sequence[Item]) -> list[Item]:
    return [sense for sense in senses if not _phrase(sense)]


def _as_phrase(sense: Item) -> Item:
    part = "v" if sense.part_of_speech == "v" else "phr"
    return replace(sense, english=_phrase(sense), part_of_speech=part, pronunciation="", collocations=())


def _expectations(senses: Sequence[Item], part: str | None) -> list[float]:
    """Before the sentence's meaning is weighed: the commonest sense of that part of speech leads."""
    scores: list[float] = []
    places = {True: 0, False: 0}
    for sense in senses:
        is_other = part is not None and sense.part_of_speech != part
        place = places[is_other]
        places[is_other] += 1
        scores.append(_COMMONEST * (place == 0) - _EACH_LATER_PLACE * place - _OTHER_PART_OF_SPEECH * is_other)
    return scores
