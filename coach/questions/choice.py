"""Build multiple-choice questions, from English to Chinese or from Chinese to English."""

from coach.questions.blank import example_with_blank
from coach.questions.distractors import distractors, fits_a_button, short_meaning
from coach.questions.material import Material, masked
from coach.text.wording import has_chinese
from domain.questions import Format, Question

_WRONG_OPTIONS = 3


def choice(material: Material) -> Question | None:
    item, rng = material.item, material.rng
    if not fits_a_button(item) or len(others := distractors(material, _WRONG_OPTIONS)) < _WRONG_OPTIONS:
        return None
    if rng.random() < 0.5:
        task, prompt, context = "选出对应的英文", material.meaning, example_with_blank(item)
        solution, *wrong = (each.english for each in (item, *others))
    else:
        task, prompt, context = "选出正确的意思", item.english, "" if has_chinese(item.example) else item.example
        solution, *wrong = (masked(short_meaning(each), each.english) for each in (item, *others))
    return Question(
        Format.CHOICE,
        task,
        prompt,
        solution,
        accepted=(solution,),
        # The first wrong option is the tempting one, so it stays in play.
        hints=(*([f"例句：{context}"] if context else []), f"可以排除：{wrong[-1]}"),
        options=tuple(rng.sample([solution, *wrong], len(wrong) + 1)),
    )
