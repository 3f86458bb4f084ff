"""Build fill-the-blank questions, from a card's example, a collocation, or a sentence that is itself the card."""

from collections.abc import Sequence
from dataclasses import dataclass

from coach.lexicon.locate import forms_of, locate
from coach.lexicon.spelling_data import zipf_frequencies
from coach.questions.hints import spelling_hints
from coach.questions.material import Material
from coach.text.diff import changes
from coach.text.wording import BLANK, FUNCTION_WORDS, content_words, has_chinese, is_sentence, tokens
from coach.text.words import WORD
from domain.cards import CardCategory, Item
from domain.questions import Format, Question

Span = tuple[int, int]

_COLLOCATION_SHARE = 0.3
_PARTNER_SHARE = 0.5
_RAREST_WORDS = 3


@dataclass(frozen=True)
class _Gap:
    text: str
    spans: Sequence[Span]

    @property
    def prompt(self) -> str:
        prompt = self.text
        for start, end in reversed(self.spans):
            prompt = prompt[:start] + BLANK + prompt[end:]
        return prompt

    @property
    def missing(self) -> str:
        return " ".join(self.text[start:end] for start, end in self.spans)

    @property
    def is_fair(self) -> bool:
        """Something is left to go by, and it does not hold the answer."""
        left = set(tokens(self.prompt))
        hidden = {form for word in content_words(self.missing) for form in (word, *forms_of(word))}
        return bool(left) and hidden.isdisjoint(left) and not has_chinese(self.text) and "__" not in self.text


def blank(material: Material) -> Question | None:
    gap = _in_sentence_card(material) if is_sentence(material.item) else _around_item(material)
    if gap is None:
        return None
    in_sentence = gap.text == material.sentence
    translation = material.sentence_meaning if in_sentence else ""
    clue = "\n".join(dict.fromkeys(filter(None, (material.meaning, translation))))
    if not clue:
        return None
    stretch = gap.text[gap.spans[0][0] : gap.spans[-1][1]]  # "turn it off", where the blanks are "turn off"
    return Question(
        Format.BLANK,
        task="填空，注意词形" if in_sentence else "补全这个搭配",
        prompt=gap.prompt,
        solution=gap.missing,
        accepted=tuple(dict.fromkeys((gap.missing, stretch, gap.text))),
        clue=clue,
        hints=spelling_hints(gap.missing),
    )


def example_with_blank(item: Item) -> str:
    """The example without the item, or nothing if that cannot be done."""
    gap = _gap_for(item.english, item.example)
    return gap.prompt if gap else ""


def _around_item(material: Material) -> _Gap | None:
    item, rng = material.item, material.rng
    in_example = _gap_for(item.english, item.example)
    if in_example and (partner := _partner(item, in_example)) and rng.random() < _PARTNER_SHARE:
        return partner
    if in_example and rng.random() >= _COLLOCATION_SHARE:
        return in_example
    gaps = (_gap_for(item.english, collocation) for collocation in item.collocations)
    # With no sentence round it, nothing would tell the learner which form to use.
    telling = [gap for gap in gaps if gap and content_words(gap.prompt) and _is_as_on_card(gap.missing, item)]
    return rng.choice(telling) if telling else in_example


def _gap_for(english: str, text: str) -> _Gap | None:
    spans: list[Span] = []
    for start, end in locate(english, text) or ():
        if spans and text[spans[-1][1] : start] == "-":
            start = spans.pop()[0]
        spans.append((start, end))
    gap = _Gap(text, spans)
    return gap if spans and gap.is_fair else None


def _is_as_on_card(words: str, item: Item) -> bool:
    return set(tokens(words)) <= set(tokens(item.english))


def _partner(item: Item, whole: _Gap) -> _Gap | None:
    """Only the word of a phrase that learners get wrong: "____ traffic", "graduated ____"."""
    if len(whole.spans) < 2:
        return None
    if item.faulty:
        mended = {change.new for change in changes(item.faulty, item.example)}
        spans = [span for span in whole.spans if span in mended]
    else:
        has_verb = item.category is CardCategory.COLLOCATION and item.part_of_speech == "v"
        spans = list(whole.spans[:1]) if has_verb and len(content_words(item.english)) > 1 else []
    gap = _Gap(whole.text, spans)
    return gap if len(spans) == 1 and gap.is_fair else None


def _in_sentence_card(material: Material) -> _Gap | None:
    """One of its rarest words, names aside."""
    sentence = material.item.english
    gaps = (
        _Gap(sentence, [word.span()])
        for word in WORD.finditer(sentence)
        if word[0].isalpha() and word[0].islower() and word[0] not in FUNCTION_WORDS
    )
    fair = sorted((gap for gap in gaps if gap.is_fair), key=lambda gap: zipf_frequencies().get(gap.missing, 0))
    return material.rng.choice(fair[:_RAREST_WORDS]) if fair else None
