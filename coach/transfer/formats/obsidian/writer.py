"""Writes the learner's cards as an Obsidian vault."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import count

from coach.transfer.format import Setting, Written
from coach.transfer.formats.obsidian.dashboard import dashboard
from coach.transfer.formats.obsidian.front_matter import double_quoted
from coach.transfer.formats.obsidian.layout import ROOT, TAG, WAITING, note_paths
from domain.bundle import Bundle
from domain.cards import Card
from domain.reviews import Review


def write(bundle: Bundle, setting: Setting) -> Written:
    histories = defaultdict(list)
    for review in bundle.reviews:
        histories[review.card_id].append(review)
    by_path = dict(zip(note_paths(card.item for card in bundle.cards), bundle.cards, strict=True))
    written = {f"{ROOT}/dashboard.md": dashboard(by_path, setting).encode()}
    waiting = count()
    for path, card in by_path.items():
        # The project wants a date for every note, so waiting cards are spread as they would have entered here.
        due = card.progress.due or setting.today + timedelta(1 + next(waiting) // max(setting.learner.new_per_day, 1))
        written[f"{ROOT}/{path}.md"] = _note(card, due, histories[card.id]).encode()
    return written


def _note(card: Card, due: date, history: Sequence[Review]) -> str:
    item, progress = card.item, card.progress
    lines = [
        f"type: {item.type}",
        f"english: {_unlike_a_template(double_quoted(item.english))}",
        f"chinese: {double_quoted(item.chinese)}",
        *_texts(pronunciation=item.pronunciation, context=item.example),
        f"category: {item.category}",
        f"difficulty: {progress.difficulty}",
        f"created: {card.created}",
        f"next_review: {due}",
        f"interval: {progress.interval_days}",
        f"ease: {round(progress.ease, 3)}",
        f"review_count: {progress.review_count}",
        *_listed("review_history", [f"{{date: {one.day}, rating: {one.rating:d}}}" for one in history], "[]"),
        *_listed("tags", [TAG, *(double_quoted(tag) for tag in card.tags if tag != TAG)]),
        # Ours alone, after the project's keys.
        *_texts(level=item.level or "", part_of_speech=item.part_of_speech, deck=card.deck),
        *_texts(context_chinese=item.example_chinese, faulty=item.faulty),
        *_listed("collocations", map(double_quoted, item.collocations)),
        *_listed("synonyms", map(double_quoted, item.synonyms)),
        *(f"{key}: true" for key, holds in (("suspended", card.suspended), (WAITING, not progress.due)) if holds),
    ]
    return "\n".join(["---", *lines, "---", "", "## Notes", "", *([_as_text(item.note), ""] if item.note else [])])


def _unlike_a_template(quoted: str) -> str:
    """A note whose English opens with `{{` or `<%` is passed over when it is read."""
    return re.sub(r'^"([{<])(?=[{%])', lambda found: f'"\\u{ord(found[1]):04x}', quoted)


def _as_text(note: str) -> str:
    """Or Obsidian would render it as HTML."""
    return re.sub(r"<|&(?=#?\w+;)|(?<=\\)&", r"\\\g<0>", note)


def _texts(**texts: str) -> list[str]:
    return [f"{key}: {double_quoted(text)}" for key, text in texts.items() if text]


def _listed(key: str, entries: Iterable[str], empty: str = "") -> list[str]:
    lines = [f"  - {entry}" for entry in entries]
    return [f"{key}:", *lines] if lines else [f"{key}: {empty}"] if empty else []
