"""Build re-test tasks about a listed phrase, or about the words that the learner was corrected to."""

import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from coach.lexicon.lexicon import Lexicon
from coach.lexicon.locate import locate
from coach.patterns import Pattern
from coach.patterns.drill import Drill
from coach.patterns.drills import drills, row_drills
from coach.patterns.own_words import Wording
from coach.patterns.phrases.teaching import Phrase
from coach.questions.blank import blank
from coach.questions.material import Material, masked
from coach.questions.pattern_tasks import Task, drill_tasks, word_blank
from coach.questions.production import make_sentence
from coach.questions.translation import to_english
from coach.text.diff import changes
from coach.text.wording import tokens
from domain.cards import Item
from domain.findings import Category

_MOST_SENTENCES = 3


def phrase_tasks(phrase: Phrase, pattern: Pattern, lexicon: Lexicon, rng: Random) -> Iterator[Task]:
    own = Item(phrase.english, phrase.chinese, example=phrase.drill.right, note=phrase.tip)
    for drill in drills(pattern.key):
        for item, question in drill_tasks(drill, pattern, lexicon, rng):
            yield (item if drill.chinese else own), question
    if (taught := lexicon.bank.find(phrase.english)) and (gap := blank(Material(taught, (), lexicon, rng))):
        yield replace(taught, note=own.note), gap
    yield from _sentence_task(own if locate(own.english, own.example) else replace(own, example=""), lexicon, rng)


def wording_tasks(wording: Wording, pattern: Pattern, lexicon: Lexicon, rng: Random) -> Iterator[Task]:
    """Yield tasks on the words that the learner was corrected to: in other sentences, then in one that they make."""
    for drill in (*drills(pattern.key), *row_drills(pattern.key)):
        if _repeats(drill, wording):
            yield from drill_tasks(drill, pattern, lexicon, rng)
    entry = lexicon.look_up(wording.phrase)
    item = Item(wording.phrase, entry.item.chinese if entry else pattern.title, note=wording.reason)
    is_misspelt = pattern.category is Category.SPELLING and bool(wording.old) and not lexicon.is_word(wording.old)
    for lender, (start, end) in _sentences_with(wording, lexicon):
        sentence, meaning = lender.example, lender.example_chinese
        yield word_blank(sentence, (start, end), masked(meaning, wording.new), replace(item, chinese=meaning))
        if is_misspelt:
            faulty = sentence[:start] + wording.old + sentence[end:]
            reason = f"正确的拼写是 {wording.new}，不是 {wording.old}"
            yield from drill_tasks(Drill(faulty, sentence, meaning, reason), pattern, lexicon, rng)
    if is_misspelt and entry:
        yield from _spelling_task(replace(entry.item, note=wording.reason), wording, lexicon, rng)
    else:
        yield from _sentence_task(item, lexicon, rng)


def _repeats(drill: Drill, wording: Wording) -> bool:
    """Whether the drill mends the same thing."""
    edit, *_ = changes(drill.faulty, drill.right)
    old, new = tokens(drill.faulty[slice(*edit.old)]), tokens(drill.right[slice(*edit.new)])
    if not wording.new:
        return not new and old == tokens(wording.old) and wording.is_in(drill.right)
    return new == tokens(wording.new) and wording.is_in(drill.right)


def _sentences_with(wording: Wording, lexicon: Lexicon) -> list[tuple[Item, tuple[int, int]]]:
    """The bank's easiest examples that have the wording, and where its changed words stand."""
    if not wording.new:
        return []
    changed = re.compile(rf"(?<![\w'-]){re.escape(wording.new)}(?![\w'-])")
    found = []
    for item in lexicon.bank.items:
        places = list(changed.finditer(item.example)) if wording.new in item.example else []
        if len(places) == 1 and wording.is_in(item.example):
            found.append((item, places[0].span()))
            if len(found) == _MOST_SENTENCES:
                break
    return found


def _spelling_task(item: Item, wording: Wording, lexicon: Lexicon, rng: Random) -> Iterator[Task]:
    """A made sentence would show the spelling, so the word is asked for by its meaning."""
    if question := to_english(Material(item, (), lexicon, rng)):
        first_letter, *hints = question.hints
        accepted = (*question.accepted, wording.new)
        yield item, replace(question, clue=first_letter, hints=tuple(hints), accepted=accepted, alternatives=())


def _sentence_task(item: Item, lexicon: Lexicon, rng: Random) -> Iterator[Task]:
    if question := make_sentence(Material(item, (), lexicon, rng)):
        yield item, question
