"""Mark an English word or phrase, typed as the translation of a card's Chinese or to fill a blank."""

from collections.abc import Iterator, Sequence

from coach.lexicon.lexicon import Lexicon
from coach.patterns.keys import COLLOCATION
from coach.questions.marking.comparison import Gap, compare, compare_words
from coach.questions.spellings import spellings
from coach.text.wording import (
    ARTICLES,
    BLANK,
    FUNCTION_WORDS,
    PARTICLES,
    PLACEHOLDERS,
    content_words,
    glosses,
    is_sentence,
    tokens,
)
from domain.cards import CardType, Item
from domain.questions import Mark, Question, Result

_STAND_INS = PLACEHOLDERS | {"someone", "somebody", "something", "someone's", "somebody's"}
_PRONOUNS = frozenset(
    """me you him her it us them my your his its our their
    myself yourself himself herself ourselves themselves""".split()
)
_LONGEST_ECHO = 40


def mark_translation(question: Question, item: Item, answer: str, lexicon: Lexicon) -> Mark:
    typed = tokens(answer)
    if typed in [tokens(use) for use in (item.example, *item.collocations)]:
        return Mark(Result.RIGHT)
    readings = [pair for text in question.accepted for pair in _readings(typed, text, item)]
    difference = min(compare(one, other, lexicon) for one, other in readings)
    if difference.gap is not Gap.NONE and (listed := _mark_alternative(typed, question, item, lexicon)):
        return listed if listed.result is Result.RIGHT else difference.mark or listed
    if difference.gap > Gap.TYPO and typed in map(tokens, item.synonyms):
        return _ask_for_another(" ".join(typed))
    return difference.mark or _mark_other_words(_without_to(typed), tokens(item.english), item, lexicon)


def mark_blank(question: Question, item: Item, answer: str, lexicon: Lexicon) -> Mark:
    typed = tokens(answer)
    before, *_, after = (tokens(part) for part in question.prompt.split(BLANK))
    filling = _without_context(typed, before, after, lexicon)
    difference = min(
        compare(one, other, lexicon)
        for text in question.accepted
        for words in (typed, filling, _without_to(filling))
        for one, other in _hyphen_readings(words, text)
    )
    if difference.gap is Gap.WORD and filling in map(tokens, item.synonyms):
        return _ask_for_another(" ".join(filling))
    if mark := difference.mark:
        return mark
    expected, filling = tokens(question.solution), _without_to(filling)
    if is_sentence(item):
        entry = lexicon.look_up(question.solution)
        return _mark_other_words(filling, expected, entry.item if entry else Item(question.solution), lexicon)
    own_words = [word for word in tokens(item.english) if word not in PLACEHOLDERS and word != "be"]
    if len(expected) == 1 < len(own_words) and "-" not in item.english:
        return _mark_partner(filling, expected[0], item, lexicon)
    return _mark_other_words(filling, expected, item, lexicon)


def _mark_alternative(typed: list[str], question: Question, item: Item, lexicon: Lexicon) -> Mark | None:
    """What the question will show as 也可以用 is as right as the card's own English."""
    readings = (
        pair for other in question.alternatives for text in spellings(other) for pair in _readings(typed, text, item)
    )
    difference = min((compare(one, other, lexicon) for one, other in readings), default=None)
    if difference is None or difference.gap > Gap.TYPO:
        return None
    return Mark(Result.RIGHT, f"卡片上记的是 {item.english}。") if difference.gap is Gap.NONE else difference.mark


def _readings(typed: list[str], text: str, item: Item) -> Iterator[tuple[list[str], list[str]]]:
    """The answer and the card's English, as they stand and without what a dictionary form may have or lack."""
    yield from _hyphen_readings(typed, text)
    expected = tokens(text)
    optional = _STAND_INS | (_PRONOUNS if _STAND_INS.intersection(expected) else frozenset())
    typed, expected = ([word for word in words if word not in optional] for words in (typed, expected))
    typed = _without_to(typed)
    yield typed, expected
    if item.part_of_speech in ("v", ""):
        yield typed, _without_to(expected)
    # "be used to" is not "used to", and the article may be what a usage card is about.
    openers = ({"be"} if "used" not in expected else set()) | (ARTICLES if item.type is CardType.WORD else set())
    if expected and expected[0] in openers:
        yield typed, expected[1:]
    elif typed and typed[0] in openers:
        yield typed[1:], expected


