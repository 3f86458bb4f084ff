"""ECDICT, the English → Chinese dictionary: reading its file, and looking words up in the index made of it."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from coach.lexicon.index_file import IndexFile, new_index
from coach.lexicon.locate import card_key
from coach.text.language import CHINESE
from domain.errors import SetupError

INDEX_VERSION = 2
_COLUMNS = ("word", "phonetic", "translation", "collins", "oxford", "tag", "bnc", "frq", "exchange")
_HEADER_WITHIN_LINES = 10
_SAMPLE_BYTES = 1 << 16
_BATCH = 5000


@dataclass(frozen=True)
class Headword:
    word: str
    phonetic: str
    translation: str
    is_core: bool  # in the Oxford 3000, or with three Collins stars
    exams: str
    rank: int  # by frequency as a lemma; 0 if unranked
    lemma: str  # what it is an inflection of

    @property
    def is_attested(self) -> bool:
        """Most entries were gathered from the web, misspellings among them. These are on some list."""
        return bool(self.is_core or self.exams or self.rank)


class Dictionary:
    def __init__(self, folder: Path) -> None:
        self._file = IndexFile(folder)

    def find(self, english: str) -> Headword | None:
        rows = self._file.rows("SELECT * FROM headwords WHERE key = ?", card_key(english))
        found = (Headword(*row[1:]) for row in rows)
        return max(found, key=lambda headword: (headword.is_attested, headword.word == english), default=None)

    def tagged(self, exam: str) -> list[Headword]:
        """Reads the whole index."""
        return [Headword(*row[1:]) for row in self._file.rows("SELECT * FROM headwords WHERE instr(exams, ?)", exam)]


def write_index(source: Path, folder: Path) -> None:
    with source.open("rb") as file, new_index(folder) as index:
        index.execute("CREATE TABLE headwords (key, word, phonetic, translation, is_core, exams, rank, lemma)")
        encoding = _encoding_of(file.read(_SAMPLE_BYTES))
        file.seek(0)
        text = io.TextIOWrapper(file, encoding, newline="")
        rows = _rows(text, source)
        with tqdm(desc="整理英汉词典", total=source.stat().st_size, unit="B", unit_scale=True) as bar:
            try:
                while batch := list(islice(rows, _BATCH)):
                    index.executemany("INSERT INTO headwords VALUES (?, ?, ?, ?, ?, ?, ?, ?)", batch)
                    bar.update(file.tell() - bar.n)
            except (UnicodeError, csv.Error) as error:
                raise unusable(source, "内容已损坏，或不是 UTF-8 编码的 CSV") from error
        if not index.total_changes:
            raise unusable(source, "里面没有带中文释义的词条")
        index.execute("CREATE INDEX by_key ON headwords (key)")


def unusable(source: Path, why: str) -> SetupError:
    return SetupError(f"无法使用词典 {source}（{why}）：请把 PEILIAN_ECDICT 设为解压后的 ecdict.csv、download 或 off。")


def _encoding_of(sample: bytes) -> str:
    """A spreadsheet may have saved the file again, as UTF-16 or in Chinese Windows' own encoding."""
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(sample)
    except UnicodeDecodeError:
        return "gb18030"
    return "utf-8-sig"


def _header(text: io.TextIOWrapper, source: Path) -> tuple[list[str], str]:
    for line in islice(text, _HEADER_WITHIN_LINES):
        for delimiter in ",;\t|":
            names = [name.strip(' "\r\n\xa0').lower() for name in line.split(delimiter)]
            if "word" in names and "translation" in names:
                return names, delimiter
    raise unusable(source, "表头里没有 word 和 translation 两列")


def _rows(text: io.TextIOWrapper, source: Path) -> Iterator[tuple[str, str, str, str, bool, str, int, str]]:
    names, delimiter = _header(text, source)
    places = [names.index(column) if column in names else len(names) for column in _COLUMNS]
    for row in csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True):
        row += [""] * (len(names) + 1 - len(row))
        word, phonetic, translation, collins, oxford, exams, bnc, frq, exchange = [row[i].strip() for i in places]
        if word and CHINESE.search(translation):
            is_core = _number(oxford) > 0 or _number(collins) >= 3
            lemma = exchange.partition("0:")[2].partition("/")[0]
            yield card_key(word), word, phonetic, translation, is_core, exams, _number(frq) or _number(bnc), lemma


def _number(cell: str) -> int:
    if cell in ("", "0"):
        return 0
    return int(re.sub(r"[.,]0{1,2}$|\D", "", cell)[:9] or 0)
