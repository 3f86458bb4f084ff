from random import Random

import pytest

from coach.patterns.naming.tags import KEEP, OTHER, width, wordings
from coach.patterns.naming.words import split_words
from training import corpus
from training.align import align
from training.errors import spoil


def tags_for(nlp, wrong, right):
    words = split_words(wrong)
    tags = align(words, corpus.parse(nlp, [right])[0])
    return {word.typed: tag for word, tag in zip(words, tags, strict=True) if tag != KEEP}


@pytest.mark.parametrize(
    ("wrong", "right", "tags"),
    [
        ("i dont know", "I don't know.", {}),
        ("She have cat", "She has a cat.", {"have": "1:1.s", "cat": "1:a 1"}),
        ("He works on two project", "He works on two projects.", {"project": "1:1.plural"}),
        ("I enjoy to swim", "I enjoy swimming.", {"to": "2:2.ing"}),
        ("I afraid of dogs", "I'm afraid of dogs.", {"afraid": "1:am 1"}),
        ("Do you like?", "Do you like it?", {"like": "1:1 it"}),
        ("Tell me where is it", "Tell me where it is.", {"is": "2:2 1"}),
        ("The rain is big", "The rain is heavy.", {"big": OTHER}),
    ],
)
def test_alignment(nlp, wrong, right, tags):
    assert tags_for(nlp, wrong, right) == tags


def test_the_tags_of_a_made_error_restore_the_sentence(nlp):
    (sentence,) = corpus.parse(nlp, ["Yesterday my sister bought two books and gave them to an old friend."])
    rng, restored = Random(0), 0
    for _ in range(100):
        words = split_words(spoil(sentence, 1, rng))
        lower = [word.lower for word in words]
        for index, tag in enumerate(align(words, sentence)):
            if tag not in (KEEP, OTHER):
                mended = [[*lower[:index], *new, *lower[index + width(tag) :]] for new in wordings(tag, lower[index:])]
                assert [token.lower for token in sentence] in mended
                restored += 1
    assert restored > 80


def test_every_mark_in_the_written_text_is_well_formed():
    pairs = [*corpus.marked_chat(held_out=False), *corpus.marked_chat(held_out=True)]
    assert len(pairs) > 4000
    assert [pair for pair in pairs if {"{", "}"} & {*pair.typed, *pair.corrected}] == []
