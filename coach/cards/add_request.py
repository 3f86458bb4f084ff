"""What the text after /add is: words, words with their meanings, a sentence, or a paragraph."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from coach.text.language import CHINESE, GLUE_WORDS, english_words, sentences
from coach.text.plain import plain

_TAG = re.compile(r"(?<!\S)[#＃]([^\W\d]\w{0,29})")
_BULLET = re.compile(r"^\s*(?:[-*•·]|\d+[.、)）])\s*")
_LIST_SEPARATOR = re.compile(r"[,，、;；]")
# What word lists put between a word and its meaning.
_PHONETIC = re.compile(
    r"(?:(?<!\s)\s++)?(?:[英美]\s*)?(?:(?<![A-Za-z])/[^/\s][^/\u3400-\u9fff]*/|\[[^\[\]\u3400-\u9fff]+\])"
)
_PART_OF_SPEECH = re.compile(
    r"(?<![A-Za-z'’])(?:(?:n|v|vt|vi|a|ad|adj|adv|prep|conj|pron|phr)\.[\s/&]*+){1,6}(?=[(（\u3400-\u9fff])"
)
_PAIR = re.compile(
    r"([^=＝\t\u3400-\u9fff]+?)(?:[=＝\t][\s=＝]*+(.*)"
    r"|(?<![\s:：—–-])[\s:：—–-]*+([(（]?[\u3400-\u9fff](?:[^A-Za-z]|s[bt]h?)*))"
)
_NEXT_PAIR = re.compile(
    r"(?<=[\u3400-\u9fff)）])[\s,，、;；]+(?=(?!s[bt])[A-Za-z][A-Za-z' -]*+[\s=＝:：]*+[\u3400-\u9fff])"
)
_REVERSED_PAIR = re.compile(
    r"([^=＝\u3400-\u9fff]*+[\u3400-\u9fff][^=＝]*+[=＝]|[\u3400-\u9fff]++[\s:：]++)([^\u3400-\u9fff]+)"
)
_SUBJECTS = ("i", "you", "he", "she", "it", "we", "they", "how", "what")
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
    may_be_list: bool = False  # "apple banana" and "climate policy" look alike, so the learner is asked


def parse_add(text: str, is_entry: Callable[[str], bool]) -> AddRequest:
    """`is_entry` says whether a dictionary has the phrase."""
    tags, text = tuple(_TAG.findall(text)), _TAG.sub("", text).strip()
    if not english_words(text):
        return AddRequest(chinese=text if CHINESE.search(text) else "", tags=tags)
    wanted = [one for line in text.splitlines() for part in _parts(line) for one in _in_part(part, is_entry)]
    prose = [one.english for one in wanted if one.is_sentence and not one.chinese]
    is_long = len(sentences("\n".join(prose))) > 1 or len(english_words(" ".join(prose))) > _LONGEST_SENTENCE_WORDS
    if is_long and 2 * len(prose) >= len(wanted):
        return AddRequest(paragraph=text, tags=tags)
    only = wanted[0].english if len(wanted) == 1 and wanted[0] == Wanted(wanted[0].english) else ""
    return AddRequest(tuple(wanted), tags=tags, may_be_list=" " in only and _is_bare_words(only) and not is_entry(only))


def _parts(line: str) -> list[str]:
    line = _BULLET.sub("", line)
    if CHINESE.search(line):
        line = _PART_OF_SPEECH.sub("", _PHONETIC.sub(" ", line))
    parts = [part.strip() for part in _NEXT_PAIR.split(line) if part.strip()]
    # "I need to 报销 my 车费" is one sentence, not two pairs.
    return [line.strip()] if len(parts) > 1 and _is_clause(CHINESE.split(line)[0]) else parts


def _in_part(part: str, is_entry: Callable[[str], bool]) -> list[Wanted]:
    if reverse := _REVERSED_PAIR.fullmatch(part):
        part = f"{reverse[2]}={reverse[1].rstrip('=＝:： ')}"
    if (pair := _PAIR.fullmatch(part)) and english_words(pair[1]):
        english, chinese = _tidy(pair[1]), (pair[2] or pair[3] or "").strip(" ,，、;；")
        *earlier, last = (piece.strip() for piece in _LIST_SEPARATOR.split(english))
        if earlier and not is_entry(english) and all(word.isalpha() and is_entry(word) for word in (*earlier, last)):
            return [*map(Wanted, earlier), Wanted(last, chinese)]
        return [Wanted(english, chinese, _is_sentence(english) and not is_entry(english))]
    part = _tidy(part)
    if is_entry(part):
        return [Wanted(part)]
    pieces = [piece.strip() for piece in _LIST_SEPARATOR.split(part) if piece.strip()]
    if len(pieces) > 1 and all(is_entry(piece) or not _is_clause(piece) for piece in pieces):
        return [Wanted(piece.rstrip(".")) for piece in pieces]
    if len(part.split()) > _LONGEST_PHRASE_WORDS and _is_bare_words(part):
        return [Wanted(word) for word in part.split()]
    return [Wanted(part, is_sentence=_is_sentence(part))]


def _tidy(english: str) -> str:
    return " ".join(plain(english).split()).strip('"')


def _is_bare_words(text: str) -> bool:
    words = text.lower().split()
    return 10 * sum(word in GLUE_WORDS for word in words) < len(words) and not _ends_sentence(text)


def _ends_sentence(text: str) -> bool:
    return text.endswith((".", "!", "?"))


def _is_clause(text: str) -> bool:
    words = text.lower().split()
    return len(words) > _LONGEST_PHRASE_WORDS or (len(words) > 1 and re.sub("'.*", "", words[0]) in _SUBJECTS)


def _is_sentence(text: str) -> bool:
    return len(text.split()) > 1 and (_ends_sentence(text) or any(map(_is_clause, _LIST_SEPARATOR.split(text))))
