import pytest

from coach.patterns.naming.edit import Edit
from coach.patterns.naming.tags import wordings
from coach.patterns.naming.words import split_words


@pytest.fixture
def edit_of():
    """The edit that a tag makes at the word marked with a star."""

    def make(marked, tag):
        words = split_words(marked.replace("*", ""))
        index = [word.start for word in words].index(marked.index("*"))
        return Edit(words, index, tag, wordings(tag, [word.lower for word in words[index:]])[0])

    return make
