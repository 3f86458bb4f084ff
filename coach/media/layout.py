"""From the lines found in a screenshot to running English text."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace

from wordfreq import zipf_frequency

from coach.engines.text_reader import TextLine
from coach.text.language import CHINESE, GLUE_WORDS, english_words

IsWord = Callable[[str], bool]

_PHONE_SHAPE = 1.6  # height to width
_BAR_SHARE = 0.2  # of the width: how far the bars at the top and bottom of a phone's screen reach
_FEWEST_WORDS_IN_PROSE = 3
_ADDRESS = re.compile(r"(?<!\S)\S*\w\.(?:com|org|net|cn|edu|gov|co|io)\b\S*")
_GLOSS = re.compile(r"(?:(?<!\s)\s++)?\([^()A-Za-z\u3400-\u9fff]*+[\u3400-\u9fff][^()A-Za-z]*\)")
_CHINESE_RUN = re.compile(r"[\u3400-\u9fff][^A-Za-z]*")
_MISSING_SPACE = re.compile(r"(?<=[a-z]{2}[,;:])(?=[A-Za-z])|(?<=[a-z]{2}[.?!])(?=[A-Z])")
_SENTENCE_END = re.compile(r"[.!?][\"”’')]*$")
_BULLET = re.compile(r"^(?:[•·●▪■*]\s*|-\s+|\d{1,2}[.)]\s+)")
_KNOWN_ZIPF = 2.0
_SHORT = GLUE_WORDS | {"as", "at", "be", "by", "if", "no", "or", "so", "up"}


def running_text(lines: Sequence[TextLine], width: int, height: int, is_word: IsWord) -> str:
    """Paragraphs, with a blank line between them. Chinese, and the phone's own bars, are left out."""
    rows = _rows([replace(line, text=unicodedata.normalize("NFKC", line.text).strip()) for line in lines])
    blocks = [block for block in _blocks(rows) if not _is_bar(block, width, height)]
    texts = (_GLOSS.sub(" ", _ADDRESS.sub("", _joined(block, is_word))) for block in blocks)
    pieces = (" ".join(piece.split()) for text in texts for piece in _CHINESE_RUN.split(text))
    return "\n\n".join(_with_lost_spaces(piece, is_word) for piece in pieces if english_words(piece))


def _rows(lines: Sequence[TextLine]) -> list[TextLine]:
    """A line with wide spaces may have been found in parts."""
    rows: list[TextLine] = []
    for line in sorted((line for line in lines if line.text), key=lambda line: line.left):
        for index, row in enumerate(rows):
            if abs(row.middle - line.middle) < line.height / 2 and line.left - row.right < line.height:
                rows[index] = replace(row, text=f"{row.text} {line.text}", right=line.right)
                break
        else:
            rows.append(line)
    return sorted(rows, key=lambda row: row.top)


def _blocks(rows: Sequence[TextLine]) -> list[list[TextLine]]:
    blocks: list[list[TextLine]] = []
    for row in rows:
        above = [block for block in blocks if block[-1].left < row.right and row.left < block[-1].right]
        nearest = max(above, key=lambda block: block[-1].top, default=None)
        margin = max(other.right for other in rows if other.left < row.right)
        if nearest and _continues(nearest, row, margin):
            nearest.append(row)
        else:
            blocks.append([row])
    return blocks


def _continues(block: Sequence[TextLine], row: TextLine, margin: float) -> bool:
    last = block[-1]
    gap, words = (row.top - last.bottom) / last.height, last.text.lower().split()
    if CHINESE.match(row.text) or _BULLET.match(row.text) or gap > 2:
        return False
    if last.text.endswith(("-", ",")) or words[-1] in GLUE_WORDS:
        return len(words) > 1 or last.text.endswith("-")
    if len(english_words(last.text)) < _FEWEST_WORDS_IN_PROSE:  # a label, or an entry of a word list
        return len(block) > 1 and row.text[0].islower()
    if row.text[0].islower():
        return True
    if gap > 1 and _SENTENCE_END.search(last.text):
        return False
    # A heading, a byline or a list item ends early or differs in size. A wrapped line had no room for the next word.
    first = row.text.split()[0]
    is_full = last.right + _letter_width(row) * (len(first) + 1) >= margin - last.height
    sizes = sorted(map(_letter_width, (last, row)))
    opens_sentence = first.lower() in GLUE_WORDS and first.partition("'")[0] != "I"
    return is_full and gap < 1.5 and sizes[1] < 1.25 * sizes[0] and not (opens_sentence and len(block) == 1)


def _letter_width(line: TextLine) -> float:
    """A steadier sign of the type's size than the height of its box."""
    return (line.right - line.left) / len(line.text)


def _is_bar(block: Sequence[TextLine], width: int, height: int) -> bool:
    """The status bar, the address or a tab."""
    line = block[0]
    at_an_edge = min(line.middle, height - line.middle) < _BAR_SHARE * width
    is_label = len(block) == 1 and len(english_words(line.text)) <= _FEWEST_WORDS_IN_PROSE
    return height > _PHONE_SHAPE * width and at_an_edge and is_label and not _SENTENCE_END.search(line.text)


def _joined(block: Sequence[TextLine], is_word: IsWord) -> str:
    text = _BULLET.sub("", block[0].text)
    for line in block[1:]:
        start, end = re.search(r"(?<![A-Za-z])([A-Za-z]++)-$", text), re.match(r"[A-Za-z]+", line.text)
        if not (start and end):
            text += f" {line.text}"
        else:  # "evi-dence" loses its hyphen, and "well-known" keeps it
            text = (text[:-1] if is_word(start[1] + end[0]) else text) + line.text
    return text


def _with_lost_spaces(text: str, is_word: IsWord) -> str:
    """The reader now and then runs two words together."""

    def parted(found: re.Match[str]) -> str:
        word = found[0]
        if is_word(word) or zipf_frequency(word, "en") >= _KNOWN_ZIPF:
            return word
        halves = ((word[:at], word[at:]) for at in range(1, len(word) - 1))
        pairs = [
            pair for pair in halves if all(is_word(half) and (len(half) > 2 or half.lower() in _SHORT) for half in pair)
        ]
        best = max(pairs, key=lambda pair: sum(zipf_frequency(half, "en") for half in pair), default=None)
        return " ".join(best) if best and (word.islower() or best[1] in GLUE_WORDS) else word

    return re.sub(r"\b[A-Za-z][a-z]{3,29}\b", parted, _MISSING_SPACE.sub(" ", text))
