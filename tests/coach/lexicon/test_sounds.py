import pytest

from coach.lexicon.sounds import indefinite_article

ARTICLES = {
    "an": "apple hour honest umbrella uninstalled unusual urgent MBA X-ray 8 11 18 80s 18,000 onerous iPhone",
    "a": "book house university unique useful European one-way UFO usb U-turn 7 110 year utensil",
    None: "herb historic NASA NHS 1800 émigré 苹果",
}


@pytest.mark.parametrize(("word", "article"), [(w, a) for a, words in ARTICLES.items() for w in words.split()])
def test_the_article_follows_the_sound(word, article):
    assert indefinite_article(word) == article
