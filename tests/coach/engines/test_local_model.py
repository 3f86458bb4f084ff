"""The real runtime, on the converted 135M model."""

import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from coach.engines.chat_model import SMALL_CHAT_MODEL, chat_model_path
from coach.engines.local_model import CONTEXT_TOKENS, LocalModel, LocalModelError
from domain.errors import SetupError

FRANCE = "The capital of France is"


@pytest.fixture(scope="module")
def path(model_cache):
    return chat_model_path(model_cache, SMALL_CHAT_MODEL)


@pytest.fixture(scope="module")
def model(path):
    model = LocalModel(path)
    yield model
    model.close()


def test_the_converted_model_knows_things_and_reads_its_history(model):
    assert model.continue_text(FRANCE, max_tokens=8, stop=["."]).text == " Paris"
    prompt = model.chat_prompt("Be brief.", ["My cat is called Pepper.", "What a nice name!", "What is my cat called?"])
    assert prompt.endswith("What is my cat called?<|im_end|>\n<|im_start|>assistant\n")
    assert "Pepper" in model.continue_text(prompt + "Your cat is called", max_tokens=4).text


def test_bans_favours_and_grammars_steer_it(model):
    assert "Paris" not in model.continue_text(FRANCE, max_tokens=1, banned=[" Paris"]).text
    assert model.continue_text(FRANCE, max_tokens=1, favoured={" Rome": 30}).text == " Rome"
    assert model.continue_text(FRANCE, max_tokens=5, grammar='root ::= " a city"').text == " a city"


def test_a_prompt_that_grows_is_read_only_from_where_it_grew(model):
    prompt = "One sheep jumps over the gate. " * 20
    model.continue_text(prompt, max_tokens=1)
    model.continue_text("Another learner says something else.", max_tokens=1)
    before = model.usage.read
    model.continue_text(prompt + "Then", max_tokens=1)
    assert model.usage.read - before < 5


def test_a_prompt_longer_than_the_context_keeps_its_end(model):
    before = model.usage.read
    assert model.continue_text("So it goes on.\n" * 900 + FRANCE, max_tokens=1).text == " Paris"
    assert model.usage.read - before < CONTEXT_TOKENS


def test_its_port_is_on_loopback_and_wants_the_key(model):
    address = model._server.listening_address
    assert address.startswith("http://127.0.0.1:")
    assert httpx.post(f"{address}/completion", json={"prompt": "Hi"}, trust_env=False).status_code == 401


def test_a_closed_model_refuses(path):
    model = LocalModel(path)
    model.close()
    model.close()
    with pytest.raises(LocalModelError):
        model.continue_text(FRANCE, max_tokens=1)


def test_a_damaged_file_is_one_line_and_no_noise(path, tmp_path, capfd):
    damaged = tmp_path / "cut.gguf"
    with path.open("rb") as file:
        damaged.write_bytes(file.read(100_000))
    with pytest.raises(SetupError, match="无法加载"):
        LocalModel(damaged)
    assert capfd.readouterr() == ("", "")


def test_a_process_that_forgets_to_close_it_is_silent_and_ends_cleanly(path):
    program = (
        "import sys; from coach.engines.local_model import LocalModel\n"
        "model = LocalModel(sys.argv[1]); model.continue_text('a secret', max_tokens=3)"
    )
    root = Path(__file__).parents[3]
    done = subprocess.run([sys.executable, "-c", program, path], capture_output=True, cwd=root, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
