import os

import httpx
import pytest

from bot.proxy_variables import mend_proxy_variables
from bot.settings import Settings
from tests.support.bot_api import TOKEN
from tests.support.file_server import SocksProxy


@pytest.fixture(autouse=True)
def _no_proxy_from_outside(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


def test_a_desktops_socks_proxy_carries_telegram(peilian, api):
    with SocksProxy(api) as proxy:
        desktop = {"ALL_PROXY": proxy.url.replace("socks5", "socks") + "/", "no_proxy": "localhost,127.0.0.0/8,::1"}
        done = peilian.run("doctor", BOT_TOKEN=TOKEN, BOT_API_URL="http://telegram.invalid", environment=desktop)
    assert "✓ Telegram" in done.stdout and set(proxy.asked_for) == {"telegram.invalid"}


@pytest.mark.parametrize(
    ("name", "given", "kept"),
    [
        ("https_proxy", "socks://127.0.0.1:1080", "socks5://127.0.0.1:1080"),
        ("HTTP_PROXY", "127.0.0.1:7890", "127.0.0.1:7890"),
        ("ALL_PROXY", "socks4://127.0.0.1:1080", None),
        ("NO_PROXY", "localhost, [::1],::1/128", "localhost,::1,::1"),
    ],
)
def test_no_variable_keeps_a_client_from_being_made(monkeypatch, name, given, kept):
    monkeypatch.setenv(name, given)
    mend_proxy_variables()
    httpx.Client().close()
    assert os.environ.get(name) == kept


def test_the_setting_takes_the_same_form():
    assert Settings(proxy_url="socks://127.0.0.1:1080").proxy_url == "socks5://127.0.0.1:1080"
