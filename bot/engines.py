"""From settings to loaded models."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from bot.folders import writable_folder
from bot.settings import Settings
from coach.checker.assembly import full_checker, rule_checker
from coach.checker.checker import Checker
from coach.checker.tagger import tagger_is_ready
from coach.conversation.local_reply import LocalReplier
from coach.conversation.proofreading import proofreader
from coach.conversation.repliers import BlockingReplier
from coach.engines.cache import ModelCache
from coach.engines.chat_model import chat_model_is_ready, chat_model_path
from coach.engines.local_model import LocalModel
from coach.engines.metered import Use
from coach.engines.parser import load_parser, parser_is_ready
from coach.lexicon.lexicon import Lexicon
from coach.lexicon.opening import lexicon_is_ready, open_lexicon
from coach.lexicon.word_levels import WordLevels


@dataclass(frozen=True)
class Engines:
    checker: Checker
    lexicon: Lexicon
    local_replier: Callable[[], BlockingReplier | None]


def model_cache(settings: Settings) -> ModelCache:
    return ModelCache(settings.cache_dir, settings.hf_endpoint, settings.proxy_url)


def missing_models(settings: Settings) -> list[str]:
    cache = model_cache(settings)
    ready = {
        "句法分析模型（13 MB）": parser_is_ready(cache),
        "纠错模型（要下载 770 MB）": settings.small_host or tagger_is_ready(cache),
        "词典（默认的要下载 66 MB）": lexicon_is_ready(cache, settings.ecdict),
        "聊天模型（默认的要下载 3.4 GB）": not _chats_locally(settings)
        or chat_model_is_ready(cache, settings.chat_model),
    }
    return [name for name, is_ready in ready.items() if not is_ready]


def load_checker(settings: Settings) -> Checker:
    cache = model_cache(settings)
    if not (parser_is_ready(cache) and (settings.small_host or tagger_is_ready(cache))):
        writable_folder(settings.cache_dir, "CACHE_DIR")
    nlp = load_parser(cache)
    return rule_checker(nlp) if settings.small_host else full_checker(nlp, cache)


def load_engines(settings: Settings) -> Engines:
    """Blocks, for minutes if there is something to download."""
    if missing_models(settings):
        writable_folder(settings.cache_dir, "CACHE_DIR")
    checker, lexicon = load_checker(settings), open_lexicon(model_cache(settings), settings.ecdict)
    if settings.small_host:
        return Engines(checker, lexicon, lambda: None)
    local_replier = _LazyReplier(settings, lexicon.levels)
    if _chats_locally(settings):
        chat_model_path(model_cache(settings), settings.chat_model)
        local_replier()
    return Engines(checker, lexicon, local_replier)


def _chats_locally(settings: Settings) -> bool:
    return Use.CHAT not in settings.endpoint_uses and not settings.small_host


class _LazyReplier:
    """Behind an endpoint the local model is a spare: never fetched, and not loaded until it is needed."""

    def __init__(self, settings: Settings, levels: WordLevels) -> None:
        self._cache, self._spec, self._levels = model_cache(settings), settings.chat_model, levels
        self._replier: LocalReplier | None = None
        self._loading = threading.Lock()

    def __call__(self) -> LocalReplier | None:
        with self._loading:
            if self._replier is None and chat_model_is_ready(self._cache, self._spec):
                model = LocalModel(chat_model_path(self._cache, self._spec))
                proofread = proofreader(rule_checker(load_parser(self._cache)))  # the gate's parser has its own thread
                self._replier = LocalReplier(model, self._levels, proofread=proofread)
                self._replier.warm_up()
            return self._replier
