"""Build translation questions (English to Chinese, Chinese to English) and the plain two-sided card."""

from coach.questions.blank import example_with_blank
from coach.questions.hints import meaning_hint, sentence_hints, spelling_hints
from coach.questions.material import Material
from coach.questions.spellings import spellings
from coach.text.wording import glosses, has_chinese, is_sentence, tokens
from domain.cards import Item
from domain.questions import Format, Question


def to_chinese(material: Material) -> Question | None:
    item = material.item
    if not has_chinese(item.chinese) or has_chinese(item.english):
        return None
    sentence = is_sentence(item)
    context = "" if sentence or has_chinese(item.example) else item.example
    return Question(
        Format.TO_CHINESE,
        task="把这句话译成中文" if sentence else "写出中文意思",
        prompt=item.english,
        solution=item.chinese,
        accepted=(item.chinese,) if sentence else tuple(glosses(item.chinese)),
        clue=item.pronunciation,
        hints=(*([f"例句：{context}"] if context else []), meaning_hint(item.chinese)),
    )


def to_english(material: Material) -> Question | None:
    item, meaning = material.item, material.meaning
    if not meaning or has_chinese(item.english) or not tokens(item.english):
        return None
    if is_sentence(item):
        hints = sentence_hints(item.english)
        return Question(Format.TO_ENGLISH, "把这句话译成英文", meaning, item.english, (item.english,), hints=hints)
    context, accepted = example_with_blank(item), spellings(item.english)
    return Question(
        Format.TO_ENGLISH,
        task=f"写出对应的英文{material.kind}",
        prompt=meaning,
        solution=item.english,
        accepted=accepted,
        hints=(*spelling_hints(accepted[0]), *([f"例句：{context}"] if context else [])),
        alternatives=item.synonyms[:3],
    )


def recall_question(item: Item) -> Question:
    """Build a plain flashcard question: show the front, reveal the back, rate. Any card can be asked this way."""
    return Question(
        Format.RECALL,
        task="想一想它的意思",
        prompt=item.english,
        solution=item.chinese or item.note or item.example or item.english,
        clue=item.pronunciation,
        hints=(f"例句：{item.example}",) if item.example and item.example != item.english else (),
    )
