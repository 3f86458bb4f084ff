"""An inbox that release 0.1.0 left open, with the outcomes that it had stored, replays in every later release."""

import itertools
import sqlite3
from contextlib import closing

from bot.opening import DATABASE_FILE
from store import inbox
from tests.support.process import ROOT
from tests.support.telegram_rules import Refusal

# Telegram took no message from the bot, so each update stopped at its first send. By learner: words of the answer.
ANSWERS = {
    1: "He goes to work by bus every day.",
    2: "Reply to: I adopted a small dog last week.",
    3: "Reply to: She has a cat.",  # 继续聊
    4: "Reply to: I have a apple.",  # 我没写错
    5: "commute",
    6: "resilient",
    7: "1/2",  # /review
    8: "2/2",  # 不会
    9: "第 1 次",  # a speaking report
    10: "personally",  # /new
    11: "/add",  # /words, with none
    12: "挑生词",
}
APPENDED = ("reviews", "cards", "speaking_sessions", "withdrawals")


async def test_each_open_update_is_answered_and_none_is_graded_again(bot, tmp_path, caplog):
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as connection:
        connection.executescript((ROOT / "tests/fixtures/inboxes/008.sql").read_text(encoding="utf-8"))
        before = {name: connection.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in APPENDED}
    bot.api.ids = itertools.count(10**6)
    bot.api.faults["editMessageReplyMarkup"] = bot.api.faults["editMessageText"] = [_gone] * 9
    await bot.start(database_url=None, open_to_all=False)
    await bot.settle()

    said = {learner: str([(one.text, *one.buttons) for one in bot.phone(learner).shown]) for learner in ANSWERS}
    assert {learner: text for learner, text in said.items() if ANSWERS[learner] not in text} == {}
    assert "难度" in bot.phone(1).texts[-1]
    stored = await bot.everything_stored()
    assert {name: len(stored[name]) for name in APPENDED} == before and not bot.replier.requests
    assert [len((await bot.export(learner))["events"]) for learner in (1, 2, 3, 4)] == [1] * 4
    async with bot.database.read() as tx:
        assert await inbox.waiting(tx) == (0, None)
    assert "出错" not in caplog.text


def _gone():
    """This stand-in never saw the messages whose buttons were pressed."""
    raise Refusal("message to edit not found")
