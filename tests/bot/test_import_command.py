import json
import signal
import subprocess
import sys

from tests.support.process import ROOT

BOX = [{"item": "deadline", "level": "B1", "box": 2, "added": "2027-01-02", "due": "2027-03-04"}, {"box": 1}]


async def test_import_and_export_work_beside_the_running_bot(bot, phone, peilian, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/vocab-box.json").write_text(json.dumps(BOX))
    done = peilian.run("import", "in", "--learner", 42, "--json", DATA_DIR=tmp_path)
    assert json.loads(done.stdout) == {
        "added": {"cards": 1, "reviews": 0, "events": 0, "sessions": 0, "mistakes": 0},
        "skipped": [{"where": "in/vocab-box.json 第 2 条", "why": "缺少 item"}],
    }
    assert "截止" in (await phone.one("/words")).text
    exported = peilian.run("export", "--learner", 42, "-", DATA_DIR=tmp_path)
    assert json.loads(exported.stdout) == await bot.export()


DIE_ONCE_THE_CARDS_ARE_WRITTEN = """
import os, signal, coach.transfer.pipeline.storing
coach.transfer.pipeline.storing._store_rounds = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
"""


async def test_an_import_that_is_killed_leaves_the_store_as_it_was(bot, phone, peilian, tmp_path):
    await phone.say("/add deadline")
    before = await bot.export()
    # Too much for SQLite's page cache, so that a part is on disk at the kill.
    (tmp_path / "in.csv").write_text("".join(f"word {n},{'意思' * 200}\n" for n in range(100, 3100)), "utf-8")
    command = ("import", "in.csv", "--learner", 42, "--json")
    killed = peilian.run(*command, prelude=DIE_ONCE_THE_CARDS_ARE_WRITTEN, DATA_DIR=tmp_path)
    assert killed.returncode == -signal.SIGKILL and await bot.export() == before
    assert "deadline" in (await phone.one("/words")).text
    assert json.loads(peilian.run(*command, DATA_DIR=tmp_path).stdout)["added"]["cards"] == 3000


def test_a_refusal_is_one_line_and_creates_no_learner(peilian):
    refused = peilian.run("import", "nowhere.csv", "--learner", 7)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)
    assert "没有学员 7" in peilian.run("export", "--learner", 7, "a.json").stderr


def test_importing_does_without_the_slow_libraries_of_the_chat():
    heavy = "{'xllamacpp', 'openai', 'matplotlib', 'telegram'}"
    code = f"import sys, bot.commands.import_; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "[]\n"
