"""The exams that a learner may prepare for, and the names that they go by."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from domain.levels import Cefr


@dataclass(frozen=True)
class Exam:
    key: str  # stored, as a learner's target and as their word book
    name: str
    level: Cefr  # of the words that are worth teaching for it
    other_names: str  # in lower case, without spaces or hyphens


EXAMS: Mapping[str, Exam] = {
    exam.key: exam
    for exam in (
        Exam("gaokao", "高考", Cefr.B1, "高中 gk ncee collegeentrance"),
        Exam("cet4", "四级", Cefr.B1, "4级 四級 band4 cet四级"),
        Exam("cet6", "六级", Cefr.B2, "6级 六級 band6 cet六级 四六级"),
        Exam("kaoyan", "考研", Cefr.B2, "ky 研究生 研究生入学 考研一 考研二 npee neep postgraduateentrance"),
        Exam("ielts", "雅思", Cefr.B2, "yasi"),
        Exam("toefl", "托福", Cefr.B2, "toeflibt tuofu"),
        Exam("gre", "GRE", Cefr.C1, ""),
    )
}
_BY_NAME = {name: exam for exam in EXAMS.values() for name in (exam.key, exam.name, *exam.other_names.split())}
_FILLER = re.compile(
    r"\b(?:the|for|exams?|test|words?|vocab(?:ulary)?)\b|大学|英语|考试|核心|高频|单词|词汇|词书|的|[\W_]"
)


def exam_named(name: str) -> Exam | None:
    """The exam that the whole text names: 六级, CET-6, 大学英语六级词汇."""
    return _BY_NAME.get(_FILLER.sub("", unicodedata.normalize("NFKC", name).lower()))
