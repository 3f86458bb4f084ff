"""What the next conversation should work on, in words for the voice assistant."""

from collections.abc import Sequence
from dataclasses import dataclass

from coach.patterns import describe
from coach.patterns.naming.notes import DELIVERIES
from coach.speaking.fixes import fix_of
from coach.speaking.ledger import Entry, ledger_of
from domain.speaking import DIMENSIONS, Slip, SpeakingSession, Tag

EASE_UP_TO, PUSH_FROM = 4, 8
_MOST_HABITS, _MOST_NEW, _MOST_EXPRESSIONS, _LONGEST_QUOTE = 5, 3, 5, 80
# How to go easier, and how to go harder.
_ADJUSTMENTS = {
    "fluency": ("give me time to think and let me finish", "ask for longer answers with no time to prepare"),
    "lexis": ("stay with everyday topics and offer a word when I am stuck", "make me use idioms and precise words"),
    "grammar": ("ask things that need only simple sentences", "draw out conditionals and complex sentences"),
    "pronunciation": ("say hard words slowly and let me repeat them", "work on my linking and intonation"),
    "discourse": ("ask for one point at a time", "have me build a longer argument"),
    "interaction": ("lead the talk with direct questions", "disagree with me and make me lead"),
    "listening": ("speak slowly, in short sentences", "speak at full native speed"),
}

Rated = tuple[str, int]  # a dimension and its score


@dataclass(frozen=True)
class Signal:
    """From one session alone. A dimension that was not rated is in none of the three."""

    eased: tuple[Rated, ...]
    held: tuple[Rated, ...]
    pushed: tuple[Rated, ...]


def signal_of(session: SpeakingSession) -> Signal:
    rated = [(name, score) for name in DIMENSIONS if (score := session.scores[name]) is not None]
    return Signal(
        tuple(one for one in rated if one[1] <= EASE_UP_TO),
        tuple(one for one in rated if EASE_UP_TO < one[1] < PUSH_FROM),
        tuple(one for one in rated if one[1] >= PUSH_FROM),
    )


def name_of(slip: Slip, *, in_english: bool) -> str:
    if delivery := DELIVERIES.get(slip.pattern):
        return delivery.english_title if in_english else delivery.title
    pattern = describe(slip.pattern, slip.title)
    return (slip.title or pattern.english_title) if in_english else pattern.title


def example_of(slip: Slip) -> str:
    fix = fix_of(slip.note)
    return _short(f"{fix.wrong} → {fix.right}" if fix.right else slip.note)


def recent_expressions(sessions: Sequence[SpeakingSession]) -> list[str]:
    latest_first = (text for session in reversed(sessions[-2:]) for text in session.expressions)
    return list(dict.fromkeys(latest_first))[:_MOST_EXPRESSIONS]


def focus_block(sessions: Sequence[SpeakingSession], typed_habits: Sequence[str] = ()) -> str:
    """`typed_habits` names patterns that recur in the learner's writing."""
    lines = _after(sessions) if sessions else ["This is my first session, so please try a range of topics and tenses."]
    if typed_habits:
        lines.append(f"In writing I also slip on these, so listen for them: {'; '.join(typed_habits)}.")
    return "\n".join(["FOCUS for this session. Thank you for helping me with these.", *lines])


def _after(sessions: Sequence[SpeakingSession]) -> list[str]:
    ledger, last, lines = ledger_of(sessions), sessions[-1], []
    if habits := [entry for entry in ledger.active if not entry.is_lexical][:_MOST_HABITS]:
        lines += ["Please steer the talk so that I can practise what I keep getting wrong:", *map(_habit, habits)]
    if ledger.retested:
        lines += ["Give me a natural chance to use each of these, without saying it first:"]
        lines += map(_retest, ledger.retested)
    new = [entry for entry in ledger.entries.values() if entry.last_seen == last.number and not entry.is_promoted]
    if new:
        lines.append(f"New last time, so just listen for: {'; '.join(example_of(e.slip) for e in new[:_MOST_NEW])}.")
    signal = signal_of(last)
    lines += (f"Ease {name} (last score {score}/10): {_ADJUSTMENTS[name][0]}." for name, score in signal.eased)
    lines += (f"Push {name} (last score {score}/10): {_ADJUSTMENTS[name][1]}." for name, score in signal.pushed)
    lines.append("Keep the rest as hard as last time." if signal.eased or signal.pushed else "Keep the same level.")
    if expressions := recent_expressions(sessions):
        lines.append(f"I am trying to use: {'; '.join(map(_short, expressions))}.")
    return lines


def _habit(entry: Entry) -> str:
    name, example = name_of(entry.slip, in_english=True), example_of(entry.slip)
    return f"- {name}" if name == example else f"- {name} ({example})"


def _retest(entry: Entry) -> str:
    fix = fix_of(entry.slip.note)
    is_word_pair = fix.right and entry.slip.tag is not Tag.GRAMMAR
    return f'- "{_short(fix.right)}" (I said "{_short(fix.wrong)}")' if is_word_pair else _habit(entry)


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 1]}…"
