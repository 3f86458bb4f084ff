"""Writing the data folder of Oral-English-Practice, version 2."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import replace

from coach.speaking.data_line import KEYS, VERSION, values_of
from coach.speaking.fixes import fix_of
from coach.speaking.focus import Rated, focus_block, name_of, recent_expressions, signal_of
from coach.speaking.ledger import Entry, ledger_of
from coach.speaking.prompt import practice_prompt
from coach.speaking.report_text import annotated, rewritten
from coach.transfer.format import Setting, Written
from coach.transfer.formats.speaking.files import PATTERN_KEYS
from domain.bundle import Bundle
from domain.speaking import SpeakingPreferences, SpeakingSession

_BANK = """\
# Mistake Bank

Mistakes made in two or more sessions, or three or more times in one. Two clean sessions resolve a row.

| key | pattern | example (wrong → right) | tag | class | count | first_seen | last_seen | clean_streak | status |
|-----|---------|-------------------------|-----|-------|-------|------------|-----------|--------------|--------|"""
_TRANSCRIPTS = """\
# Annotated Transcripts

## Annotation legend

**[G]** grammar · **[V]** missing or wrong word · **[N]** unnatural · **[F]** fluency · **[P]** pronunciation

## Format (one block per session)

```
## YYYY-MM-DD — Session NN
Topic: ...

Me: She walk[G1] to work.

  G1  walk -> walks

Coach note: ...
```

<!-- Sessions go below this line, the newest first. -->"""
_FOCUS = """\
# Next Session Focus

> Send the block below to the voice assistant, after the practice prompt.

**Status:** {count} logged.

## Paste this block into the App next time
```
{block}
```

## Difficulty signal for next session
{signal}

## Stubborn weaknesses to keep drilling (from the mistake bank)
{weaknesses}

## Expressions I should be actively using now
{expressions}"""


def write(bundle: Bundle, setting: Setting) -> Written:
    sessions = [replace(session, number=number) for number, session in enumerate(bundle.sessions, start=1)]
    ledger = ledger_of(sessions)
    rows = [_bank_row(entry) for entry in ledger.entries.values() if entry.is_promoted]
    keys = (f"s{one.number} {slip.label} {slip.pattern} {slip.note}" for one in sessions for slip in one.slips)
    texts = {
        ".schema": str(VERSION),
        ".gitignore": "*",
        "data.csv": _scores(sessions),
        "mistakes.md": "\n".join([_BANK, *(rows or ["| (no confirmed patterns yet) |"])]),
        "transcripts.md": "\n\n".join([_TRANSCRIPTS, *map(_block, reversed(sessions))]),
        "next-focus.md": _next_focus(sessions),
        "app-prompt.md": practice_prompt(SpeakingPreferences(), None),
        PATTERN_KEYS: "\n".join(["# Peilian's pattern for each fix line.", *keys]),
    }
    for session in sessions:
        texts[f"sessions/session-{session.number:02}-{session.date}.md"] = session.report or rewritten(session)
    return {path: f"{text.rstrip()}\n".encode(errors="replace") for path, text in texts.items()}


def _scores(sessions: Sequence[SpeakingSession]) -> str:
    text = io.StringIO()
    rows = ([session.number, *values_of(session).values()] for session in sessions)
    csv.writer(text, lineterminator="\n").writerows([["session", *KEYS], *rows])
    return text.getvalue()


def _key(entry: Entry) -> str:
    return f"{entry.slip.tag}-{entry.pattern}"


def _bank_row(entry: Entry) -> str:
    slip, fix = entry.slip, fix_of(entry.slip.note)
    cells = (
        _key(entry),
        name_of(slip, in_english=True),
        f'"{fix.wrong}" → "{fix.right}"' if fix.right else slip.note,
        slip.tag,
        "lex" if entry.is_lexical else "struct",
        str(entry.sessions),
        f"s{entry.first_seen}",
        f"s{entry.last_seen}",
        str(entry.clean_streak),
        "resolved" if entry.is_resolved else "active",
    )
    return f"| {' | '.join(cell.replace('|', '/') for cell in cells)} |"


def _block(session: SpeakingSession) -> str:
    heading = f"## {session.date} — Session {session.number:02}" + (
        f"\nTopic: {session.topic}" if session.topic else ""
    )
    note = f"Coach note: {session.coach_note}" if session.coach_note else ""
    return "\n\n".join(filter(None, (heading, annotated(session), note)))


def _next_focus(sessions: Sequence[SpeakingSession]) -> str:
    ledger, steps = ledger_of(sessions), []
    if sessions:
        signal = signal_of(sessions[-1])
        steps = [f"Ease: {_rated(signal.eased)}", f"Hold: {_rated(signal.held)}", f"Push: {_rated(signal.pushed)}"]
    weaknesses = []
    for entry in ledger.entries.values():
        if entry.is_active:
            retest = ", re-test" if entry in ledger.retested else ""
            weaknesses.append(f"{_key(entry)}: confirmed ({entry.sessions}){retest}")
        elif entry.is_resolved or entry.last_seen == len(sessions):
            weaknesses.append(f"{_key(entry)}: {'resolved' if entry.is_resolved else 'newly seen'}")
    return _FOCUS.format(
        count=f"{len(sessions)} session{'' if len(sessions) == 1 else 's'}",
        block=focus_block(sessions) if sessions else "(nothing yet: the first session fills this in)",
        signal=_bullets(steps),
        weaknesses=_bullets(weaknesses),
        expressions=_bullets(recent_expressions(sessions)),
    )


def _rated(rated: Sequence[Rated]) -> str:
    return ", ".join(f"{name} ({score})" for name, score in rated) or "none"


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items) or "- none yet"
