"""What the text after /add is: words, words with their meanings, a sentence, or a paragraph."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from coach.correction.passage import plain
from coach.language import CHINESE, GLUE_WORDS, english_words, sentences

_TAG = re.compile(r"(?<!\S)[#＃]([^\W\d]\w{0,29})")
_BULLET = re.compile(r"^\s*(?:[-*•·]|\d+[.、)）])\s*")
_LIST_SEPARATOR = re.compile(r"[,，、;；]")
_MEANING = re.compile(
    r"(?P<english>[^=＝\t\u3400-\u9fff]+?)"
    r"(?:\s*[=＝\t]\s*|(?:\s+(?:n|v|vt|vi|adj|adv|prep)\.)?[\s:：—–-]*(?=[(（]?[\u3400-\u9fff]))(?P<chinese>.*)"
)
_NEXT_PAIR = re.compile(r"(?<=[\u3400-\u9fff])[\s,，、;；]+(?=[A-Za-z][A-Za-z' -]*\s*[=＝]\s*[\u3400-\u9fff])")
_LONGEST_PHRASE_WORDS, _LONGEST_SENTENCE_WORDS = 5, 35


@dataclass(frozen=True)
class Wanted:
    english: str
    chinese: str = ""
    is_sentence: bool = False


@dataclass(frozen=True)
class AddRequest:
    wanted: tuple[Wanted, ...] = ()
    paragraph: str = ""
    chinese: str = ""  # a Chinese word alone, whose English is sought
    tags: tuple[str, ...] = ()


def parse_add(text: str, is_entry: Callable[[str], bool]) -> AddRequest:
    """`is_entry` says whether a dictionary has the phrase."""
    tags, text = tuple(_TAG.findall(text)), _TAG.sub("", text).strip()
    if not english_words(text):
        return AddRequest(chinese=text if CHINESE.search(text) else "", tags=tags)
    lines = [_BULLET.sub("", part).strip() for line in text.splitlines() for part in _NEXT_PAIR.split(line)]
    wanted = [one for line in lines if line for one in _in_line(line, is_entry)]
    prose = [one.english for one in wanted if one.is_sentence and not one.chinese]
    is_long = len(sentences("\n".join(prose))) > 1 or len(english_words(" ".join(prose))) > _LONGEST_SENTENCE_WORDS
    if is_long and 2 * len(prose) >= len(wanted):
        return AddRequest(paragraph=text, tags=tags)
    return AddRequest(tuple(wanted), tags=tags)


def _in_line(line: str, is_entry: Callable[[str], bool]) -> list[Wanted]:
    if reverse := re.fullmatch(r"([^=＝]*[\u3400-\u9fff][^=＝]*)[=＝]([^\u3400-\u9fff]+)", line):
        line = f"{reverse[2]}={reverse[1]}"
    if (pair := _MEANING.fullmatch(line)) and english_words(pair["english"]):
        english = _tidy(pair["english"])
        return [Wanted(english, pair["chinese"].strip(), _is_sentence(english) and not is_entry(english))]
    line = _tidy(line)
    if is_entry(line):
        return [Wanted(line)]
    pieces = [piece.strip() for piece in _LIST_SEPARATOR.split(line) if piece.strip()]
    if len(pieces) > 1 and all(is_entry(piece) or not _is_clause(piece) for piece in pieces):
        return [Wanted(piece.rstrip(".")) for piece in pieces]
    words = line.split()
    glue = sum(word.lower() in GLUE_WORDS for word in words)
    if len(words) > 2 and 10 * glue < len(words) and not _ends_sentence(line):
        return [Wanted(word) for word in words]
    return [Wanted(line, is_sentence=_is_sentence(line))]


def _tidy(english: str) -> str:
    return " ".join(plain(english).split()).strip('"')


def _ends_sentence(text: str) -> bool:
    return text.endswith((".", "!", "?"))


def _is_clause(text: str) -> bool:
    words = text.lower().split()
    return len(words) > _LONGEST_PHRASE_WORDS or (
        len(words) > 1 and re.sub("'.*", "", words[0]) in ("i", "you", "he", "she", "it", "we", "they", "how", "what")
    )


def _is_sentence(text: str) -> bool:
    return len(text.split()) > 1 and (_ends_sentence(text) or any(map(_is_clause, _LIST_SEPARATOR.split(text))))
