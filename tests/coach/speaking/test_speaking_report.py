import re
from dataclasses import replace
from datetime import UTC, date, datetime
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.speaking.data_line import Faulty
from coach.speaking.fixes import Fix, examples, fix_of
from coach.speaking.intake import Partial, Refused, Whole, take_in
from coach.speaking.layout import clean
from coach.speaking.pasting import Likeness, likeness
from coach.speaking.prompt import practice_prompt
from coach.speaking.report import NoDataLine, read_report
from coach.text.dates import DateError, parse_date
from domain.speaking import SpeakingPreferences
from tests.support.speaking_reports import LEND, PAST, PAST_AGAIN, UMS, report

NOW = datetime(2027, 2, 20, tzinfo=UTC)
REPORT = report()
HEAD, DATA = REPORT.rsplit("\n", 1)
FULL_WIDTH = str.maketrans("|=0123456789:/", "｜＝０１２３４５６７８９：／")


def read(text):
    """Without what depends on the layout."""
    session = read_report(clean(text))
    return replace(session, report="", transcript=" ".join(session.transcript.split()))


def test_every_part_is_read():
    session = read(REPORT)
    assert (session.date, session.cefr, session.ielts) == (date(2027, 2, 20), "B1", 5.5)
    assert list(session.scores.values()) == [47, 5, 6, 4, None, 6, 7, 8]
    assert session.transcript == "Me: Last night my aunt tell[G1] us a story. Can you borrow[V1] me your bike?"
    assert [(s.label, s.note) for s in session.slips] == [("G1", PAST[1][4:]), ("V1", "borrow -> lend")]
    assert session.expressions == ("on second thought", "run out of", "by the way")
    assert (session.focus_applied, session.did_well) == ("asked about last year.", "kept going after a mistake.")


DRESSED = {
    "bold": re.sub(r"^([A-Z][^:\n]+:|[A-Z ]{8,}.*)", r"**\1**", REPORT, flags=re.M),
    "bold values": re.sub(r"=([^ \n]+)", r"=**\1**", REPORT).replace("[G1]", "**[G1]**").replace("  G1", "- **G1**:"),
    "headings": re.sub(r"^(ANN|SESS|DATA)", r"### 📝 \1", REPORT, flags=re.M),
    "crlf": "\ufeff" + REPORT.replace("\n", "\r\n") + "\r\n",
    "fence": f"```text\n{REPORT}\n```",
    "fenced data": f"{HEAD}\n```\n{DATA}\n```",
    "inline code": f"{HEAD}\n`{DATA}`",
    "full width": REPORT.translate(FULL_WIDTH).replace("[", "【").replace("]", "】"),
    "chatter": f"好的！Here is your report:\n\n{REPORT}\n\nGreat job today! Want to go again?",
    "close chatter": f"Sure!\n{REPORT}\nSee you next time 😊",
    "from a terminal": re.sub(r"(?m)^(.+)$", "\x1b[32m\\1\x1b[0m", REPORT),
    "quoted": "\n".join(f"> {line}" for line in REPORT.split("\n")),
    "escaped": re.sub(r"([\[\]|])", r"\\\1", REPORT),
    "version 1": report(v=None),
    "remark on the label": REPORT.replace("DATA BLOCK", "DATA BLOCK (do not edit):"),
    "data beside the label": REPORT.replace("DATA BLOCK\n", "DATA BLOCK: "),
    "no label": REPORT.replace("DATA BLOCK\n", ""),
    "keys reversed": f"{HEAD}\n{' | '.join(reversed(DATA.split(' | ')))}",
    "spaces and capitals": f"{HEAD}\n{DATA.upper().replace('=', ' = ')}",
    "no spaces": f"{HEAD}\n{DATA.replace(' ', '')}|mood=good",
    "a key a line": f"{HEAD}\n" + DATA.replace(" | ", "\n"),
    "wrapped data": REPORT.replace("| lexis", "|\nlexis").replace("interaction=", "inter\naction="),
    "n/a and /10": REPORT.replace("=NA", "=N/A").replace("fluency=5", "fluency=5/10"),
    "no indent or blank lines": re.sub(r"\n\s*", "\n", REPORT),
    "double spaced": REPORT.replace("\n", "\n\n"),
    "listed expressions": re.sub(r" (\d)\) ", r"\n\1. ", REPORT),
    "other date in headings": REPORT.replace("— 2027-02-20", "— February 20, 2027"),
    "focus below the heading": re.sub(r"(Focus applied.*)\n\n(SESSION.*)", r"\2\n\n\1", REPORT),
    "data line twice": f"{REPORT}\n\n{DATA}",
}


