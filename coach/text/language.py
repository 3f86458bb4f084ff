"""Finds the English in a text that may also hold Chinese, or neither."""

import re

from coach.text.plain import plain, prose_of
from coach.text.words import SPELT_WORD

CHINESE = re.compile(r"[\u3400-\u9fff]+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？\n])")
_ASIDE_END = re.compile(r"(?<=[\u3400-\u9fff])[:：]|[“”「」]")
_OPENING_ASIDE = re.compile(
    r"^[^A-Za-z0-9]*[\u3400-\u9fff][，,、 ]*(?=(?:[A-Z]|i |(?:he|she|we|they|my) ))"
)  # 老师，I …
_TO_LAST_LETTER = re.compile(r".*[A-Za-z]", re.DOTALL)
_CLAUSE = re.compile(r"([，,.、；;(（]?) ?([\u3400-\u9fff]+[?？]?)")
_ABOUT_THE_SENTENCE = re.compile(
    r"这句|这个(?:句子|表达|说法)|这[样么][说写]|[说写][得的]?[对错]|语法[对有错没]|有没有(?:语法)?[错问]|怎么[说改]"
    r"|(?:英[语文]|句子)怎么样|帮[我忙](?:看|改|检查|纠正|修改)|^请(?:问|你|帮|检查|纠正|指正|批改|修改)|谢谢老师"
)
_TAG = re.compile(
    r"(?:对不对|[对是][吗吧么]|行不行|可不可以|(?:可以|行|好)?[吗嘛]|哈{2,9}|呵呵|嘿嘿|^[吧呢啊哈呀哦啦])[?？]?$"
)
_SAID_APART = re.compile(r"[?？]$|^(?:谢谢你?|老师|你呢)$")  # an aside only after a comma
_UNFINISHED = re.compile(
    r"\b(?:an?|the|my|your|his|our|their|some|very|am|is|are|was|were|be|to|of|in|at|for|with|and|but|because) ?$", re.I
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


def without_asides(text: str) -> str:
    """An English sentence without the Chinese before or after it (老师，… 对吗). Any other text, whole."""
    sentence = english_part(text)
    is_framed_in_chinese = not text[:1].isascii() and CHINESE.search(sentence)
    return sentence if sentence and sentence == _trimmed(text) and not is_framed_in_chinese else text


def _trimmed(piece: str) -> str:
    """Without the asides at either end. Chinese that goes on with the sentence stays: "I like it but 实在太贵"."""
    piece = _OPENING_ASIDE.sub("", piece.strip())
    english = _TO_LAST_LETTER.match(piece)
    if english is None:
        return piece
    is_unfinished = bool(_UNFINISHED.search(english[0]))
    for clause in _CLAUSE.finditer(piece, english.end()):
        mark, words = clause.groups()
        tag = _TAG.search(words)
        is_needed = is_unfinished and not mark and clause.start() == english.end()
        if _ABOUT_THE_SENTENCE.search(words) or (tag and not is_needed) or (mark and _SAID_APART.search(words)):
            return piece[: clause.start()].strip()
        if tag:  # "My mother is a 老师对吗"
            return piece[: clause.start(2) + tag.start()].strip()
    return piece


def _is_english_sentence(piece: str) -> bool:
    words = [word.lower() for word in english_words(piece)]
    runs = CHINESE.findall(piece)
    if not runs:
        return len(words) >= 3 and not GLUE_WORDS.isdisjoint(words)
    return len(words) > len(runs) and not GLUE_WORDS.isdisjoint(words) and sum(map(len, runs)) <= 2 * len(words)
