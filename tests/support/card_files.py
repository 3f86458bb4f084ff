"""Bundles for round trips, and Anki collections made by Anki's own library."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from hypothesis import strategies as st

from coach.scheduling.schedulers import advance
from domain.bundle import Bundle
from domain.cards import Card, CardCategory, CardType, Item, Progress, Rating, SchedulerName
from domain.levels import Cefr
from domain.reviews import Review

AWKWARD = (
    *("=1+1", "+86", "-ing", "@home", "'=quoted", "no", "null", "true", "2026-01-01", "and/or", "../../up", "re: this"),
    *("CON", "Polish", 'say "hi"', "it's", "a, b; c", "<b>bold</b>", "R&D &amp;", "[sound:x]", "{{c1::x}}", "#tag"),
    *("back\\slash", "café", "---", "n. 名词", "苹果；梨", "😀", "x" * 80, "word", "/ə/", "a|b"),
)

texts = st.lists(st.sampled_from(AWKWARD) | st.text("abcXYZ中文.,'\"", min_size=1), min_size=1, max_size=3).map(
    " ".join
)
optional = st.just("") | texts
items = st.builds(
    Item,
    english=texts,
    chinese=optional,
    type=st.sampled_from(CardType),
    category=st.sampled_from(CardCategory),
    level=st.none() | st.sampled_from(Cefr),
    part_of_speech=st.sampled_from(["", "n", "v", "phr"]),
    pronunciation=st.sampled_from(["", "/ˈæp.əl/"]),
    example=optional,
    example_chinese=optional,
    collocations=st.lists(texts, max_size=2).map(tuple),
    synonyms=st.lists(texts, max_size=2).map(tuple),
    note=st.lists(texts, max_size=3).map("\n\n".join),
    faulty=optional,
)


@st.composite
def bundles(draw, items=items, ratings=tuple(Rating)):
    """Each card's progress is what its history gives under one of the schedulers."""
    bundle, scheduler = Bundle(), draw(st.sampled_from(SchedulerName))
    for number, item in enumerate(draw(st.lists(items, max_size=5, unique_by=lambda item: item.english.casefold()))):
        created = day = date(2026, 1, 1) + timedelta(draw(st.integers(0, 30)))
        progress = Progress(draw(st.sampled_from([None, created + timedelta(1)])))
        for turn, (gap, rating) in enumerate(
            draw(st.lists(st.tuples(st.integers(0, 20), st.sampled_from(ratings)), max_size=4))
        ):
            day += timedelta(gap)
            progress = advance(progress, rating, day, scheduler)
            moment = datetime.combine(
                day, time(16 + turn, 30), UTC
            )  # after midnight in Shanghai, on the same study day
            bundle.reviews.append(Review(100 + number, moment, day, rating, scheduler, "recall"))
        deck = draw(st.sampled_from(["", "CET4", "英语::第 1 课"]))
        tags = tuple(draw(st.lists(st.sampled_from(["a", "四级", "x::y", "=t", "no"]), unique=True, max_size=3)))
        bundle.cards.append(Card(100 + number, item, progress, created, deck, tags, draw(st.booleans())))
    bundle.reviews.sort(key=lambda review: review.created_at)
    return bundle


def by_english(bundle):
    return {card.item.english: replace(card, id=0) for card in bundle.cards}


def histories(bundle):
    return {
        card.item.english: [(review.day, review.rating) for review in bundle.reviews if review.card_id == card.id]
        for card in bundle.cards
    }


def pairs(bundle):
    return [(card.item.english, card.item.chinese) for card in bundle.cards]


@contextmanager
def anki_collection(path):
    from anki.collection import Collection

    collection = Collection(str(path))
    try:
        yield collection
    finally:
        collection.close()


def add_note(collection, kind, values, deck="Default", tags=()):
    """`kind` is the name of one of Anki's note types, or the field names of a new one."""
    models = collection.models
    name = kind if isinstance(kind, str) else "-".join(kind)
    if not models.by_name(name):
        model, template = models.new(name), models.new_template("Card")
        for field in kind:
            models.add_field(model, models.new_field(field))
        models.add_template(model, template | {"qfmt": "".join(f"{{{{{field}}}}}" for field in kind), "afmt": "back"})
        models.add(model)
    note = collection.new_note(models.by_name(name))
    note.fields, note.tags = list(values), list(tags)
    collection.add_note(note, collection.decks.id(deck))
    return note


def exported(collection, path, *, legacy=False, with_scheduling=True):
    from anki.collection import ExportAnkiPackageOptions

    options = ExportAnkiPackageOptions(with_scheduling=with_scheduling, with_media=True, legacy=legacy)
    collection.export_anki_package(out_path=str(path), options=options, limit=None)
    return {path.name: path.read_bytes()}


def anki_today(collection):
    """Anki keeps its own clock. Its day ends at the cutoff, which falls on the next date."""
    return datetime.fromtimestamp(collection.sched.day_cutoff).astimezone().date() - timedelta(1)