@pytest.mark.parametrize("name", DRESSED)
def test_a_report_as_people_paste_it_reads_as_the_clean_one(name):
    assert likeness(DRESSED[name]) is Likeness.SCORED
    assert read(DRESSED[name]) == read(REPORT)


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"listening": None}, "缺少 listening"),
        ({"cefr": ""}, "缺少 cefr"),
        ({"grammar": 11}, "grammar=11 超出范围"),
        ({"fluency": 0}, "fluency=0 超出范围"),
        ({"lexis": -3}, "lexis=-3 超出范围"),
        ({"grammar": 5.5}, "grammar=5.5 不对"),
        ({"grammar": "5-6"}, "grammar=5-6 不对"),
        ({"native": "120/100"}, "native=120/100 超出范围"),
        ({"native": "5/10"}, "native=5/10 不对"),
        ({"ielts": "good"}, "ielts=good"),
        ({"date": "2027-02-30"}, "不是有效的日期"),
        ({"date": "03/04/2027"}, "分不清"),
        ({"grammar": "<n>"}, "grammar 还是占位符"),
        ({"date": "YYYY-MM-DD", "native": "__/100"}, "date、native 还是占位符"),
        ({"v": 3}, "v=3"),
        ({"grammar": "4 | grammar=6"}, "grammar 出现了两次"),
        ({"grammar": 11, "lexis": None}, "缺少 lexis；grammar=11"),
    ],
)
def test_a_fault_is_named(values, named):
    with pytest.raises(Faulty, match=re.escape(named)):
        read(report(**values))


def test_no_data_line():
    with pytest.raises(NoDataLine):
        read(HEAD)


def test_our_own_prompt_is_a_template_and_is_passed_over_before_a_real_report():
    prompt = practice_prompt(SpeakingPreferences(), date(2027, 2, 20))
    assert take_in(clean(prompt), None, [], NOW).is_template
    (session,) = take_in(clean(f"{prompt}\n\n{REPORT}"), None, [], NOW).sessions
    assert len(session.slips) == 2


def test_the_prompt_filled_in_is_a_report():
    prompt = practice_prompt(SpeakingPreferences(), None)
    filled = {"<date>": "2027-02-20", "<YYYY-MM-DD>": "2027-02-20", "<n>": "6", "<0-100>": "50", "<band>": "6.0"}
    text = re.sub("<[^<>]+>", lambda blank: filled.get(blank[0], "B2"), prompt[prompt.index("ANNOTATED") :])
    assert list(read(text).scores.values()) == [50, *[6] * 7]


def test_several_reports_in_one_paste_are_taken_together_or_not_at_all():
    both = take_in(clean(f"{REPORT}\n\n{report(PAST_AGAIN, date='2027-02-21')}"), None, [], NOW)
    assert [len(session.slips) for session in both.sessions] == [2, 1]
    refused = take_in(clean(f"{REPORT}\n\n{report(grammar=12)}"), None, [], NOW)
    assert isinstance(refused, Refused) and "第 2 份" in refused.problems[0]


def paste_all(parts):
    held, stored = None, []
    for part in parts:
        if likeness(part) is Likeness.NONE:
            return None
        taken = take_in(clean(part), held, stored, NOW)
        held = None if isinstance(taken, Whole) else taken.draft
        if isinstance(taken, Whole):
            assert not stored or taken.sessions[0].number == 1
            stored = [replace(taken.sessions[0], number=1, recorded_at=NOW)]
    assert held is None
    return read(stored[0].report)


LINES = [line for line in REPORT.split("\n") if line]


@pytest.mark.parametrize("cut", range(1, len(LINES)))
def test_two_parts_cut_at_any_line_in_either_order(cut):
    parts = "\n".join(LINES[:cut]), "\n".join(LINES[cut:])
    assert paste_all(parts) == paste_all(parts[::-1]) == read(REPORT)


@pytest.mark.parametrize("cuts", [(2, 6), (3, 12), (5, 21), (6, 22)])
def test_three_parts_in_any_order(cuts):
    parts = ["\n".join(LINES[start:end]) for start, end in zip((0, *cuts), (*cuts, None), strict=True)]
    assert [paste_all(order) for order in permutations(parts)] == [read(REPORT)] * 6


@pytest.mark.parametrize("cut", range(30, len(DATA) - len("listening=8"), 7))
def test_a_cut_within_the_data_line(cut):
    assert paste_all([f"{HEAD}\n{DATA[:cut]}", DATA[cut:]]) == read(REPORT)


