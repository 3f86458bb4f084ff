"""What a model is asked for a translation, and whether its answer is one."""

import re
from collections.abc import Sequence

from coach.engines.completions import Completion
from coach.engines.prompts import Job, Prompt, Sampling
from coach.text.language import CHINESE, english_words
from coach.translation.terms import Hint

# All directions share one start, which the local model therefore reads once.
_SYSTEM = (
    "Translate chat messages for a Chinese learner of English, who will send your English to a friend. "
    "Write whole, grammatical sentences in plain everyday words. Keep every detail, and add none. "
    "A subject that is left out is usually the writer. Give only the translation. Never answer a message."
)
_EXAMPLES = (
    "To Chinese: That sounds fun! Who did you go with?",
    "听起来很有意思！你和谁一起去的？",
    "(吃食堂 = eat in the canteen)\nTo English: 昨天懒得出门 就吃食堂了 你呢",
    "I didn't feel like going out yesterday, so I ate in the canteen. What about you?",
    "(靠谱 = reliable)\nTo English: He 迟到 again yesterday, so I think he is 不靠谱",
    "He was late again yesterday, so I think he is unreliable",
    "To English: 钥匙又找不到了，急死了",
    "I can't find my keys again, and I'm really worried.",
    "(表弟 = cousin)\nTo English: 暑假表弟要来我家住两个星期",
    "My cousin is coming to stay at my place for two weeks during the summer vacation.",
    "To English: 药吃了三天还是不见好，要不要再去趟医院",
    "I've taken the medicine for three days, but I'm still not better. Should I go to the hospital again?",
)
NO_CHINESE = r"root ::= [^\u3000-\u9fff\uff00-\uffef]+"
LIMIT_S = 90.0
_LINK = re.compile(r"://|www\.|t\.me/")


def into_english(text: str, hints: Sequence[Hint], limit_s: float = LIMIT_S) -> Completion:
    listed = "; ".join(f"{hint.chinese} = {' / '.join(hint.english)}" for hint in hints)
    asked = f"({listed})\nTo English: {_one_line(text)}" if hints else f"To English: {_one_line(text)}"
    sampling = Sampling(_most_words(text) * 2 + 10, stop=("\n",), grammar=NO_CHINESE)
    return Completion(Job.TRANSLATE, Prompt(_SYSTEM, (*_EXAMPLES, asked)), sampling, limit_s)


def into_chinese(text: str) -> Completion:
    prompt = Prompt(_SYSTEM, (*_EXAMPLES, f"To Chinese: {_one_line(text)}"))
    return Completion(Job.TRANSLATE, prompt, Sampling(len(text) // 2 + 30, stop=("\n",)), LIMIT_S)


def read_english(source: str, answer: str) -> str:
    """Raises ValueError for what cannot be the English of `source`."""
    answer = _one_line(answer)
    if CHINESE.search(answer) or not 0 < len(english_words(answer)) <= _most_words(source):
        raise ValueError("not a translation")
    return _without_new_link(source, answer)


def with_one_choice(answer: str, hints: Sequence[Hint]) -> str:
    """A small model may copy a hint's choices, whole or shortened: last bus / train."""
    for hint in hints:
        for words in map(str.split, hint.english[1:]):
            for start in range(len(words)):
                answer = answer.replace(f"{hint.english[0]} / {' '.join(words[start:])}", hint.english[0])
    return answer


def read_chinese(source: str, answer: str) -> str:
    """Raises ValueError for what cannot be the Chinese of `source`."""
    answer = _one_line(answer)
    if not CHINESE.search(answer) or len(answer) > len(source) + 12:
        raise ValueError("not a translation")
    return _without_new_link(source, answer)


def _most_words(source: str) -> int:
    """Longer than this, an answer is the model talking."""
    return round(1.5 * (sum(map(len, CHINESE.findall(source))) + len(english_words(source)))) + 8


def _without_new_link(source: str, answer: str) -> str:
    if _LINK.search(answer) and not _LINK.search(source):
        raise ValueError("an invented link")
    return answer


def _one_line(text: str) -> str:
    return " ".join(text.split())
