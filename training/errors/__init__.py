"""Errors made by rule, in the kinds and roughly the proportions that learners make them."""

from random import Random

from training.corpus import Sentence
from training.errors import nouns, verbs, wording
from training.errors.base import Site, Slip

_MAKERS = (*nouns.MAKERS, *verbs.MAKERS, *wording.MAKERS)
_ODDS_OF_NO_ERROR = 2.0  # so that a sentence with only unlikely slips mostly stays correct


def possible_slips(sentence: Sentence) -> list[tuple[int, Slip]]:
    return [
        (index, slip)
        for index, token in enumerate(sentence)
        if token.text[0].isalpha()
        for maker in _MAKERS
        for slip in maker(Site(sentence, index))
        if slip.odds and slip.text.lower() != token.lower
    ]


def spoil(sentence: Sentence, tries: int, rng: Random) -> str:
    """The sentence with up to `tries` errors, none next to another."""
    slips = possible_slips(sentence) if tries else []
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
