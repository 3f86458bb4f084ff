"""Reading the data folder of Oral-English-Practice, version 1 or 2."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from coach.speaking.data_line import VERSION, values_of
from coach.speaking.layout import clean, lines_of
from coach.speaking.report import with_text
from coach.speaking.slip_keys import Keyer, with_pattern
from coach.text.decoding import decode_text
from coach.transfer.format import Files, Setting, Unreadable
from coach.transfer.formats.common.text import text_of_file
from coach.transfer.formats.speaking import files as speaking_files
from coach.transfer.formats.speaking.bank import carry_bank
from coach.transfer.formats.speaking.files import PATTERN_KEYS, Block, Row
from coach.transfer.formats.speaking.report import sessions_in
from domain.bundle import Bundle, Skipped
from domain.speaking import SpeakingSession

_NAMED = (".schema", "mistakes.md", "transcripts.md", PATTERN_KEYS)
OWN_FILES = (*_NAMED, "data.csv", "next-focus.md", "app-prompt.md", "session-*.md", ".oral-english-data-path")
MOST_SESSIONS = 5000
_SESSION_FILE = re.compile(r"session[-_ ]?(\d{1,6})(?!\d).*\.(?:md|txt)", re.IGNORECASE)
_BACKUP = re.compile(r"(?:^|/)backups/\d{8}T", re.IGNORECASE)
_HEAD_LENGTH = 4000


@dataclass
class _Folder:
    rows: list[Row] = field(default_factory=list)
    reports: list[tuple[int, str]] = field(default_factory=list)  # the number in each name, and the path
    named: dict[str, str] = field(default_factory=dict)  # paths
    has_scores: bool = False


def read(files: Files, _setting: Setting) -> Bundle | None:
    bundle, keyer = Bundle(), Keyer()
    for folder in _folders(files):
        texts = {name: decode_text(files[path]) for name, path in folder.named.items()}
        version = texts.get(".schema", "").strip()
        if version.isdecimal() and float(version) > VERSION:
            raise Unreadable(f"这个口语文件夹的版本是 {version[:8]}，我只能读 1 和 2：请升级陪练后再导入。")
        if max(len(folder.rows), len(folder.reports)) > MOST_SESSIONS:
            raise Unreadable(f"口语记录超过了 {MOST_SESSIONS} 次：请分成几个文件夹再导入。")
        blocks = speaking_files.transcript_blocks(texts.get("transcripts.md", ""))
        keys = speaking_files.pattern_keys(texts.get(PATTERN_KEYS, ""))
        numbered = _sessions(files, folder, bundle.skipped)
        sessions = {
            number: keyer.keyed(_with_keys(_with_block(session, blocks.get(number)), number, keys))
            for number, session in numbered.pop(0).items()
        }
        if path := folder.named.get("mistakes.md"):
            carry_bank(sessions, speaking_files.bank_rows(path, texts["mistakes.md"], bundle.skipped), bundle.skipped)
        bundle.sessions += [*sessions.values(), *(keyer.keyed(one) for extra in numbered for one in extra.values())]
    if bundle.skipped and not bundle.sessions:
        first = bundle.skipped[0]
        raise Unreadable(f"口语记录都不能导入。{first.where}：{first.why}。")
    return bundle if bundle.sessions else None


def _folders(files: Files) -> list[_Folder]:
    found: dict[str, _Folder] = defaultdict(_Folder)
    for path in (path for path in files if not _BACKUP.search(path)):
        parent, _, name = path.rpartition("/")
        if match := _SESSION_FILE.fullmatch(name):
            found[re.sub(r"(?i)(?:^|/)sessions$", "", parent)].reports.append((int(match[1]), path))
        elif name.lower() in _NAMED:
            found[parent].named[name.lower()] = path
        elif name.lower().endswith((".csv", ".tsv")) and (not found[parent].has_scores or name.lower() == "data.csv"):
            text = text_of_file(files[path]) or ""
            if speaking_files.score_rows(path, text[:_HEAD_LENGTH]) is not None:
                found[parent].rows = speaking_files.score_rows(path, text) or []
                found[parent].has_scores = True
    return [folder for folder in found.values() if folder.has_scores or _has_a_report(files, folder)]


def _has_a_report(files: Files, folder: _Folder) -> bool:
    """Other programs name their files session-1.md too."""
    return any(re.search(r"DATA BLOCK|cefr ?=", decode_text(files[path])) for _, path in folder.reports)


def _sessions(files: Files, folder: _Folder, skipped: list[Skipped]) -> list[dict[int, SpeakingSession]]:
    """By number; sessions whose number is already taken go into further tables. sessions/ is the authority."""
    tables: list[dict[int, SpeakingSession]] = [{}]

    def keep(number: int, session: SpeakingSession) -> None:
        if number in tables[-1]:
            tables.append({})
        next(table for table in tables if number not in table)[number] = session

    rows = {row.number: row for row in folder.rows}
    for number, path in sorted(folder.reports):
        text, faults, row = decode_text(files[path]), list[Skipped](), rows.get(number)
        read = sessions_in(path, text, faults)
        if not read and row and row.session:  # the report was cut short, and its row was not
            read, faults = [with_text(row.session, lines_of(clean(text)))], []
        for session in read:
            keep(number, session)
        skipped += faults
    filed, scored = {number for number, _ in folder.reports}, [values_of(one) for one in tables[0].values()]
    for row in folder.rows:
        if row.session is None:
            skipped += [] if row.number in tables[0] else [Skipped(row.where, row.problem)]
        elif not filed:
            keep(row.number, row.session)
        elif values_of(row.session) not in scored:
            why = "和 sessions/ 里的报告不一致" if row.number in filed else "sessions/ 里没有这一次的报告"
            skipped.append(Skipped(row.where, f"{why}，以 sessions/ 为准"))
    return tables


def _with_block(session: SpeakingSession, block: Block | None) -> SpeakingSession:
    if block is None or block.date not in (None, session.date):
        return session
    noted = with_text(session, block.lines)
    session = replace(session, topic=noted.topic or session.topic, coach_note=noted.coach_note or session.coach_note)
    is_fuller = len(noted.slips) > len(session.slips) or (noted.transcript and not session.transcript)
    return replace(session, transcript=noted.transcript, slips=noted.slips) if is_fuller else session


def _with_keys(session: SpeakingSession, number: int, keys: dict[tuple[int, str], tuple[str, str]]) -> SpeakingSession:
    given = (keys.get((number, slip.label), ("", "")) for slip in session.slips)
    slips = (
        with_pattern(slip, pattern) if note == slip.note else slip
        for slip, (pattern, note) in zip(session.slips, given, strict=True)
    )
    return replace(session, slips=tuple(slips))
