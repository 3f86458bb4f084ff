"""The real command, the real checker and the real local runtime, on the small model."""

import json
import re
import shutil
import threading
from functools import partial

import pytest

from bot.opening import open_database
from bot.settings import Settings
from coach.text.language import CHINESE
from store import events, inbox
from tests.support.bot_api import TOKEN
from tests.support.endpoint import KEY
from tests.support.loopback import Loopback
from tests.support.phone import Phone, eventually

FAULTY, FINE = "He go to work by bus every day.", "I adopted a small dog last week."
EVENT_KEYS = set(
    (
        "timestamp input verdict strictness_profile output_level level_feedback correction natural_version "
        "complete scores errors lemmas cefr_signals"
    ).split()
)


def assert_ends_with_advice(done, mention):
    assert done.returncode == 1 and "Traceback" not in done.stderr
    last = done.stderr.strip().split("\n")[-1]
    assert mention in last and CHINESE.search(last)


def exported(peilian, learner):
    assert peilian.run("export", "--learner", learner, "--format", "json", "out.json").returncode == 0
    return json.loads((peilian.folder / "out.json").read_text())


def test_with_no_token_it_says_how_to_get_one_and_coaches_in_the_terminal(peilian):
    done = peilian.run(stdin=f"{FAULTY}\n1\n{FINE}\nShe like tea.\n:edit She likes green tea.\n")
    assert done.returncode == 0 and "@BotFather" in done.stdout
    assert "Correction: He goes to work by bus every day.\n" in done.stdout
    assert "[1] 复制  [2] 继续聊  [3] 为什么  [4] 我没写错\n\nHe goes to work by bus every day.\n" in done.stdout
    stored = exported(peilian, 1)
    assert [event["verdict"] for event in stored["events"]] == ["corrected", "pass", "corrected", "pass"]
    assert [exchange["said"] for exchange in stored["conversation"]] == [FINE, "She likes green tea."]
    assert all(exchange["reply"] in done.stdout for exchange in stored["conversation"])


def small_host(api, endpoint):
    """Quick to start."""
    llm = {"LLM_BASE_URL": endpoint.url, "LLM_API_KEY": KEY, "LLM_MODEL": "m", "LLM_USES": "chat"}
    return {"BOT_TOKEN": TOKEN, "BOT_API_URL": api.url, "SMALL_HOST": "true", "MESSAGES_PER_MINUTE": 0, **llm}


async def test_killed_five_times_under_load_it_stores_each_message_once_and_answers_it(peilian, api, endpoint):
    endpoint.chat = lambda request: f"So you have {re.search('[0-9]+', request['messages'][-1]['content'])[0]} cats?"
    phones, numbers, kills = [Phone(api, None, learner) for learner in range(1, 13)], range(2, 14), 5
    said = [f"{'I' if number % 3 else 'He'} have {number} cats." for number in numbers]

    def answered(phone):
        return [int(re.search("[0-9]+", text)[0]) for text in phone.texts if "cats" in text]

    def total():
        return sum(len(answered(phone)) for phone in phones)

    def is_done(posted):
        return all(len(set(answered(phone))) == posted for phone in phones)

    for run in range(kills + 1):
        repeats_before, total_before = [len(answered(phone)) - len(set(answered(phone))) for phone in phones], total()
        for text in said[2 * run : 2 * run + 2]:
            for phone in phones:
                phone.post(text)
        with peilian.start(**small_host(api, endpoint)) as process:
            try:
                enough = total_before + 12 + 3 * run
                await eventually(partial(is_done, len(said)) if run == kills else lambda n=enough: total() >= n, 900)
            finally:
                process.terminate() if run == kills else process.kill()
        for phone, before in zip(phones, repeats_before, strict=True):
            assert len(answered(phone)) - len(set(answered(phone))) <= before + 1
    async with open_database(Settings(data_dir=peilian.folder / "data")) as database, database.read() as tx:
        for phone in phones:
            assert [event.verdict.text for event in await events.recent(tx, phone.id, None)] == said[::-1]
        assert await inbox.waiting(tx) == (0, None)
    assert "Traceback" not in peilian.log


async def test_with_an_endpoint_to_chat_the_checker_runs_in_a_process_of_its_own(peilian, api, endpoint):
    endpoint.chat = lambda _: "What is its name?"
    phone = Phone(api, settle=None)
    with peilian.start(**small_host(api, endpoint) | {"SMALL_HOST": "false"}) as process:
        try:
            phone.post(FAULTY)
            phone.post(FINE)
            await eventually(lambda: "What is its name?" in phone.texts, timeout_s=900)
            process.terminate()
            assert process.wait(10) == 0
        finally:
            process.kill()
    assert phone.texts[-2].startswith("Correction: He goes to work") and "Traceback" not in peilian.log


