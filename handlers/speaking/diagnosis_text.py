"""Formats the diagnosis of a speaking session and of the trend, in Chinese or in English."""

from collections.abc import Iterable, Iterator, Sequence

from coach.speaking.data_line import values_of
from coach.speaking.diagnosis import Diagnosis
from coach.speaking.focus import Rated, example_of, name_of
from coach.speaking.ledger import Entry
from coach.speaking.names import name
from coach.speaking.trend import Course, Heading, Trend, judged, series
from domain.speaking import DIMENSIONS, NATIVE, SpeakingSession
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.speaking.wording import CHINESE, ENGLISH, Wording

_MOST_LISTED = 5


def scores_text(session: SpeakingSession, *, in_english: bool = False) -> str:
    values = values_of(session)

    def shown(keys: Iterable[str]) -> str:
        return " · ".join(f"{name(key, in_english=in_english)} {escape(values[key])}" for key in keys)

    native = shown([NATIVE]) + ("" if session.scores[NATIVE] is None else "/100")
    return lines(
        f"{escape(session.cefr)} · {shown(['ielts'])} · {native}", shown(DIMENSIONS[:4]), shown(DIMENSIONS[4:])
    )


def diagnosis_text(diagnosis: Diagnosis, *, in_english: bool) -> str:
    say, session = ENGLISH if in_english else CHINESE, diagnosis.session
    heading = lines(
        f"{bold(say.recorded.format(session.number))} · {session.date}", scores_text(session, in_english=in_english)
    )
    parts = (_comparison, _mistakes, _advice, _reminders)
    return "\n\n".join(filter(None, (heading, *(lines(*part(diagnosis, say)) for part in parts))))


def trend_text(trend: Trend, *, in_english: bool) -> str:
    say, native = ENGLISH if in_english else CHINESE, series(trend.sessions, NATIVE)
    first, last = trend.sessions[0], trend.sessions[-1]
    found: list[str | None] = [bold(say.trend.format(len(trend.sessions)))]
    if len(native) > 1:
        found.append(f"{say.name(NATIVE)} {native[0][1]} → {native[-1][1]}{_levels(first, last, say)}")
    if (recent := len(judged(trend.sessions))) < len(trend.sessions):
        found.append(say.recent_only.format(recent))
    for heading, label in say.headings.items():
        if courses := [course for course in trend.courses if course.heading is heading]:
            found.append(say.line(label, say.listed(_course(course, say) for course in courses)))
    if all(course.heading is Heading.UNKNOWN for course in trend.courses):
        found.append(say.too_few)
    if course := trend.next_up:
        found += ["", say.line(say.next_up, say.drill(course.dimension))]
    if trend.stubborn:
        found.append(say.line(say.stubborn, _entry(trend.stubborn, say)))
    return lines(*found)


def _comparison(diagnosis: Diagnosis, say: Wording) -> Iterator[str]:
    moves = {key: (new > old, f"{say.name(key)} {old} → {new}") for key, (old, new) in diagnosis.moves.items()}
    for label, wanted in ((say.gains, True), (say.drops, False)):
        if listed := say.listed(text for rose, text in moves.values() if rose is wanted):
            yield say.line(label, listed)
    if not moves:
        yield say.baseline if diagnosis.session.number == 1 else say.no_change
    if diagnosis.resolved:
        yield say.line(say.resolved, say.listed(_title(entry, say) for entry in diagnosis.resolved[:_MOST_LISTED]))


def _mistakes(diagnosis: Diagnosis, say: Wording) -> Iterator[str]:
    if diagnosis.confirmed:
        yield bold(say.confirmed)
    for entry in diagnosis.confirmed[:_MOST_LISTED]:
        count = say.in_sessions.format(entry.sessions) if entry.sessions > 1 else say.often_today
        yield f"• {_entry(entry, say)}{say.aside(say.reopened if entry.pattern in diagnosis.reopened else count)}"
    if diagnosis.first_seen:
        yield bold(say.first_seen)
    yield from (f"• {_entry(entry, say)}" for entry in diagnosis.first_seen[:_MOST_LISTED])
    if hidden := sum(max(len(group) - _MOST_LISTED, 0) for group in (diagnosis.confirmed, diagnosis.first_seen)):
        yield say.more.format(hidden)


def _advice(diagnosis: Diagnosis, say: Wording) -> Iterator[str]:
    session, signal = diagnosis.session, diagnosis.signal
    if entry := diagnosis.to_fix:
        yield say.line(say.to_fix, _title(entry, say) + say.tip(entry.pattern))
    elif diagnosis.weakest:
        yield say.line(say.to_fix, say.drill(diagnosis.weakest))
    strengths = [f"{say.name(best)} {session.scores[best]}/10" for best in [diagnosis.strongest] if best]
    if strengths := strengths + ([escape(shorten(session.did_well, 200))] if session.did_well else []):
        yield say.line(say.strength, " · ".join(strengths))
    adjusted = ((say.eased, signal.eased), (say.pushed, signal.pushed))
    if steps := [label.format(_rated(rated, say)) for label, rated in adjusted if rated]:
        yield say.line(say.next_time, say.semicolon.join(steps))


def _reminders(diagnosis: Diagnosis, say: Wording) -> Iterator[str]:
    session = diagnosis.session
    if diagnosis.skipped_focus:
        yield say.nudge
    if not session.transcript:
        yield say.no_transcript
    if session.recorded_at and (session.date - session.recorded_at.date()).days > 1:
        yield say.future.format(session.number)
    if diagnosis.offers_trend:
        yield say.offer.format(session.number)


def _title(entry: Entry, say: Wording) -> str:
    """A word's best name is its fix."""
    return escape(example_of(entry.slip) if entry.is_lexical else name_of(entry.slip, in_english=say.is_english))


def _entry(entry: Entry, say: Wording) -> str:
    title, example = _title(entry, say), escape(example_of(entry.slip))
    return example if "→" in title or title == example else f"{title}{say.colon}{example}"


def _rated(rated: Sequence[Rated], say: Wording) -> str:
    return say.listed(f"{say.name(key)}{say.aside(str(score))}" for key, score in rated)


def _course(course: Course, say: Wording) -> str:
    before, now = (f"{round(mean, 1):g}" for mean in (course.before, course.now))
    has_moved = course.heading in (Heading.RISING, Heading.FALLING)
    return f"{say.name(course.dimension)} {f'{before} → {now}' if has_moved else now}"


def _levels(first: SpeakingSession, last: SpeakingSession, say: Wording) -> str:
    return say.aside(escape(last.cefr if first.cefr == last.cefr else f"{first.cefr} → {last.cefr}"))
