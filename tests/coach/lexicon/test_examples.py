from types import SimpleNamespace

import pytest

from coach.lexicon.examples import Examples
from domain.cards import Item

AS_NOUN, AS_VERB = "The drawback is the long carpool.", "The drawback is that we carpool by bus."


@pytest.mark.parametrize(("part", "expected"), [("n", AS_NOUN), ("v", AS_VERB)])
@pytest.mark.parametrize("sentences", [(AS_NOUN, AS_VERB), (AS_VERB, AS_NOUN)])
def test_a_lent_example_uses_the_word_as_the_same_part_of_speech(part, expected, sentences):
    items = [Item("drawback", "缺点", example=sentence, example_chinese="缺点是拼车。") for sentence in sentences]
    assert Examples(SimpleNamespace(items=items)).lend(Item("carpool", "拼车", part_of_speech=part)).example == expected
