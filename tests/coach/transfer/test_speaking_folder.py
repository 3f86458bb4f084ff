import re
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.speaking.amending import amended
from coach.speaking.history import unseen
from coach.speaking.ledger import ledger_of
from coach.transfer.format import Unreadable
from coach.transfer.formats.speaking import reader as speaking_folder
from coach.transfer.formats.speaking import report as speaking_report
from coach.transfer.formats.speaking.writer import write
from domain.bundle import Bundle
from domain.speaking import DIMENSIONS
from tests.support.speaking_reports import FLAWLESS, LEND, LEND_AGAIN, PAST, PAST_AGAIN, UMS, report, sessions_of

REPORTS = [report(PAST, UMS), report(PAST_AGAIN, LEND, grammar=5), report(LEND_AGAIN, date="2027-02-22")]
SESSIONS = [replace(one, topic="bikes", coach_note="cheerful.") for one in sessions_of(*REPORTS)]
FOLDER = write(Bundle(sessions=SESSIONS), None)
FIRST, LAST = "sessions/session-01-2027-02-20.md", "sessions/session-03-2027-02-22.md"
V1_HEADER = "| id | pattern | example (wrong → right) | tag | count | first_seen | last_seen | clean_streak | status |"


def read(files):
    bundle = speaking_folder.read(files, None)
    return [replace(one, number=n) for n, one in enumerate(bundle.sessions, start=1)], bundle.skipped


def essence(sessions):
    """A reason is worked out again, and a session of bare scores gains a report."""
    return [replace(one, report="", slips=[replace(slip, reason="") for slip in one.slips]) for one in sessions]


def without(*starts):
    return {path: content for path, content in FOLDER.items() if not path.startswith(starts)}


def edited(path, change):
    return FOLDER | {path: change(FOLDER[path].decode()).encode()}


def test_the_folder_has_the_layout_of_its_own_project():
    assert FOLDER[".schema"] == b"2\n"
    assert FOLDER["data.csv"].decode().split("\n")[:2] == [
        "session,date,cefr,ielts,native,fluency,lexis,grammar,pronunciation,discourse,interaction,listening",
        "1,2027-02-20,B1,5.5,47,5,6,4,NA,6,7,8",
    ]
    assert re.findall(r"^## \d.* — Session (\d+)", FOLDER["transcripts.md"].decode(), re.M) == ["03", "02", "01"]
    rows = [line.split(" | ") for line in FOLDER["mistakes.md"].decode().split("\n") if re.match(r"\| [A-Z]-", line)]
    assert [row[3:] for row in rows] == [
        ["G", "struct", "2", "s1", "s2", "1", "active |"],
        ["F", "struct", "1", "s1", "s1", "2", "resolved |"],
        ["V", "lex", "2", "s2", "s3", "0", "active |"],
    ]
    assert "- Ease: grammar (4)" in FOLDER["next-focus.md"].decode()


def test_an_empty_history_has_the_placeholders():
    files = write(Bundle(), None)
    assert b"| (no confirmed patterns yet" in files["mistakes.md"] and b"```\n(nothing yet" in files["next-focus.md"]
    assert speaking_folder.read(files, None) is None


words = st.text("abcde<&'中", min_size=1, max_size=6).map("x{}".format)
faults = st.sampled_from([PAST, PAST_AGAIN, LEND, LEND_AGAIN, UMS, FLAWLESS]) | st.builds(
    lambda tag, wrong, right: (f"I said {wrong}[{tag}7] then.", f"{tag}7  {wrong} -> {right}"),
    st.sampled_from("GVNFP"),
    words,
    words,
)
reports = st.builds(
    lambda faults, values, is_bare: report(*faults, **values).rpartition("\n" if is_bare else "\0")[2],
    st.lists(faults, min_size=1, max_size=3),
    st.fixed_dictionaries(
        {name: st.integers(1, 10) | st.just("NA") for name in DIMENSIONS}
        | {"date": st.dates(date(2020, 1, 1), date(2030, 1, 1)), "native": st.integers(0, 100) | st.just("NA")}
        | {"cefr": st.sampled_from(["A2", "B1+", "B2, nearly C1"]), "ielts": st.sampled_from(["6", "6.5", "NA"])}
        | {"focus": st.sampled_from([None, "none given.", "stories."])}
    ),
    st.sampled_from([False, False, False, True]),
)
amendments = st.sampled_from([("grammar", "9"), ("date", "2021-05-06"), ("native", "NA"), ("transcript", "Hello.")])


@given(st.lists(reports, min_size=1, max_size=6), st.none() | amendments)
def test_what_is_written_reads_back_the_same(texts, amendment):
    sessions = sessions_of(*texts)
    if amendment:
        sessions[0] = amended(sessions[0], *amendment)
    files = write(Bundle(sessions=sessions), None)
    again, skipped = read(files)
    assert essence(again) == essence(sessions) and not skipped
    assert write(Bundle(sessions=again), None) == files
    assert unseen(sessions, again) == []


