"""Fetches and loads the checker, the lexicon and the local models that the settings ask for."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from bot.folders import writable_folder
from bot.settings import Settings
from coach.assessment.assessor import Assessor, LocalAssessor
from coach.checker.assembly import full_checker, rule_checker
from coach.checker.checker import Checker
from coach.checker.tagger import tagger_is_ready
from coach.conversation.local_reply import LocalReplier
from coach.conversation.proofreading import Proofread
from coach.conversation.repliers import Replier
from coach.engines.cache import ModelCache
from coach.engines.chat_model import chat_model_is_ready, chat_model_path, check_chat_model
from coach.engines.local_model import LocalModel
from coach.engines.meaning import MEANING_ENTRY, MeaningModel, fetch_meaning_model
from coach.engines.metered import Use
from coach.engines.model_loader import BackgroundLoader, ModelLoader, no_local_model
from coach.engines.parser import load_parser, parser_is_ready
from coach.engines.prompts import TextModel
from coach.lexicon.bank import load_bank
from coach.lexicon.lexicon import Lexicon
from coach.lexicon.opening import lexicon_is_ready, open_lexicon
from coach.lexicon.word_levels import WordLevels

CHAT_MODEL_NAME = "聊天模型（默认的要下载 6.2 GB，边下边转换，最后占 1.9 GB）"


@dataclass(frozen=True)
class Engines:
    assessor: Assessor
    lexicon: Lexicon
    local_model: ModelLoader = field(default_factory=no_local_model)
    make_replier: Callable[[TextModel, WordLevels, Proofread], Replier] = LocalReplier
    meaning: BackgroundLoader[MeaningModel] = field(default_factory=no_local_model)


def model_cache(settings: Settings) -> ModelCache:
    return ModelCache(settings.cache_dir, settings.hf_endpoint, settings.proxy_url)


def missing_models(settings: Settings) -> list[str]:
    cache = model_cache(settings)
    ready = {
        "句法分析模型（13 MB）": parser_is_ready(cache),
        "纠错模型（要下载 770 MB）": settings.small_host or tagger_is_ready(cache),
        "词典（默认的要下载 66 MB）": lexicon_is_ready(cache, settings.ecdict),
        CHAT_MODEL_NAME: not _chats_locally(settings) or chat_model_is_ready(cache, settings.chat_model),
    }
    return [name for name, is_ready in ready.items() if not is_ready]


def load_checker(settings: Settings) -> Checker:
    cache = model_cache(settings)
    if not (parser_is_ready(cache) and (settings.small_host or tagger_is_ready(cache))):
        writable_folder(settings.cache_dir, "CACHE_DIR")
    nlp = load_parser(cache)
    return rule_checker(nlp) if settings.small_host else full_checker(nlp, cache)


def load_assessor(settings: Settings) -> Assessor:
    return LocalAssessor(load_checker(settings), WordLevels(load_bank().levels()))


def load_engines(settings: Settings, assessor: Callable[[Settings], Assessor] = load_assessor) -> Engines:
    """Loads the checker and the lexicon, blocking while they download. The other models come in the background."""
    if missing_models(settings):
        writable_folder(settings.cache_dir, "CACHE_DIR")
    loaded, lexicon = assessor(settings), open_lexicon(model_cache(settings), settings.ecdict)
    return Engines(loaded, lexicon, local_model_loader(settings), meaning=_meaning_loader(settings))


def local_model_loader(settings: Settings) -> ModelLoader:
    """Gives the chat model's loader. If an endpoint chats, the model is never fetched, and loaded only when needed."""
    if settings.small_host:
        return no_local_model()
    cache, spec = model_cache(settings), settings.chat_model
    path = partial(chat_model_path, cache, spec)
    if _chats_locally(settings):
        check_chat_model(spec)
    fetch = path if _chats_locally(settings) else None
    return ModelLoader(lambda: LocalModel(path()), partial(chat_model_is_ready, cache, spec), fetch)


def _meaning_loader(settings: Settings) -> BackgroundLoader[MeaningModel]:
    """Gives the loader of the encoder that chooses senses. It is fetched when words are first picked from a text."""
    if settings.small_host:
        return no_local_model()
    cache = model_cache(settings)
    return BackgroundLoader(
        partial(MeaningModel, cache), partial(cache.has, MEANING_ENTRY), partial(fetch_meaning_model, cache)
    )


def fetch_sense_model(settings: Settings) -> None:
    if not settings.small_host:
        fetch_meaning_model(model_cache(settings))


def fetch_chat_model(settings: Settings) -> None:
    if _chats_locally(settings):
        chat_model_path(model_cache(settings), settings.chat_model)


def _chats_locally(settings: Settings) -> bool:
    return Use.CHAT not in settings.endpoint_uses and not settings.small_host