async def test_sigterm_ends_it_in_time_though_telegram_hangs_and_its_log_is_discreet(peilian, api, endpoint):
    settings = small_host(api, endpoint) | {"LLM_USES": "chat,check", "LOG_LEVEL": "debug", "DATA_MAY_BE_LOST": 1}
    endpoint.status = 500  # and its error repeats the learner's text
    phone, sending = Phone(api, settle=None), threading.Event()

    def hang_on_the_correction(chat_id, text, **fields):
        if text.startswith("Correction") and not sending.is_set():
            sending.set()
            api.closing.wait(600)
        return type(api).sendMessage(api, chat_id, text, **fields)

    api.sendMessage = hang_on_the_correction
    with peilian.start({"DYNO": "web.1"}, **settings) as first:
        try:
            phone.post(FAULTY)
            phone.post("/level")
            await eventually(lambda: sending.is_set() and not api.unconfirmed, timeout_s=900)
            assert_ends_with_advice(peilian.run(**settings), "PEILIAN_DATA_DIR")
            first.terminate()
            assert first.wait(10) == 0
        finally:
            first.kill()
    with peilian.start(**settings) as second:
        try:
            await eventually(lambda: any("难度" in text for text in phone.texts), timeout_s=300)
        finally:
            second.terminate()
    assert second.returncode == 0
    assert sum(text.startswith("Correction") for text in phone.texts) == 1 and phone.texts[-2].startswith("Correction")
    assert len(exported(peilian, 42)["events"]) == len(endpoint.requests) == 1
    assert "任何人都可以使用" in peilian.log and "Heroku" in peilian.log
    assert not any(secret in peilian.log for secret in (TOKEN, KEY, "work by bus", "Traceback"))


@pytest.mark.usefixtures("nlp")
def test_a_small_host_needs_no_model_but_the_parser(peilian, model_cache):
    class NoHub(Loopback):
        def respond(self, request, body):
            return 404, {}

    cache = peilian.folder / "cache"
    for parser in model_cache.root.glob("en_core_web_sm*/"):
        shutil.copytree(parser, cache / parser.name)
    with NoHub() as hub:
        options = {"CACHE_DIR": cache, "SMALL_HOST": "true", "environment": {"HF_ENDPOINT": hub.url}}
        done = peilian.run("chat", stdin=f"{FAULTY}\n", **options)
    assert done.returncode == 0 and "Correction: He goes to work" in done.stdout


def test_check_gives_one_result_for_each_line_and_stores_nothing(peilian):
    text = f"{FAULTY}\r\n\r\n{FINE}\u2028Good.\r\n你好"
    done = peilian.run("check", "--json", "--strictness", "natural", stdin=text.encode("utf-16"))
    results = [json.loads(line) for line in done.stdout.split("\n")[:-1]]
    assert [result["verdict"] for result in results] == ["corrected", "pass", "pass", "pass"]
    assert set(results[0]) == EVENT_KEYS and results[0]["errors"][0]["pattern"] == "third-person-s"
    assert not (peilian.folder / "data").exists()


def test_a_wrong_token_ends_with_one_line(peilian, api):
    done = peilian.run(BOT_TOKEN="99:wrong-secret", BOT_API_URL=api.url)
    assert_ends_with_advice(done, "PEILIAN_BOT_TOKEN")
    assert "wrong-secret" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "settings", "mention"),
    [
        (["chat"], {"TIMEZONE": "Mars/Base"}, "PEILIAN_TIMEZONE"),
        (["chat"], {"DATA_DIR": "a-file/data"}, "PEILIAN_DATA_DIR"),
        (["setup"], {"CACHE_DIR": "a-file/cache"}, "PEILIAN_CACHE_DIR"),
        (["check", "missing.txt"], {}, "missing.txt"),
        (["export", "--learner", "5", "out.json"], {}, "--learner"),
    ],
    ids=["setting", "data folder", "cache folder", "file", "learner"],
)
def test_a_mistake_in_running_it_ends_with_one_line(peilian, arguments, settings, mention):
    (peilian.folder / "a-file").touch()
    done = peilian.run(*arguments, **settings)
    assert_ends_with_advice(done, mention)
    assert not (peilian.folder / "out.json").exists()


def test_a_failed_download_ends_with_one_line(peilian):
    class EmptyHub(Loopback):
        def respond(self, request, body):
            return 404, {}

    assert peilian.run("setup").returncode == 0
    with EmptyHub() as hub:
        done = peilian.run("setup", CHAT_MODEL="nobody/nothing:none.gguf", environment={"HF_ENDPOINT": hub.url})
    assert_ends_with_advice(done, "HF_ENDPOINT")


def test_doctor_says_what_is_well_and_how_to_mend_the_rest(peilian, api, endpoint):
    llm = {"LLM_BASE_URL": endpoint.url, "LLM_API_KEY": "sk-wrong", "LLM_MODEL": "m"}
    done = peilian.run("doctor", BOT_TOKEN=TOKEN, BOT_API_URL=api.url, CACHE_DIR="empty", ALLOWED_USER="1", **llm)
    assert done.returncode == 1
    assert "✓ Telegram：@peilian_test_bot" in done.stdout
    assert "PEILIAN_LLM_API_KEY" in done.stdout and "peilian setup" in done.stdout
    assert "PEILIAN_ALLOWED_USER" in done.stderr and "sk-wrong" not in done.stdout + done.stderr


async def test_a_kill_in_the_middle_of_a_round_leaves_one_review_and_the_round_goes_on(peilian, api, endpoint):
    settings = small_host(api, endpoint)
    phone, answering = Phone(api, settle=None), threading.Event()
    with peilian.start(**settings) as first:
        try:
            phone.post("/new")
            phone.post("/review 2")
            await eventually(lambda: any(text.startswith("到期的有") for text in phone.texts), timeout_s=900)
            api.faults["answerCallbackQuery"] = [lambda: (answering.set(), api.closing.wait(600))]
            phone.tap("不会")
            await eventually(answering.is_set)
        finally:
            first.kill()
    with peilian.start(**settings) as second:
        try:
            await eventually(lambda: phone.texts[-1].startswith("2/2"), timeout_s=300)
            phone.post("/stop")
            await eventually(lambda: phone.texts[-1].startswith("本轮 0/1"))
        finally:
            second.terminate()
    assert [review["rating"] for review in exported(peilian, 42)["reviews"]] == [1]
