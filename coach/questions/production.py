"""Questions that ask for a sentence of the learner's own."""

import re

from coach.lexicon.locate import locate
from coach.questions.hints import sentence_hints, spelling_hints
from coach.questions.material import Material
from coach.text.wording import has_chinese, is_sentence
from domain.cards import CardCategory, Item
from domain.questions import Format, Question

_PLAIN_WORDS = re.compile(r"[A-Za-zÀ-ɏ][A-Za-zÀ-ɏ0-9'’, -]*")
_LONGEST_PHRASE_WORDS = 9
_FORMAL_SCENES = ("你在用英语参加讨论", "你在给外国同事写邮件")
_CASUAL_SCENES = ("你在和外国朋友聊天", "你在给外国朋友发消息")


def make_sentence(material: Material) -> Question | None:
    item = material.item
    if not _can_be_found_in_answers(item):
        return None
    hints = [f"常见搭配：{'; '.join(item.collocations[:2])}"] if item.collocations else []
    if has_chinese(item.example_chinese):
        hints.append(f"可以试着说：{item.example_chinese}")
    return Question(
        Format.MAKE_SENTENCE,
        task=f"用这个{material.kind}造一个英文句子",
        prompt=item.english,
        solution=item.example or item.english,
        clue=item.chinese,
        hints=tuple(hints) or ("写一件你自己的事：谁、什么时候、做了什么",),
    )


def situation(material: Material) -> Question | None:
    item, message = material.item, material.sentence_meaning
    if not message or not material.sentence or has_chinese(material.sentence):
        return None
    if is_sentence(item):
        clue, hints = "", sentence_hints(item.english)
    elif material.meaning and _can_be_found_in_answers(item):
        clue = f"要用上表示「{material.meaning}」的{material.kind}"
        first, *rest = spelling_hints(item.english)
        hints = (f"这个{material.kind}：{first}", *rest)
    else:
        return None
    scene = material.rng.choice(_FORMAL_SCENES if item.category is CardCategory.ACADEMIC else _CASUAL_SCENES)
    return Question(
        Format.SITUATION,
        task="这时用英语怎么说？",
        prompt=f"{scene}，想{'问' if message.endswith(('？', '?')) else '说'}：\n{message}",
        solution=material.sentence,
        accepted=(material.sentence,),
        clue=clue,
        hints=hints,
        alternatives=item.synonyms[:3],
    )


def _can_be_found_in_answers(item: Item) -> bool:
    """Not so for a formula such as "too + adj. + to do", which a right sentence would be told that it lacks."""
    return (
        not is_sentence(item)
        and _PLAIN_WORDS.fullmatch(item.english.replace("...", "")) is not None
        and len(item.english.split()) <= _LONGEST_PHRASE_WORDS
        and (not item.example or locate(item.english, item.example) is not None)
    )
