"""Putting the services together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from zoneinfo import ZoneInfo

from bot.engines import Engines
from bot.inbox.locks import note_endpoint_call
from bot.media import build_media
from bot.opening import open_database, system_clock
from bot.settings import Settings
from coach.assessment.mender import Mender
from coach.assessment.worker import CheckWorker
from coach.cards.adding import Adder
from coach.cards.looking_up import LookUp
from coach.cards.picking import WordPicker
from coach.cards.teaching import Teacher
from coach.cards.writer import CardWriter
from coach.conversation.proofreading import proofreader
from coach.conversation.repliers import Repliers
from coach.conversation.service import Conversation
from coach.engines.completions import Completions
from coach.engines.endpoint import Endpoint, EndpointConfig
from coach.engines.metered import DailyCaps, MeteredEndpoint
from coach.essays.service import Essays
from coach.exercises.drills import Drills
from coach.exercises.mocks import Mocks
from coach.exercises.translations import Translations
from coach.groups.service import Groups
from coach.lessons.tutor import Tutor
from coach.operations.access import Access
from coach.operations.admin import Admin
from coach.practice.gate import Gate
from coach.practice.glossing import Glosser
from coach.practice.quick_check import QuickCheck
from coach.reception import Reception
from coach.review.daily import Daily
from coach.review.rounds import Rounds
from coach.services import Coach
from coach.speaking.service import Speaking
from coach.transfer.importer import Importer
from coach.translation.suggestions import Suggester
from coach.translation.terms import Terms
from coach.translation.translator import Translator
from coach.turn import Clock
from store.database import Database

__all__ = ["build_coach", "make_endpoint", "open_database", "open_endpoint", "system_clock"]


def make_endpoint(settings: Settings) -> Endpoint | None:
    if not (settings.llm_base_url and settings.llm_model):
        return None
    key = settings.llm_api_key.get_secret_value() if settings.llm_api_key else ""
    return Endpoint(
        EndpointConfig(
            settings.llm_base_url,
            settings.llm_model,
            key,
            settings.proxy_url,
            settings.llm_extra_body,
            settings.llm_check_seconds,
            settings.llm_reply_seconds,
        )
    )


@asynccontextmanager
async def open_endpoint(settings: Settings) -> AsyncIterator[MeteredEndpoint]:
    caps = DailyCaps(settings.daily_llm_calls, settings.daily_llm_calls_total, ZoneInfo(settings.timezone))
    endpoint = MeteredEndpoint(make_endpoint(settings), settings.llm_uses, caps, note_endpoint_call)
    try:
        yield endpoint
    finally:
        await endpoint.close()


def build_coach(
    settings: Settings, database: Database, engines: Engines, endpoint: MeteredEndpoint, clock: Clock
) -> Coach:
    lexicon = engines.lexicon
    worker = CheckWorker(engines.assessor)
    completions, proofread = Completions(endpoint, engines.local_model), proofreader(worker)
    translator = Translator(completions, Terms(lexicon), proofread)
    glosser = Glosser(translator, endpoint)
    mender = Mender(worker, engines.local_model, endpoint.uses)
    gate = Gate(worker, mender, endpoint, glosser)
    writer = CardWriter(endpoint, worker, lexicon, translator)
    picker = WordPicker(lexicon, worker, engines.meaning)
    repliers = Repliers(
        endpoint,
        lexicon.levels,
        engines.local_model,
        lambda model: engines.make_replier(model, lexicon.levels, proofread),
        worker.lull,
    )
    return Coach(
        database=database,
        clock=clock,
        endpoint_uses=endpoint.uses,
        access=Access(database, settings.access_rules),
        admin=Admin(endpoint),
        reception=Reception(settings.timezone),
        gate=gate,
        tutor=Tutor(endpoint, worker),
        completions=completions,
        translator=translator,
        suggester=Suggester(completions, lexicon.levels, proofread),
        quick_check=QuickCheck(worker, glosser),
        conversation=Conversation(repliers),
        adder=Adder(lexicon, writer, gate),
        picker=picker,
        look_up=LookUp(lexicon, translator.terms, picker),
        teacher=Teacher(lexicon, writer),
        rounds=Rounds(lexicon, gate),
        daily=Daily(lexicon),
        lexicon=lexicon,
        speaking=Speaking(worker),
        media=build_media(settings),
        drills=Drills(lexicon),
        mocks=Mocks(mender, endpoint),
        translations=Translations(lexicon, gate, endpoint),
        essays=Essays(gate, endpoint),
        groups=Groups(lexicon, gate, repliers, settings.timezone),
        importer=Importer(lexicon, is_small_host=settings.small_host),
    )
