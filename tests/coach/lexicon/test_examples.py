from types import SimpleNamespace

from coach.lexicon.examples import Examples
from domain.cards import Item

TAUGHT = Item(
    "kick the bucket", example="The old bank manager may kick the bucket.", example_chinese="银行的老经理快不行了，桶。"
)
EXAMPLES = Examples(SimpleNamespace(items=[TAUGHT]))


def test_a_sentence_is_lent_only_in_the_same_sense_and_outside_its_own_phrase():
    assert EXAMPLES.lend(Item("bank", "银行")).example == TAUGHT.example
    assert EXAMPLES.lend(Item("bank", "河岸")).example == ""
    assert EXAMPLES.lend(Item("bucket", "桶")).example == ""
