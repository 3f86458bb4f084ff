import asyncio
import json
import threading

import pytest

from coach.engines.endpoint import NO_CREDIT, Endpoint, EndpointConfig, EndpointError, ModerationError
from coach.engines.request_form import THINKING_OFF, first_form
from tests.support.endpoint import KEY
from tests.support.phone import eventually

HELLO = [{"role": "system", "content": "Answer in json."}, {"role": "user", "content": "Hello."}]
SCHEMA = {"type": "object"}


@pytest.fixture
async def connect(endpoint):
    opened = []

    def connected(model="m", **extra_body):
        opened.append(Endpoint(EndpointConfig(endpoint.url, model, KEY, extra_body=extra_body)))
        return opened[-1]

    yield connected
    for client in opened:
        await client.close()


@pytest.mark.parametrize(
    ("url", "model", "switches"),
    [
        ("https://api.deepseek.com/v1", "next-year", {"thinking": {"type": "disabled"}}),
        ("https://relay.example/v1", "DeepSeek-V4", {"thinking": {"type": "disabled"}}),
        ("https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "deepseek-v4", {"enable_thinking": False}),
        ("http://192.168.1.5:11434/v1", "qwen3.5", {"reasoning_effort": "none"}),
        ("https://api.openai.com/v1", "gpt-5", {}),
    ],
)
def test_a_known_provider_is_told_not_to_think(url, model, switches):
    assert first_form(url, model).options(None, {}) == {"max_tokens": 2000, **switches}


@pytest.mark.parametrize("switch", THINKING_OFF.items(), ids=THINKING_OFF)
async def test_an_unknown_server_thinks_only_once_though_it_refuses_the_switches_of_others(endpoint, connect, switch):
    others = THINKING_OFF.keys() - {switch[0]}
    endpoint.thinks_without = switch
    endpoint.refuse = lambda request: next((f"Unknown parameter: '{name}'" for name in others & request.keys()), None)
    client, thought = connect(), []
    for _ in range(3):
        await client.complete(HELLO)
        thought.append(client.has_thought)
    assert thought == [True, False, False] and len(endpoint.requests) == 3 + len(others)


async def test_a_switch_that_is_refused_without_a_word_is_dropped(endpoint, connect):
    endpoint.refuse = lambda request: "thinking" in request and "Bad request"
    client = connect("deepseek-flash")
    for _ in range(2):
        await client.complete(HELLO)
    assert ["thinking" in request for request in endpoint.requests] == [True, False, False]


async def test_a_server_that_asks_for_the_switch_gets_it(endpoint, connect):
    endpoint.refuse = lambda request: "enable_thinking" not in request and "enable_thinking must be set to false"
    await connect().complete(HELLO)
    assert endpoint.requests[-1]["enable_thinking"] is False


async def test_the_owners_switch_and_cap_take_the_place_of_ours(endpoint, connect):
    await connect("deepseek-flash", reasoning_effort="low", max_completion_tokens=9000).complete(HELLO)
    assert endpoint.requests[0].keys() == {"model", "messages", "reasoning_effort", "max_completion_tokens"}


async def test_a_form_that_did_not_help_is_not_remembered(endpoint, connect):
    client = connect("deepseek-flash")
    endpoint.refuse = lambda request: "Too long for max_tokens: what is a json schema?"
    with pytest.raises(EndpointError, match="400"):
        await client.complete(HELLO, SCHEMA)
    endpoint.refuse = lambda request: None
    await client.complete(HELLO, SCHEMA)
    assert endpoint.requests[-1] == endpoint.requests[0]


async def test_json_mode_that_gives_only_spaces_is_asked_again_without_it(endpoint, connect):
    endpoint.refuse = lambda request: "json_schema" in str(request) and "This response_format type is unavailable now"
    endpoint.chat = lambda request: "   " if "response_format" in request else "{}"
    assert await connect().complete(HELLO, SCHEMA) == "{}"


@pytest.mark.parametrize("wrapping", ["{}", "```json\n{}\n```"])
async def test_a_learners_code_and_tags_inside_the_answer_stay(endpoint, connect, wrapping):
    answer = json.dumps({"corrected": "Run ```ls``` between <think> and </think>."})
    endpoint.chat = lambda request: wrapping.format(answer)
    assert await connect().complete(HELLO, SCHEMA) == answer


@pytest.mark.parametrize(
    ("status", "error"),
    [(402, {"message": "Insufficient Balance"}), (429, {"code": "insufficient_quota"}), (400, {"code": "Arrearage"})],
)
async def test_an_empty_account_is_named_and_not_retried(endpoint, connect, status, error):
    endpoint.error = status, error
    with pytest.raises(EndpointError, match=NO_CREDIT):
        await connect("qwen-plus").complete(HELLO)
    assert len(endpoint.requests) == 1


async def test_a_filtered_answer_is_moderation(endpoint, connect):
    endpoint.finish_reason = "content_filter"
    with pytest.raises(ModerationError):
        await connect().complete(HELLO)


async def test_a_server_that_is_loading_its_model_is_not_hung_up_on(endpoint, connect):
    loaded, client = threading.Event(), connect()
    endpoint.before_answering = lambda request: loaded.wait(60)
    endpoint.thinks_without = ("reasoning_effort", "none")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(client.complete(HELLO), 0.1)
    loaded.set()
    await eventually(lambda: client.has_thought)
