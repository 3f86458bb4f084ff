"""Lists the import and export formats. Readers are tried in the order given here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from coach.transfer.format import Files, Setting, Written
from coach.transfer.formats import anki, obsidian, table
from coach.transfer.formats.anki import text_export
from coach.transfer.formats.coach_folder import reader as coach_folder
from coach.transfer.formats.coach_folder import writer as coach_writing
from coach.transfer.formats.json_list import reader as json_list
from coach.transfer.formats.kindle import reader as kindle
from coach.transfer.formats.obsidian_cards import reader as obsidian_cards
from coach.transfer.formats.own_json import reader as json_import
from coach.transfer.formats.own_json import writer as json_export
from coach.transfer.formats.review_log import markdown as review_log
from coach.transfer.formats.speaking import reader as speaking_folder
from coach.transfer.formats.speaking import report as speaking_report
from coach.transfer.formats.speaking import writer as speaking_writing
from coach.transfer.formats.vocab_box import reader as vocab_box
from coach.transfer.formats.vocab_box import writer as vocab_box_writing
from coach.transfer.formats.youdao import reader as youdao
from domain.bundle import Bundle


@dataclass(frozen=True)
class Source:
    title: str
    read: Callable[[Files, Setting], Bundle | None]
    own_files: tuple[str, ...] = ()  # name patterns that no later reader is given, once this format is found
    suffixes: tuple[str, ...] = ()  # among several files, a reader that takes almost any text is given only these
    has_sides: bool = False  # which side of a card is its English is judged from the content, and may be swapped


@dataclass(frozen=True)
class Target:
    source: Source  # what reads it back
    write: Callable[[Bundle, Setting], Written]
    holds: tuple[str, ...]  # the fields of `Bundle` that it is for; none means all
    is_folder: bool = False
    main_file: str = ""  # of a folder: the one that is of use alone


JSON = Source("陪练的 JSON", json_import.read)
COACH = Source("english-learning-coach 的练习记录", coach_folder.read, coach_folder.OWN_FILES)
VOCAB_BOX = Source("english-exam-coach 的进度", vocab_box.read, ("*.jsonl",))
SPEAKING = Source("Oral-English-Practice 的口语记录", speaking_folder.read, speaking_folder.OWN_FILES)
OBSIDIAN = Source("Obsidian 单词库", obsidian.read, ("*.md",))
REVIEW_LOG = Source("vocabulary-anti-forgetting 的词表和进度", review_log.read)
ANKI = Source("Anki 牌组", anki.read, has_sides=True)
TABLE = Source("单词表", table.read, suffixes=(".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls"), has_sides=True)

# These see all files at once, since their files refer to each other.
FOLDER_SOURCES: tuple[Source, ...] = (JSON, COACH, VOCAB_BOX, SPEAKING, OBSIDIAN, REVIEW_LOG)
# These see one file at a time, and the first that knows it has it.
FILE_SOURCES: tuple[Source, ...] = (
    ANKI,
    Source("Kindle 生词本", kindle.read),
    Source("有道单词本", youdao.read),
    Source("口语报告", speaking_report.read),
    Source("Anki 导出的文本", text_export.read, has_sides=True),
    Source("Obsidian Spaced Repetition 卡片", obsidian_cards.read, has_sides=True),
    Source("JSON 单词表", json_list.read, suffixes=(".json", ".jsonl", ".txt"), has_sides=True),
    TABLE,
)

WITH_SIDES = frozenset(source.title for source in FILE_SOURCES if source.has_sides)

TARGETS: Mapping[str, Target] = {
    "json": Target(JSON, json_export.write, ()),
    "csv": Target(TABLE, table.write, ("cards",)),
    "anki": Target(ANKI, anki.write, ("cards",)),
    "obsidian": Target(OBSIDIAN, obsidian.write, ("cards",), is_folder=True),
    "review-log": Target(REVIEW_LOG, review_log.write, ("cards",), True, "review_log.md"),
    "coach": Target(COACH, coach_writing.write, ("events", "checkpoints"), True, "events.jsonl"),
    "vocab-box": Target(VOCAB_BOX, vocab_box_writing.write, ("cards", "mistakes", "attempts"), True, "vocab-box.json"),
    "speaking": Target(SPEAKING, speaking_writing.write, ("sessions",), is_folder=True),
}
