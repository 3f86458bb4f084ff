"""Every store that a release has made must open in all later ones.

With a new migration, add the store that it makes, and leave the others as they are:

    pytest tests/store/test_kept_stores.py --keep-store
"""

import itertools
import sqlite3
from contextlib import closing

import pytest

from bot.commands.backup import restore
from bot.opening import DATABASE_FILE
from store.schema import revisions
from store.tables import metadata
from tests.support.phone import eventually
from tests.support.process import ROOT
from tests.support.telegram_rules import Refusal
from tests.support.tour import take_the_tour

KEPT = ROOT / "tests" / "fixtures" / "stores"


def row_counts(file):
    with closing(sqlite3.connect(file)) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: connection.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0] for (name,) in tables}


async def test_the_tour_reaches_every_table_and_its_store_is_kept(bot, endpoint, tmp_path, pytestconfig):
    await bot.start(database_url=None)
    phone = await take_the_tour(bot, endpoint)
    bot.api.faults["sendMessage"] = [Refusal("Bad Gateway", 502)] * 100
    phone.post("/score She have a cat.")
    await eventually(lambda: len(bot.api.faults["sendMessage"]) < 100)
    await bot.stop()
    counts, kept = row_counts(tmp_path / DATABASE_FILE), KEPT / f"{revisions()[-1]}.sql"
    assert [name for name in metadata.tables if not counts[name]] == []
    if pytestconfig.getoption("keep_store"):
        with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as connection:
            kept.write_text("\n".join([*connection.iterdump(), ""]), encoding="utf-8")
    assert kept.exists(), "run this file with --keep-store"


@pytest.mark.parametrize("kept", sorted(KEPT.glob("*.sql")), ids=lambda path: path.stem)
async def test_a_kept_store_opens_whole_and_the_learner_goes_on(bot, database_url, tmp_path, kept):
    file = tmp_path / DATABASE_FILE
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(kept.read_text(encoding="utf-8"))
    before = row_counts(file)
    if database_url:
        await restore(bot.settings(database_url=database_url), file, bot.clock)
    bot.api.ids = itertools.count(10**6)  # past the updates that the store knows
    phone = await bot.start(database_url=database_url)
    await bot.settle()
    assert ["She has a cat" in text for text in phone.texts] == ([] if database_url else [True])

    stored = await bot.everything_stored()
    assert {name: len(rows) for name, rows in stored.items()}.items() >= {
        name: count for name, count in before.items() if name in metadata.tables and name != "outcomes"
    }.items()
    export = await bot.export()
    assert export["events"][1]["correction"] == "He goes to work by bus every day."
    assert (await bot.cards())["brisk"]["tags"] == ["形容词"] and export["sessions"][0]["grammar"] == 6
    stops = [(await phone.one("/stop")).text for _ in range(2)]  # a dictation may stand in front of the round
    assert any("本轮" in text for text in stops)
    for command in ("/stats", "/summary", "/mistakes", "/words", "/trend", "/review"):
        assert await phone.say(command) and "三次" not in phone.texts[-1]
