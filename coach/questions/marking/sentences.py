"""Marking whole sentences, as far as code can without judging their grammar."""

import unicodedata

from coach.lexicon.lexicon import Lexicon
from coach.lexicon.locate import forms_of, locate
from coach.questions.marking.comparison import Difference, Gap, compare, compare_words
from coach.questions.spellings import spellings
from coach.text.wording import PLACEHOLDERS, content_words, is_sentence, straight_apostrophes, tokens
from coach.text.words import WORD
from domain.cards import Item
from domain.questions import Format, Mark, Question, Result

_FEWEST_WORDS = 3
_NOT_A_SENTENCE = Mark(Result.TRY_AGAIN, "请写一个完整的英文句子，至少三个词。")
_COMPARE_YOURSELF = Mark(Result.SELF_RATE, "说法不止一种，对照一下，自己打个分。")


def mark_sentence_translation(question: Question, answer: str, lexicon: Lexicon) -> Mark:
    typed, expected = tokens(answer), tokens(question.solution)
    if mark := _nearest(typed, question.solution, lexicon).mark:
        return mark
    return _COMPARE_YOURSELF if _is_long_enough(typed, expected) else _NOT_A_SENTENCE


def mark_own_sentence(question: Question, item: Item, answer: str, lexicon: Lexicon) -> Mark:
    """Mark a sentence that the learner made. SELF_RATE means that it uses the item, but its English is not judged."""
    answer = unicodedata.normalize("NFKC", straight_apostrophes(answer))
    typed, solution = tokens(answer), tokens(question.solution)
    is_solution = _nearest(typed, question.solution, lexicon).gap is Gap.NONE
    if is_sentence(item):
        return (
            Mark(Result.RIGHT)
            if is_solution
            else _COMPARE_YOURSELF
            if _is_long_enough(typed, solution)
            else _NOT_A_SENTENCE
        )
    if is_solution and item.example and not _was_shown(question):
        return Mark(Result.RIGHT)
    if _is_fragment(typed, item):
        return _NOT_A_SENTENCE
    if locate(item.english, _respelt(answer, item, lexicon, Gap.NONE)):
        return _COMPARE_YOURSELF
    if locate(item.english, _respelt(answer, item, lexicon, Gap.TYPO)):
        return Mark(Result.TRY_AGAIN, "要考的词好像拼错了，检查一下再发一次。")
    if question.format is Format.MAKE_SENTENCE:
        return Mark(Result.TRY_AGAIN, f"句子里要用上 {item.english}，再试一次。")
    if any(locate(other, answer) for other in question.alternatives):
        return _COMPARE_YOURSELF
    if synonym := _synonym_in(answer, item, lexicon):
        return Mark(Result.TRY_AGAIN, f"{synonym} 意思相近，不过这里要练的是另一个说法，再试一次。")
    return Mark(Result.WRONG, f"句子里没有用上 {item.english}。")


def _nearest(typed: list[str], solution: str, lexicon: Lexicon) -> Difference:
    """A slash in a sentence may be no choice ("24/7"), so only brackets make it vary."""
    return min(compare(typed, tokens(text), lexicon) for text in spellings(solution.replace("/", " ")))


def _is_long_enough(typed: list[str], expected: list[str]) -> bool:
    return len(typed) >= min(len(expected) // 2, _FEWEST_WORDS)


def _was_shown(question: Question) -> bool:
    solution = " ".join(tokens(question.solution))
    return any(solution in " ".join(tokens(text)) for text in (question.prompt, question.clue, *question.hints))


def _is_fragment(typed: list[str], item: Item) -> bool:
    """Too short, or nothing but the item or a collocation that a hint may have shown."""
    phrases = [tokens(phrase) for phrase in (item.english, *item.collocations)]
    adds_nothing = set(typed) <= {"to", "a", "an", "the", *phrases[0], *PLACEHOLDERS}
    return len(set(typed)) < _FEWEST_WORDS or typed in phrases or adds_nothing


def _respelt(answer: str, item: Item, lexicon: Lexicon, widest: Gap) -> str:
    """With the card's own spelling for each word that is that near to one of the item's."""
    forms = sorted({form for word in content_words(item.english) for form in (word, *forms_of(word))})

    def respell(word: str) -> str:
        if word.lower() in forms:
            return word
        alike = (form for form in forms if form[0] == word[0].lower())
        return next((form for form in alike if compare_words(word.lower(), form, lexicon) <= widest), word)

    return WORD.sub(lambda word: respell(word[0]), answer)


def _synonym_in(answer: str, item: Item, lexicon: Lexicon) -> str:
    listed = next((synonym for synonym in item.synonyms if locate(synonym, answer)), "")
    return listed or next((word for word in content_words(answer) if lexicon.are_synonyms(word, item)), "")
