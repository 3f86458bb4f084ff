import os

import pytest

from tests.support.bot_api import BotApi
from tests.support.endpoint import StandInEndpoint
from tests.support.group_chat import GroupChat
from tests.support.harness import Harness
from tests.support.process import Peilian


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, model_cache):
    """A developer's own token, key or database must never reach a test."""
    for name in list(os.environ):
        if name.upper().startswith("PEILIAN_") or name.upper() == "DATABASE_URL":
            monkeypatch.delenv(name)
    monkeypatch.setenv("PEILIAN_ECDICT", "off")


@pytest.fixture
def api():
    with BotApi() as stand_in:
        yield stand_in
    assert stand_in.refused == []


@pytest.fixture
def endpoint():
    with StandInEndpoint() as stand_in:
        yield stand_in


@pytest.fixture
async def bot(api, tmp_path, checker, lexicon, monkeypatch):
    # Its engines are handed to it, so what this machine's cache lacks must not bring a notice of a download.
    monkeypatch.setattr("bot.runtime.missing_models", lambda settings: [])
    harness = Harness(api, tmp_path, checker=checker, lexicon=lexicon)
    yield harness
    harness.replier and harness.replier.may_answer.set()
    harness.models_loaded.set()
    await harness.stop()


@pytest.fixture
async def phone(bot):
    return await bot.start()


@pytest.fixture
async def group(bot, phone):
    """With privacy mode off, so that the bot is sent everything."""
    bot.api.privacy_mode = False
    return GroupChat(bot)


@pytest.fixture(params=[True, False], ids=["privacy mode on", "privacy mode off"])
async def any_group(bot, group, request):
    bot.api.privacy_mode = request.param
    return group


@pytest.fixture
def peilian(tmp_path, model_cache):
    return Peilian(tmp_path, model_cache)


def pytest_make_parametrize_id(val, argname):
    """A zip's bytes hold the time at which it was made, and parallel workers must agree on every test's name."""
    return argname if isinstance(val, bytes) else None
