"""A learner's whole history, made up from a seed, and a store to move it in and out of."""

import io
import zipfile
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from random import Random

from bot.opening import open_database
from bot.settings import Settings
from coach.scheduling.schedulers import advance
from coach.scheduling.study_day import study_day
from coach.transfer.format import Setting
from coach.transfer.formats.own_json.writer import export_learner
from coach.transfer.pipeline import exporting, storing
from coach.transfer.pipeline.gathering import gather
from coach.transfer.pipeline.reading import read_upload
from coach.transfer.pipeline.saving import as_one_file
from domain.bundle import Bundle, Personal
from domain.cards import Card, CardCategory, CardType, Item, Progress, Rating, SchedulerName
from domain.conversation import Exchange, Fact, FactKind
from domain.events import UNSCORED, Assessment, CefrSignals, Event
from domain.exercises import ExerciseKind, ExerciseResult
from domain.findings import Category, Finding, Scores, Severity, Strictness, Verdict
from domain.learner import Learner
from domain.levels import Band, Cefr
from domain.mistakes import Evidence, Origin, Sighting
from domain.reminders import Reminder
from domain.reviews import Review
from domain.rounds import Attempt, Checkpoint, RoundKind
from domain.speaking import DIMENSIONS, CoachStyle, Slip, SpeakingPreferences, SpeakingSession, Tag
from domain.voice import VoiceReplies
from store import learners

NOW = datetime(2027, 3, 1, 2, tzinfo=UTC)
ZONE = "Asia/Shanghai"

_ENGLISH = [
    *"brisk meticulous commute deadline landfill viable shortage café null true 3D".split(),
    "=SUM(A1) is a formula",
    "+1 for that idea",
    "be/get used to doing",
    "../../etc/passwd",
    "Note: it's a \"must\", isn't it?",
    "salt & <pepper>",
    "mull over",
    "I was wondering if you could give me a hand with these boxes before the others arrive.",
]
_CHINESE = ["轻快的", "一丝不苟的；仔细的", "通勤，上下班", "“最后”期限", "=等于", "盐 & <胡椒>", "好 😀"]
_PATTERNS = {"past-tense": Category.TENSE_ASPECT, "missing-article": Category.ARTICLE, "spelling": Category.SPELLING}


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def setting_for(learner):
    return Setting(learner, NOW, study_day(NOW, learner.timezone))


class Store:
    def __init__(self, database):
        self.database = database

    async def setting(self, learner_id):
        async with self.database.read() as tx:
            return setting_for(await learners.find(tx, learner_id) or Learner(learner_id, NOW, ZONE))

    async def put(self, learner_id, bundle, fill=lambda item: item):
        learner = (await self.setting(learner_id)).learner
        prepared = await storing.prepare(self.database, learner_id, bundle, fill)
        async with self.database.write() as tx:
            return await storing.store(tx, learner, prepared, NOW)

    async def take_in(self, learner_id, name, content):
        content = content.encode() if isinstance(content, str) else content
        return await self.put(learner_id, read_upload(name, content, await self.setting(learner_id)))

    async def export(self, learner_id, format_name):
        return await exporting.export(self.database, await self.setting(learner_id), format_name)

    async def as_upload(self, learner_id, format_name):
        suffix, content = as_one_file(await self.export(learner_id, format_name))
        return f"export{suffix}", content

    async def held(self, learner_id):
        async with self.database.read() as tx:
            return await gather(tx, learner_id)

    async def as_json(self, learner_id):
        async with self.database.read() as tx:
            return await export_learner(tx, await learners.get(tx, learner_id))


@asynccontextmanager
async def open_store(folder, database_url=None):
    async with open_database(Settings(data_dir=folder, database_url=database_url)) as database:
        yield Store(database)


