"""What the rule checker finds in a fixed body of text. After a change that was meant, run this file with
`--update-snapshot` and read the difference."""

import json
from pathlib import Path

from coach.checker.checker import CheckRequest
from coach.patterns.rules import all_rules
from domain.findings import Strictness

SNAPSHOT = Path(__file__).with_name("snapshot.txt")
CHATS = sorted((Path(__file__).parents[3] / "bench").glob("*_chat.jsonl"))


def texts():
    chat = (json.loads(line)["text"] for file in CHATS for line in file.read_text("utf-8").splitlines())
    examples = (text for rule in all_rules() for text in (*rule.wrong, *rule.right))
    return sorted({*chat, *examples})


def entry(verdict):
    found = (f"    {f.span!r} → {f.fix!r} [{f.pattern}] {f.reason}" for f in verdict.findings)
    return [repr(verdict.text), *found]


def test_the_findings_are_those_of_the_snapshot(checker, request):
    verdicts = checker.check_all([CheckRequest(text, Strictness.EXAM) for text in texts()])
    lines = [line for verdict in verdicts if verdict.findings for line in entry(verdict)]
    if request.config.getoption("--update-snapshot"):
        SNAPSHOT.write_text("\n".join(lines) + "\n", "utf-8")
    assert lines == SNAPSHOT.read_text("utf-8").splitlines()
