"""Finds the English in a text that may also hold Chinese, or neither."""

import re

from coach.text.plain import plain, prose_of
from coach.text.words import SPELT_WORD

CHINESE = re.compile(r"[\u3400-\u9fff]+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？\n])")
_ASIDE_END = re.compile(r"(?<=[\u3400-\u9fff])[:：]|[“”「」]")
_CHINESE_EDGES = re.compile(
    r"^[^A-Za-z0-9]*[\u3400-\u9fff][，,、 ]*(?=(?:[A-Z]|i |(?:he|she|we|they|my) ))"  # 老师，I …
    r"|(?:[,，.][ ]*[\u3400-\u9fff]|[\u3400-\u9fff]{5}|[\u3400-\u9fff]*[吗吧呢啊么哈])[^A-Za-z]*$"  # … 对吗？
)
_ASIDE = re.compile(
    r"[吗么嘛？?]|对不对|对吧|是吧|行不行|可不可以|这句|句子|语法|英[语文]|这样[说写]|[说写][得的错]|有没有[错问]|帮我|请|"
    r"老师|谢谢|哈哈|呵呵|嘿嘿|^[^\u3400-\u9fff]*[吧呢啊哈呀哦啦]\W*$"
)
GLUE_WORDS = frozenset(
    (
        "i you he she it we they my your his her our their this that there the a an is am are was were do "
        "does did have has can will to of in on for with what how why where when very not i'm it's don't"
    ).split()
)


def english_words(text: str) -> list[str]:
    return SPELT_WORD.findall(plain(prose_of(text)))


def sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def english_part(text: str) -> str:
    """All of a text with no Chinese. Of a mixed one, its clear English sentences, with any Chinese word inside them."""
    if not CHINESE.search(text):
        return text
    pieces = (_trimmed(piece) for sentence in sentences(text) for piece in _ASIDE_END.split(sentence))
    return " ".join(piece for piece in pieces if _is_english_sentence(piece))


def _trimmed(piece: str) -> str:
    """Without the Chinese at either end, unless it goes on with the sentence: "I like my job but 工资实在太低"."""

    def unless_part(edge: re.Match[str]) -> str:
        return edge[0] if edge.start() and not _ASIDE.search(edge[0]) else ""

    return _CHINESE_EDGES.sub(unless_part, piece.strip()).strip()


def _is_english_sentence(piece: str) -> bool:
    words = [word.lower() for word in english_words(piece)]
    runs = CHINESE.findall(piece)
    if not runs:
        return len(words) >= 3 and not GLUE_WORDS.isdisjoint(words)
    return len(words) > len(runs) and not GLUE_WORDS.isdisjoint(words) and sum(map(len, runs)) <= 2 * len(words)
