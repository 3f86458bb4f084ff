import pytest

from coach.lexicon.books import WRITTEN_BOOKS, Books, written_words
from coach.lexicon.ecdict import Dictionary, write_index
from coach.lexicon.locate import card_key


def test_every_word_of_a_written_book_has_a_meaning_and_an_example_without_a_dictionary(lexicon_without_dictionary):
    words = written_words()
    items = lexicon_without_dictionary.items_for([word.english for word in words])
    assert [
        word.english
        for word, item in zip(words, items, strict=True)
        if not (item and card_key(item.english) in word.keys and item.example and item.example_chinese)
    ] == []


@pytest.mark.parametrize("book", WRITTEN_BOOKS)
def test_a_book_is_whole_has_no_word_twice_and_begins_with_the_commonest(book):
    words = Books(None).words(book)
    assert len({min(word.keys) for word in words}) == len(words) > 3400
    assert [word.rank for word in words] == sorted(word.rank for word in words)


def test_no_book_teaches_a_slip_a_town_or_a_plain_inflection():
    assert {"reservior", "uptodate", "wollongong", "Bristol", "factories"}.isdisjoint(
        w.english for w in written_words()
    )


def test_toefl_needs_the_dictionary_and_leaves_out_its_junk(tmp_path):
    rows = ["abash,使窘迫,toefl gre,30000,", "abandon,放弃,cet4 toefl,2182,", "reservior,水库,toefl,0,"]
    rows += ["factories,工厂,toefl,0,0:factory", "Alaska,阿拉斯加,toefl,0,", "apple,苹果,zk,1,"]
    (tmp_path / "ecdict.csv").write_text("\n".join(["word,translation,tag,frq,exchange", *rows]), encoding="utf-8")
    write_index(tmp_path / "ecdict.csv", tmp_path)
    assert [word.english for word in Books(Dictionary(tmp_path)).words("toefl")] == ["abandon", "abash"]
    assert Books(None).offered() == list(WRITTEN_BOOKS)