def _hyphen_readings(typed: list[str], text: str) -> Iterator[tuple[list[str], list[str]]]:
    yield typed, tokens(text)
    if "-" in text:
        yield typed, tokens(text.replace("-", ""))


def _without_to(words: list[str]) -> list[str]:
    return words[1:] if len(words) > 1 and words[0] == "to" else words


def _without_context(typed: list[str], before: list[str], after: list[str], lexicon: Lexicon) -> list[str]:
    """Less the words copied from around the blank, slips and all."""

    def copied(words: Sequence[str], context: Sequence[str]) -> bool:
        return compare(words, context, lexicon).gap <= Gap.TYPO

    sizes = range(min(len(before), len(typed) - 1), 0, -1)
    typed = typed[next((size for size in sizes if copied(typed[:size], before[-size:])), 0) :]
    sizes = range(min(len(after), len(typed) - 1), 0, -1)
    return typed[: len(typed) - next((size for size in sizes if copied(typed[-size:], after[:size])), 0)]


def _mark_partner(typed: list[str], expected: str, item: Item, lexicon: Lexicon) -> Mark:
    """The blank was one word of the phrase."""
    phrase = " ".join(
        " ".join(typed) if compare_words(word, expected, lexicon) in (Gap.NONE, Gap.FORM) else word
        for word in tokens(item.english)
    )
    if any(compare(tokens(phrase), tokens(synonym), lexicon).gap is not Gap.WORD for synonym in item.synonyms):
        return Mark(Result.TRY_AGAIN, "这样说也可以，不过这张卡片考的是另一个搭配，再试一次。")
    pattern = COLLOCATION if len(typed) == 1 and lexicon.is_word(typed[0]) else None
    return Mark(Result.WRONG, f"这里的固定搭配是 {item.english}。", pattern)


def _mark_other_words(typed: list[str], expected: list[str], item: Item, lexicon: Lexicon) -> Mark:
    text = " ".join(typed)
    if len(text) > _LONGEST_ECHO:
        return Mark(Result.WRONG, f"这里要的是 {item.english}。")
    is_listed = any(compare(typed, tokens(synonym), lexicon).gap is not Gap.WORD for synonym in item.synonyms)
    if not is_listed and _has_wrong_partner(typed, expected, lexicon):
        return Mark(Result.WRONG, f"搭配不对：这里要说 {item.english}，不是 {text}。", COLLOCATION)
    if is_listed or lexicon.are_synonyms(text, item):
        return _ask_for_another(text)
    entry = lexicon.look_up(text)
    if entry and (meanings := glosses(entry.item.chinese)):
        return Mark(Result.WRONG, f"{text} 是「{meanings[0]}」，这里要的是 {item.english}。")
    return Mark(Result.WRONG, f"这里要的是 {item.english}，不是 {text}。")


def _ask_for_another(synonym: str) -> Mark:
    return Mark(Result.TRY_AGAIN, f"{synonym} 意思相近，不过这里要的是另一个说法，再试一次。")


def _has_wrong_partner(typed: list[str], expected: list[str], lexicon: Lexicon) -> bool:
    """The phrase's main word, with another verb, adjective or preposition: "do a decision", "depend of"."""
    wanted = [word for word in expected if word not in FUNCTION_WORDS or word in PARTICLES]
    if len(wanted) < 2 or not all(map(lexicon.is_word, typed)):
        return False
    missing = [word for word in wanted if all(compare_words(own, word, lexicon) is Gap.WORD for own in typed)]
    added = [word for word in typed if word not in expected]
    has_main_word = any(word not in missing for word in content_words(" ".join(wanted)))
    return has_main_word and len(missing) <= 1 and bool(added or PARTICLES.intersection(missing))