def test_a_key_that_only_the_checker_could_give_survives():
    first = SESSIONS[0]
    sessions = [replace(first, slips=(replace(first.slips[0], pattern="verb-tense"), *first.slips[1:]))]
    assert read(write(Bundle(sessions=sessions), None))[0][0].slips[0].pattern == "verb-tense"


MESSY = {
    "deep, with backups": {f"我的/log/{path}": content for path, content in FOLDER.items()}
    | {"我的/log/backups/20270220T010101Z/data.csv": FOLDER["data.csv"].replace(b"2027", b"2026")},
    "gb18030 and crlf": {path: raw.decode().replace("\n", "\r\n").encode("gb18030") for path, raw in FOLDER.items()},
    "utf-16": {path: raw.decode().encode("utf-16") for path, raw in FOLDER.items()},
    "no keys of ours": without("pattern-keys"),
    "version 1": without(".schema", "pattern-keys", "mistakes.md")
    | {"data.csv": re.sub(rb"(?m)^\w+,", b"", FOLDER["data.csv"])},
    "cut short before the row": edited("data.csv", lambda text: text[: text.index("\n3,")]),
    "cut short within the row": edited("data.csv", lambda text: text[:-9]),
    "no data.csv": without("data.csv"),
    "unpadded": without(FIRST) | {"sessions/Session-1-2027-02-20.md": FOLDER[FIRST]},
    "saved by a spreadsheet": edited(
        "data.csv", lambda text: "口语\n\n" + text.replace(",", ";").replace("5.5", "5,5").replace("-02-", "/2/")
    ),
    "fenced, with exponents": edited("data.csv", lambda text: f"```\n{text.replace('5.5', '5.5E+00')}```"),
    "report cut short": edited(LAST, lambda text: text[: text.index("DATA BLOCK")]),
}


@pytest.mark.parametrize("name", MESSY)
def test_a_messy_folder_reads_as_the_clean_one(name):
    sessions, skipped = read(MESSY[name])
    assert essence(sessions) == essence(SESSIONS) and not skipped


def test_without_sessions_the_rows_and_transcripts_serve():
    sessions, skipped = read(without("sessions/"))
    assert [(one.scores, one.transcript, one.topic) for one in sessions] == [
        (one.scores, one.transcript, "bikes") for one in SESSIONS
    ]
    assert not skipped


def test_sessions_is_the_authority_and_a_row_that_disagrees_is_named():
    sessions, skipped = read(without(LAST, "mistakes.md"))
    assert len(sessions) == 2 and [one.where for one in skipped] == ["data.csv 第 4 行"]
    sessions, (note,) = read(edited("data.csv", lambda text: text.replace("47,5,6,4", "47,5,6,9", 1)))
    assert sessions[0].scores["grammar"] == 4 and "不一致" in note.why


def test_a_broken_record_is_named_and_skipped():
    sessions, (broken,) = read({"scores.csv": FOLDER["data.csv"].replace(b"47,5,6,5", b"47,5,6,55")})
    assert len(sessions) == 2 and broken.where == "scores.csv 第 3 行" and "grammar=55" in broken.why


def test_a_row_of_the_bank_that_no_transcript_shows_is_kept():
    rows = [
        '| 1 | missing third-person -s | "she cook" → "she cooks" | G | 2 | s1 | s3 | 0 | active |',
        '| 2 | flat intonation | "Really?" | P | 1 | s1 | s1 | 2 | resolved |',
        "| 3 | broken | G | many |",
    ]
    sessions, (broken,) = read({"data.csv": FOLDER["data.csv"], "mistakes.md": "\n".join([V1_HEADER, *rows]).encode()})
    entries = ledger_of(sessions).entries
    assert {key: (one.is_promoted, one.sessions, one.first_seen, one.last_seen) for key, one in entries.items()} == {
        "third-person-s": (True, 2, 1, 3),
        "pronunciation-intonation": (True, 1, 1, 1),
    }
    assert entries["pronunciation-intonation"].is_resolved
    assert broken.where == "mistakes.md 第 4 行"


def test_a_newer_folder_is_refused():
    with pytest.raises(Unreadable, match="版本是 3"):
        read(FOLDER | {".schema": b"3\n"})


def test_other_files_are_not_ours():
    files = {"words.csv": b"word,date\napple,2027-01-01\n", "session-1.md": b"# Notes", "mistakes.md": b"# Mine"}
    assert speaking_folder.read(files, None) is None and speaking_report.read(files, None) is None


def test_a_lone_report_file():
    bundle = speaking_report.read({"报告.txt": "\n\n".join([*REPORTS, report(lexis=0)]).encode("utf-16")}, None)
    assert [one.slips for one in bundle.sessions] == [one.slips for one in SESSIONS]
    assert [one.where for one in bundle.skipped] == ["报告.txt 第 4 份报告"]
    with pytest.raises(Unreadable, match="lexis=0"):
        speaking_report.read({"report.txt": report(lexis=0).encode()}, None)