def history(seed):
    rng, bundle = Random(seed), Bundle()
    scheduler = rng.choice(list(SchedulerName))
    for card_id, english in enumerate(rng.sample(_ENGLISH, rng.randint(3, 12)), start=1):
        _add_card(bundle, rng, card_id, english, scheduler)
    at = _moment(rng)
    bundle.reviews.append(Review(99, at, _day(at), Rating.GOOD, scheduler, "blank"))  # of a deleted card
    bundle.reviews = [replace(one, id=n) for n, one in enumerate(sorted(bundle.reviews, key=_time_of), start=1)]
    bundle.events = sorted((_event(rng) for _ in range(rng.randint(1, 6))), key=_time_of)
    bundle.sightings = [_sighting(rng, review) for review in rng.sample(bundle.reviews, len(bundle.reviews) // 3)]
    bundle.sessions = [_session(rng, number) for number in range(1, rng.randint(2, 4))]
    bundle.attempts = [
        Attempt(RoundKind.REVIEW, _moment(rng), rng.randrange(600), 5, rng.randint(0, 5), rng.choice(list(Cefr)), exam)
        for exam in (None, "ielts")
    ]
    bundle.checkpoints = [Checkpoint(_moment(rng), 3, rng.randint(0, 3), round(rng.uniform(1, 6), 2))]
    bundle.personal = Personal(
        {"scheduler": scheduler, "band": rng.choice(list(Band)), "band_is_fixed": True, "new_per_day": 5},
        Reminder(0, rng.choice([None, time(7, 30)])),
        VoiceReplies.ALWAYS,
        SpeakingPreferences(CoachStyle.STRICT, "电影", in_english=True),
        [Exchange("I like tea.", "Green or black?")],
        [Fact(FactKind.PET, "I have a cat.", NOW)],
        disputed_edits=["tea→teas"],
        exercises=[ExerciseResult(ExerciseKind.SHADOWING, at := _moment(rng), at.date(), "I like tea.", 87)],
        voice_notes=[
            {"timestamp": _moment(rng).isoformat(), "words": 20, "seconds": 9.5, "pauses": 1, "pause_seconds": 0.7}
        ],
    )
    return bundle


def _time_of(record):
    return record.created_at


def _day(moment):
    return study_day(moment, ZONE)


def _moment(rng):
    return NOW - timedelta(seconds=rng.randrange(86_400, 300 * 86_400))


def _add_card(bundle, rng, card_id, english, scheduler):
    item = Item(
        english,
        rng.choice(_CHINESE),
        rng.choice(list(CardType)),
        rng.choice(list(CardCategory)),
        rng.choice([None, *Cefr]),
        pronunciation=rng.choice(["", "/brɪsk/"]),
        example=rng.choice(["", 'She said, "a < b", and left.']),
        collocations=rng.choice([(), ("a brisk walk", "brisk trade")]),
        note=rng.choice(["", "书面语\n第二行：不要和 brick 混"]),
    )
    moments = sorted(_moment(rng) for _ in range(rng.choice([0, 0, 1, 2, 6])))
    progress = Progress(rng.choice([None, _day(NOW) + timedelta(1)]))
    for at in moments:
        rating = rng.choice(list(Rating))
        progress = advance(progress, rating, _day(at), scheduler)
        bundle.reviews.append(Review(card_id, at, _day(at), rating, scheduler, "blank", rng.choice(["", "my try"])))
    created = _day(min([_moment(rng), *moments]))
    deck, tags = rng.choice(["", "四级::第一章"]), rng.choice([(), ("work", "难")])
    bundle.cards.append(Card(card_id, item, progress, created, deck, tags, suspended=rng.random() < 0.2))


def _event(rng):
    said = f"Yesterday I go to park number {rng.randrange(1000)}.\nIt was “fun”\u2028真的."
    found = tuple(
        Finding(12, "go", "went", category, pattern, rng.choice(list(Severity)), 0.75, "要用过去式")
        for pattern, category in rng.sample(sorted(_PATTERNS.items()), rng.randint(0, 3))
    )
    correction = said.replace("go", "went") if found[1:] else None
    verdict = Verdict(said, rng.choice(list(Strictness)), correction, None, found[1:], found[:1])
    scores = Scores(*(rng.randint(0, 100) for _ in range(5))) if rng.random() < 0.8 else UNSCORED
    assessment = Assessment(verdict, scores, ("go", "park"), CefrSignals("A2", "simple", "low"))
    return Event(0, 0, _moment(rng), assessment, rng.choice(list(Band)), None, first_attempt=rng.random() < 0.8)


def _sighting(rng, review):
    evidence, day = rng.choice([Evidence.MISTAKE, Evidence.MISTAKE, Evidence.PASSED]), review.day
    wrong, right = ("two brisks", "two walks") if evidence is Evidence.MISTAKE else ("", "")
    at = review.created_at
    return Sighting("word-form", evidence, Origin.REVIEW, day.isoformat(), at, day, wrong, right, ref=review.id)


def _session(rng, number):
    scores = {"native": rng.randint(0, 100)} | {name: rng.choice([None, *range(1, 11)]) for name in DIMENSIONS}
    return SpeakingSession(
        number,
        _day(NOW) - timedelta(20 - number),
        "B1+",
        5.5,
        scores,
        f"Me: Last week she tell[G1] me about job number {number}.",
        (Slip(Tag.GRAMMAR, "G1", "tell -> told (past event)", "past-tense"),),
    )
