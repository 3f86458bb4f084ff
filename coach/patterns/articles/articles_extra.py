"""Finds an article where English has none."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, mid_sentence, replace
from coach.english.nominals import (
    BE,
    NATIONALITIES,
    POSSESSIVES,
    before_degree,
    ends_clause,
    is_hyphenated,
    opens_sentence,
    word_class,
)
from coach.english.words import is_only, tag_at, word_at, word_set
from coach.patterns.rule import rule

_PLACES = word_class("bare", "places.txt") | {country.lower() for country in NATIONALITIES}
_LANGUAGES = word_set("english chinese japanese korean french german spanish italian russian mandarin cantonese")
_GAMES = word_set("basketball football soccer badminton tennis volleyball baseball golf chess mahjong pingpong")
_MEALS = word_set("breakfast lunch dinner supper")
_TRANSPORT = word_set("bus train plane car bike taxi subway metro")
_GOING = word_set("go come travel commute get")
_PLAIN_ADJECTIVES = word_set("beautiful happy busy tired friendly expensive difficult easy important cute tall nice")


def _stands_alone(noun: Token) -> bool:
    """Nothing after the noun narrows it down, as "the China of today" and "the dinner you made" do."""
    if is_hyphenated(noun) or (noun.dep_ in ("compound", "nmod", "amod", "poss") and tag_at(noun, 1) != "RB"):
        return False
    if any(child.dep_ in ("relcl", "acl") for child in noun.rights) or word_at(noun, 1) in ("of", "that", "and", "or"):
        return False
    is_time = word_at(noun, 1) in ("last", "next", "yesterday", "today", "tomorrow", "every")
    return is_time or tag_at(noun, 1) not in ("NN", "NNS", "NNP", "NNPS", "PRP", "JJ", "CD", "POS", "WDT", "VBN")


def _why_bare(article: Token) -> str | None:
    noun = article.nbor()
    word, verb = noun.lower_, article.nbor(-1).lemma_.lower() if article.i else ""
    if word in _GAMES and verb == "play":
        return f"球类和棋类前不加冠词，直接说 play {word}"
    if verb == "by" and word in _TRANSPORT and article.nbor(-1).head.lemma_ in _GOING:
        return f"by 加交通工具不用冠词，直接说 by {word}"
    return _why_no_the(article, noun, verb) if article.lower_ == "the" else None


def _why_no_the(article: Token, noun: Token, verb: str) -> str | None:
    word = noun.lower_
    if word in _PLACES and (noun.is_title or word != "china"):
        return f"{noun.text} 是地名，前面不加 the"
    if word in _LANGUAGES and verb in ("speak", "learn", "study", "teach") and word_at(noun, 1) not in ("for", "in"):
        return f"语言名 {noun.text} 前不加 the"
    if word in _MEALS and verb in ("have", "eat") and word_at(noun, 1) not in ("ready", "on", "in", "for", "from"):
        return f"三餐前一般不加 the，直接说 {verb} {word}"
    if word == "home" and verb == "at" and word_at(article, -2) in ("stay", "stayed", "staying", "am", "'m"):
        return "at home 是固定说法，不加 the"
    if word == "nature" and verb in ("love", "enjoy", "like", "to", "in", "protect"):
        return "nature 表示大自然时不加 the"
    if verb == "to" and article.i > 1 and article.nbor(-2).lemma_ == "go" and _is_routine(noun):
        return f"go to {word} 是固定说法，不加 the"
    return None


def _is_routine(noun: Token) -> bool:
    if noun.lower_ == "school":
        return word_at(noun, 1) in ("every", "by")
    return noun.lower_ == "work" or (noun.lower_ == "bed" and word_at(noun, 1) in ("at", "early", "late", "before"))


@rule(
    "extra-article",
    wrong={
        "I have never left the China.": "I have never left China.",
        "We play the badminton on Fridays.": "We play badminton on Fridays.",
        "Have you had the breakfast yet?": "Have you had breakfast yet?",
        "She speaks the English well.": "She speaks English well.",
        "I go to work by the bus.": "I go to work by bus.",
    },
    right=[
        "It is not the China I remember.",
        "We took the Beijing subway.",
        "I ate the dinner you made.",
        "I study the English language.",
        "She was hit by a car.",
        "Put the china on the shelf.",
    ],
)
def noun_without_article(doc: Doc) -> Iterator[Edit]:
    for article in doc[:-1]:
        if article.lower_ in ("the", "a") and (reason := _why_bare(article)) and _stands_alone(article.nbor()):
            yield replace(doc[article.i : article.i + 2], article.nbor().text, reason)


@rule(
    "extra-article",
    wrong={
        "The most of my classmates agree.": "Most of my classmates agree.",
        "This is the my book.": "This is my book.",
        "It is an another problem.": "It is another problem.",
        "She is a very beautiful.": "She is very beautiful.",
        "See you the next week.": "See you next week.",
    },
    right=[
        "Make the most of it.",
        "The next week we left.",
        "It is a very nice one.",
        "I am a little tired.",
        "It is an every day task.",
    ],
)
def stray_article(doc: Doc) -> Iterator[Edit]:
    for article in doc[:-1]:
        is_article = article.lower_ in ("the", "a", "an") and (article.is_lower or opens_sentence(article))
        if is_article and (reason := _why_stray(article)):
            yield replace(doc[article.i : article.i + 2], mid_sentence(article.nbor()), reason)


def _why_stray(article: Token) -> str | None:
    word = article.nbor()
    is_determiner = word.lower_ in (*POSSESSIVES, "another", "every", "each") and article.tag_ == "DT"
    if is_determiner and word.is_lower and not is_hyphenated(word) and word_at(word, 1) != "day":
        return f"{word.text} 前面不能再加 {article.lower_}"
    if article.lower_ == "the":
        if word.lower_ == "most" and opens_sentence(article) and (word_at(word, 1) == "of" or tag_at(word, 1) == "NNS"):
            return "表示“大多数”用 most，前面不加 the"
        is_farewell = (word_at(article, -2), word_at(article, -1)) == ("see", "you")
        if is_farewell and word.lower_ == "next" and word_at(word, 1) in ("week", "time", "month", "year"):
            return f"从现在算起的 next {word_at(word, 1)} 前不加 the"
        return None
    adjective = word.nbor() if word.lower_ in ("very", "really") and word_at(word, 1) else word
    is_adjective = adjective.lower_ in _PLAIN_ADJECTIVES or (adjective != word and is_only(adjective.lower_, "ADJ"))
    verb = before_degree(article)
    if is_adjective and verb and verb.lower_ in BE and word_at(adjective, 1) in ("", ".", "!", "?"):
        return f"{adjective.text} 后面没有名词，不用加 {article.lower_}" if ends_clause(adjective) else None
    return None
