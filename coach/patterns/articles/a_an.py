"""Finds "a" used for "an", and the other way round, by the sound that follows."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token
from wordfreq import zipf_frequency

from coach.english.edits import Edit, replace
from coach.english.nominals import UNCOUNTABLE, opens_sentence
from coach.english.words import parts_of_speech, word_at, word_set
from coach.lexicon.pinyin import is_pinyin
from coach.lexicon.sounds import indefinite_article
from coach.patterns.rule import rule

# After these, "a" is a letter or "an" a slip for "and".
_NEVER_AFTER_ARTICLE = word_set(
    """and or is are was in on at of if as it its i a an the to for with but we you he she they my your his her our
    then so that this instead into isn't also always again after either each equals"""
)
_LABELLED = word_set("plan vitamin option letter type grade class section part point exit gate answer group an")
_KNOWN_WORD_ZIPF = 2.0


@rule(
    "a-an",
    confidence=0.85,
    wrong={
        "I ate a apple.": "I ate an apple.",
        "We waited for a hour.": "We waited for an hour.",
        "Is there an uniform at your school?": "Is there a uniform at your school?",
        "She has a MBA.": "She has an MBA.",
        "It was a 8-hour flight.": "It was an 8-hour flight.",
        "An European friend told me.": "A European friend told me.",
    },
    right=[
        "I saw a UFO and had an MRI.",
        "he is a ucla grad",
        "Plan A is better.",
        "An Qi passed the exam.",
        "It was a one-time offer from an honest man.",
        "Is it an unimportant detail or a unique one?",
        "Choose a or b.",
        "He is an NHS nurse with a NASA cap.",
        "Vitamin A improves your sight.",
        "it is an hbo series",
        "send me a url",
    ],
)
def article_by_sound(doc: Doc) -> Iterator[Edit]:
    for article in doc[:-1]:
        if article.lower_ not in ("a", "an") or not _is_article(article):
            continue
        word = article.nbor()
        if word.lower_ in _NEVER_AFTER_ARTICLE or word.lower_ in UNCOUNTABLE or not _has_known_sound(word):
            continue
        right = indefinite_article(word.text)
        if right and right != article.lower_:
            sound = "元音" if right == "an" else "辅音"
            yield replace(article, right, f"{word.text} 的读音以{sound}开头，前面要用 {right}")


def _is_article(token: Token) -> bool:
    stands_alone = token.whitespace_ and (token.i == 0 or token.nbor(-1).whitespace_ or token.nbor(-1).is_quote)
    if not stands_alone or not (token.is_lower or opens_sentence(token)):
        return False
    if token.text == "An" and token.nbor().is_title and is_pinyin(token.nbor().text):
        return False  # the surname
    return token.tag_ == "DT" and not (word_at(token, -1) in _LABELLED and token.nbor().pos_ in ("VERB", "AUX", "ADV"))


def _has_known_sound(word: Token) -> bool:
    if word.is_lower and word.text[0] == "u" and len(word) <= 4 and not parts_of_speech(word.text):
        return word.text in ("usb", "ufo", "uk", "us", "url")  # "ucla" may be read as letters or as a word
    return word.text[0].isdigit() or zipf_frequency(word.text, "en", wordlist="small") > _KNOWN_WORD_ZIPF
