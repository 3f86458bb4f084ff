"""Errors put into correct sentences: by rule, or as the real corpora show them."""

from collections.abc import Sequence
from random import Random

from training.corpus import Sentence
from training.errors import mandarin, nouns, verbs, wording
from training.errors.base import Maker, Site, Slip

BY_RULE = (*nouns.MAKERS, *verbs.MAKERS, *wording.MAKERS, *mandarin.MAKERS)
_ODDS_OF_NO_ERROR = 2.0  # so that a sentence with only unlikely slips mostly stays correct

Slips = list[tuple[int, Slip]]


def possible_slips(sentence: Sentence, makers: Sequence[Maker], before: Sentence) -> Slips:
    sites = [Site(sentence, index, before) for index, token in enumerate(sentence) if token.text[0].isalpha()]
    return [
        (site.index, slip)
        for site in sites
        for maker in makers
        for slip in maker(site)
        if slip.odds and (slip.width > 1 or slip.text.lower() != site.word.lower)
    ]


def spoil(sentence: Sentence, slips: Slips, tries: int, rng: Random) -> str:
    """The sentence with up to `tries` errors. None is next to another, since two such can make a right phrase."""
    texts = [token.text for token in sentence]
    for _ in range(tries):
        chosen = rng.choices([None, *slips], [_ODDS_OF_NO_ERROR, *(slip.odds for _, slip in slips)])[0]
        if chosen is None:
            continue
        index, slip = chosen
        texts[index : index + slip.width] = [slip.text] + [""] * (slip.width - 1)
        slips = [(at, other) for at, other in slips if at + other.width < index or at > index + slip.width]
    text = "".join(" " * token.spaced + text for token, text in zip(sentence, texts, strict=True) if text).strip()
    return text[:1].upper() + text[1:] if sentence[0].text[0].isupper() else text
