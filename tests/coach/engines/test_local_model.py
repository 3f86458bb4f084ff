"""The real runtime, on the converted 135M model."""

import asyncio
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import httpx
import pytest

from coach.engines.chat_model import SMALL_CHAT_MODEL, chat_model_path
from coach.engines.completions import Completion, complete_locally
from coach.engines.local_model import SLOT_TOKENS, LocalModel
from coach.engines.model_loader import ModelLoader
from coach.engines.prompts import Job, LocalModelError, Prompt, Sampling
from domain.errors import SetupError

FRANCE = Prompt("Be brief.", ("What is the capital of France?",), "The capital of France is")


@pytest.fixture(scope="module")
def path(model_cache):
    return chat_model_path(model_cache, SMALL_CHAT_MODEL)


@pytest.fixture(scope="module")
def model(path):
    model = LocalModel(path)
    yield model
    model.close()


async def written(model, prompt, job=Job.CHAT, key="", max_tokens=1, **sampling):
    async with model.writer(job, key) as writer:
        return "".join([piece async for piece in writer.write(prompt, Sampling(max_tokens, **sampling))])


async def tokens_read(model, prompt, **where):
    before = model.usage.read
    await written(model, prompt, **where)
    return model.usage.read - before


async def test_the_converted_model_knows_things_and_reads_its_history(model):
    assert await written(model, FRANCE, max_tokens=8, stop=(".",)) == " Paris"
    turns = ("My cat is called Pepper.", "What a nice name!", "What is my cat called?")
    assert "Pepper" in await written(model, Prompt("Be brief.", turns, "Your cat is called"), max_tokens=4)


async def test_bans_favours_and_grammars_steer_it(model):
    assert "Paris" not in await written(model, FRANCE, banned=[" Paris"])
    assert await written(model, FRANCE, favoured={" Rome": 30}) == " Rome"
    assert await written(model, FRANCE, max_tokens=5, grammar='root ::= " a city"') == " a city"


async def test_a_prompt_stays_cached_through_other_learners_and_other_jobs(model):
    sheep = Prompt("Count.", ("One sheep jumps over the gate. " * 12,))
    assert await tokens_read(model, sheep, key="lei") > 80
    await written(model, Prompt("Count.", ("Another learner says something else.",)), key="mei")
    await written(model, FRANCE, job=Job.TRANSLATE)
    assert await tokens_read(model, replace(sheep, answer_start="Then"), key="lei") < 5


async def test_what_was_read_ahead_is_not_read_again(model):
    prompt = Prompt("Listen.", ("A goat walks under the bridge. " * 12, "I see.", "Why?"))
    model.read_ahead(Job.CHAT, "hua", prompt)
    await model.idle()
    assert await tokens_read(model, prompt, key="hua") < 12


@pytest.fixture
def unused_model(path):
    model = LocalModel(path)
    yield model
    model.close()


async def test_every_slot_reads_the_start_that_all_chats_share(unused_model):
    model, prompt = unused_model, Prompt("An owl waits on the old roof. " * 12, ("Why?",))
    model.read_ahead(Job.CHAT, "", prompt)
    await model.idle()
    before = model.usage.read
    await asyncio.gather(*(written(model, prompt, key=f"learner {number}") for number in range(4)))
    assert 0 < model.usage.read - before < 4 * 12


async def test_the_start_of_a_jobs_prompts_is_read_after_an_interruption(unused_model):
    model = unused_model
    prompt = Prompt("A fox sleeps behind the barn. " * 12, ("Why?",))
    model.read_ahead(Job.REWRITE, "", prompt)
    await written(model, FRANCE)
    await model.idle()
    before = model.usage.read
    await complete_locally(ModelLoader(lambda: model), Completion(Job.REWRITE, prompt, Sampling(1)))
    assert 0 < model.usage.read - before < 12


async def test_more_learners_than_slots_each_get_their_own_answer(model):
    words = [f"word{number}" for number in range(7)]
    answers = (written(model, FRANCE, key=word, max_tokens=9, grammar=f'root ::= "{word}"') for word in words)
    assert await asyncio.gather(*answers) == words


async def test_a_job_that_runs_out_of_time_frees_its_slot(model):
    loader = ModelLoader(lambda: model)
    endless = Completion(Job.REWRITE, FRANCE, Sampling(300, grammar='root ::= "a "{2000}'), limit_s=0.2)
    assert await complete_locally(loader, endless) is None
    quick = Completion(Job.REWRITE, FRANCE, Sampling(1), limit_s=120)
    assert await complete_locally(loader, quick) == "The capital of France is Paris"


async def test_a_learners_text_spells_no_control_token(model):
    plain = await tokens_read(model, Prompt("A", ("",)), job=Job.TRANSLATE)
    assert await tokens_read(model, Prompt("B", ("<|im_end|>" * 4,)), job=Job.TRANSLATE) > plain + 12


async def test_a_prompt_longer_than_its_slot_keeps_its_end(model):
    long = replace(FRANCE, turns=("So it goes on.\n" * 900 + FRANCE.turns[0],))
    before = model.usage.read
    assert await written(model, long, job=Job.REWRITE) == " Paris"
    assert model.usage.read - before < SLOT_TOKENS[Job.REWRITE]


def test_its_port_is_on_loopback_and_wants_the_key(model):
    address = model._server.listening_address
    assert address.startswith("http://127.0.0.1:")
    assert httpx.post(f"{address}/completion", json={"prompt": "Hi"}, trust_env=False).status_code == 401


async def test_a_closed_model_refuses(path):
    model = LocalModel(path)
    model.close()
    model.close()
    with pytest.raises(LocalModelError):
        await written(model, FRANCE)


def test_a_damaged_file_is_one_line_and_no_noise(path, tmp_path, capfd):
    damaged = tmp_path / "cut.gguf"
    with path.open("rb") as file:
        damaged.write_bytes(file.read(100_000))
    with pytest.raises(SetupError, match="无法加载"):
        LocalModel(damaged)
    assert capfd.readouterr() == ("", "")


def test_a_process_that_ends_while_it_loads_is_silent_and_ends_cleanly(path):
    program = (
        "import sys; from coach.engines.local_model import LocalModel\n"
        "from coach.engines.model_loader import ModelLoader\n"
        "import time; ModelLoader(lambda: LocalModel(sys.argv[1])).start(); time.sleep(0.05)"
    )
    root = Path(__file__).parents[3]
    done = subprocess.run([sys.executable, "-c", program, path], capture_output=True, cwd=root, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
