"""The word books: which words each exam's book holds, commonest first."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

from coach.lexicon.dialects import spellings_of
from coach.lexicon.ecdict import Dictionary
from coach.lexicon.locate import card_key
from coach.lexicon.spelling_data import dictionary_words
from coach.text import data_files

WRITTEN_BOOKS = ("gaokao", "cet4", "cet6", "kaoyan", "ielts")
_TOEFL = "toefl"
_UNRANKED = 40_000


class BookWord(NamedTuple):
    english: str
    rank: int  # by frequency, among all English words
    keys: tuple[str, ...]  # that its card may have, in either dialect


class Books:
    """Blocks when a book is first asked for."""

    def __init__(self, dictionary: Dictionary | None) -> None:
        self._dictionary = dictionary

    def offered(self) -> list[str]:
        """By their exams' keys."""
        return [book for book in (*WRITTEN_BOOKS, _TOEFL) if self.words(book)]

    def words(self, book: str) -> Sequence[BookWord]:
        """None for an exam that has no book here."""
        return self._toefl if book == _TOEFL else _written_book(book) if book in WRITTEN_BOOKS else ()

    @cached_property
    def _toefl(self) -> list[BookWord]:
        """Half of it has no written entry, so it needs ECDICT, whose names, slips and inflections are left out."""
        written = {key: word for word in written_words() for key in word.keys}
        found: dict[str, BookWord] = {}
        for headword in self._dictionary.tagged(_TOEFL) if self._dictionary else ():
            is_inflection = headword.lemma not in ("", headword.word) and not headword.rank
            word = written.get(headword.word)
            if word is None and headword.word in dictionary_words() and not is_inflection:
                word = _book_word(headword.word, headword.rank or _UNRANKED)
            if word:
                found.setdefault(min(word.keys), word)
        return sorted(found.values(), key=lambda word: word.rank)


def written_words() -> list[BookWord]:
    """The words of every book that needs no dictionary."""
    return [word for word, _ in _rows()]


@cache
def _written_book(book: str) -> list[BookWord]:
    return [word for word, books in _rows() if book in books]


@cache
def _rows() -> list[tuple[BookWord, str]]:
    rows = data_files.rows(__package__, "data/books.txt")
    return [(_book_word(english, int(rank)), books) for english, rank, books in rows]


def _book_word(english: str, rank: int) -> BookWord:
    return BookWord(english, rank, spellings_of(card_key(english)))