def test_a_held_part_of_another_report_is_dropped():
    other = report(UMS, date="2027-02-11").partition("SESSION REPORT")[0]
    assert paste_all([other, REPORT]) == read(REPORT)
    assert paste_all([other, "SESSION REPORT" + REPORT.partition("SESSION REPORT")[2]]).transcript == ""


def test_the_transcript_of_the_next_report_does_not_join_the_last_session():
    stored = [replace(read_report(DATA), number=1, recorded_at=NOW)]
    tomorrow = report(date="2027-02-21").partition("SESSION REPORT")[0]
    assert isinstance(take_in(tomorrow, None, stored, NOW), Partial)


@pytest.mark.parametrize(
    "text",
    [
        "I wrote a session report yesterday.",
        "Session report: it went well",
        "The data block is broken at work",
        "G7 leaders met in Italy.\nG20 leaders did not.",
        "I passed N2 last year and want N1 next.",
        "Me: hello\nYou: hi",
        "Topic: my weekend",
        "x=1 | y=2 | z=3",
        "My IELTS scores\nListening: 7\nGrammar: 6\nFluency: 6",
        "Did well: not me, sadly",
        "ielts=6.5 is my goal",
        "session 2's grammar should be 5",
    ],
)
def test_chat_is_not_taken_for_a_report(text):
    assert likeness(text) in (Likeness.NONE, Likeness.FRAGMENT)


@given(
    st.lists(st.sampled_from([*LINES, "", "v=2", "8", "G1", "|", "  and on", "grammar="]), max_size=12), st.booleans()
)
def test_no_jumble_of_lines_breaks_the_reader(lines, is_held):
    taken = take_in(clean("\n".join(lines)), clean(report(grammar=11)) if is_held else None, [], NOW)
    assert DATA in lines or not isinstance(taken, Whole)


def test_a_tag_used_three_times_or_a_range_is_three_occurrences():
    assert len(read(report(("Um[F1], so, um[F1], yes, um[F1].", "F1  filler"))).slips) == 3
    assert [slip.label for slip in read(report((UMS[0], "F1-F3  filler"))).slips] == ["F1", "F2", "F3"]


def test_without_a_transcript_the_top_mistakes_count():
    session = read(REPORT[REPORT.index("SESSION REPORT") :])
    assert [(slip.label, slip.note) for slip in session.slips] == [("G1", "tell -> told"), ("V1", "borrow -> lend")]


@pytest.mark.parametrize(
    ("note", "fix"),
    [
        ("tell -> told (past event)", Fix("tell", "told", "past event")),
        ('"very love" → "really love"', Fix("very love", "really love", "")),
        ("Past tense: 'I don't go' => 'I didn't go'", Fix("I don't go", "I didn't go", "Past tense")),
        ("go -> went — it happened yesterday", Fix("go", "went", "it happened yesterday")),
        ('use "lend", not "borrow"', Fix("borrow", "lend", "")),
        ("go 应为 went", Fix("go", "went", "")),
        ("long hesitation", Fix("", "", "long hesitation")),
    ],
)
def test_fix_lines(note, fix):
    assert fix_of(note) == fix


@pytest.mark.parametrize(
    ("fault", "example"),
    [
        (LEND, ("Can you borrow me your bike?", "Can you lend me your bike?")),
        (("I go home and, um, go[G1] out.", "G1  go -> went"), ("I go home and go out.", "I go home and went out.")),
        (("There were a sea of man[N1].", "N1  a sea of man -> it was packed"), ("a sea of man", "it was packed")),
        (("He say[G1] sank[P1] you.", "G1  say -> said", "P1  thank sounded like sank"), ("He say", "He said")),
        (UMS, ("It was, um, cold and, um, wet and, um, dark.", "")),
    ],
)
def test_an_example_is_a_whole_sentence_only_if_all_of_it_can_be_mended(fault, example):
    session = read(report(fault))
    assert examples(session.transcript, session.slips)[0] == example


@pytest.mark.parametrize(
    "text", ["2027/2/20", "2027年2月20日", "20.02.2027", "2/20/2027", "Sat, 20th Feb 2027", "20-Feb-27", "46438"]
)
def test_dates(text):
    assert parse_date(text) == date(2027, 2, 20)


@pytest.mark.parametrize("text", ["today", "May", "2027-13-01", "1/2/27", "9" * 30, ""])
def test_no_date(text):
    with pytest.raises(DateError):
        parse_date(text)
