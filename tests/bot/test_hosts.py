import re
from pathlib import Path

import pytest

from bot.hosts import host_that_wipes, hosting_warnings, refuse_to_lose_data
from bot.settings import Settings
from domain.errors import SetupError
from tests.support.process import ROOT


@pytest.mark.parametrize(
    ("folder", "environment", "host"),
    [
        ("/app/data", {}, None),
        ("/app/data", {"DYNO": "web.1"}, "Heroku"),
        ("/volume/data", {"DYNO": "web.1"}, "Heroku"),
        ("/app/data", {"RENDER": "true"}, "Render"),
        ("/tmp/data", {"RENDER": "true"}, "Render"),
        ("/volume/data", {"RENDER": "true"}, None),
        ("/volume", {"RAILWAY_PROJECT_ID": "1"}, None),
    ],
)
def test_a_host_wipes_all_but_its_volumes(monkeypatch, folder, environment, host):
    monkeypatch.delattr(Path, "is_mount")  # it raises on Windows with Python 3.11
    monkeypatch.setattr("os.path.ismount", lambda path: str(path) in ("/", "/tmp", "/volume"))
    assert host_that_wipes(Path(folder), environment) == host


async def test_sqlite_on_such_a_host_is_refused_before_anything_is_stored(bot, monkeypatch, tmp_path):
    monkeypatch.setenv("DYNO", "web.1")
    async with bot.serving(database_url=None) as copy:
        with pytest.raises(SetupError, match=r"Heroku.*DATABASE_URL.*PEILIAN_DATA_MAY_BE_LOST"):
            await copy.task
    assert list(tmp_path.iterdir()) == []


def test_postgresql_or_consent_ends_the_refusal(monkeypatch):
    monkeypatch.setenv("DYNO", "web.1")
    consenting, on_postgres = Settings(data_may_be_lost=True), Settings(database_url="postgres://127.0.0.1/db")
    for settings in (consenting, on_postgres):
        refuse_to_lose_data(settings)
    assert "Heroku" in hosting_warnings(consenting)[0] and hosting_warnings(on_postgres) == []


def test_the_builders_of_procfile_hosts_find_what_they_look_for():
    assert "file://" in (ROOT / "requirements.txt").read_text()
    assert re.fullmatch(r"3\.\d+\n", (ROOT / ".python-version").read_text())


def test_a_small_host_without_an_endpoint_is_told_that_it_cannot_chat():
    assert "PEILIAN_LLM_BASE_URL" in hosting_warnings(Settings(small_host=True))[-1]
