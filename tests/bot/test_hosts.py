from pathlib import Path

import pytest

from bot.hosts import host_that_wipes, hosting_warnings
from bot.settings import Settings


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
    monkeypatch.setattr(Path, "is_mount", lambda path: str(path) in ("/", "/tmp", "/volume"))
    assert host_that_wipes(Path(folder), environment) == host


def test_postgresql_ends_the_warning(monkeypatch):
    monkeypatch.setenv("DYNO", "web.1")
    (warning,) = hosting_warnings(Settings())
    assert "Heroku" in warning and "DATABASE_URL" in warning
    assert hosting_warnings(Settings(database_url="postgres://127.0.0.1/db")) == []


def test_a_small_host_without_an_endpoint_is_told_that_it_cannot_chat():
    assert "PEILIAN_LLM_BASE_URL" in hosting_warnings(Settings(small_host=True))[-1]
