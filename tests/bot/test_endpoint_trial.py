import re
import time

import pytest

from bot.commands.endpoint_trial import try_endpoint
from bot.settings import Settings
from domain.errors import SetupError
from tests.support.endpoint import KEY, edit, proofread


@pytest.fixture
def trial(endpoint):
    bought = edit("buyed", "bought", "buy 的过去式是 bought")
    endpoint.check = lambda text: proofread(text.replace("buyed", "bought"), bought)
    return lambda **more: try_endpoint(Settings(llm_base_url=endpoint.url, llm_api_key=KEY, llm_model="m", **more))


async def test_it_times_a_real_check_and_a_real_reply(trial, endpoint):
    assert re.fullmatch(r"m 可用，纠错用了 [\d.]+ 秒（限 15 秒）；回复用了 [\d.]+ 秒（限 20 秒）", await trial())
    assert (len(endpoint.requests), len(endpoint.chats)) == (2, 1)


@pytest.mark.parametrize(("uses", "left_out"), [("check", "回复"), ("chat", "纠错"), ("cards", "纠错")])
async def test_it_tries_only_what_the_endpoint_is_used_for(trial, uses, left_out):
    assert left_out not in await trial(llm_uses=uses)


async def test_a_slow_check_fails_and_names_its_setting(trial, endpoint):
    endpoint.before_answering = lambda request: time.sleep(0.2)
    with pytest.raises(SetupError, match=r"PEILIAN_LLM_CHECK_SECONDS；回复用了"):
        await trial(llm_check_seconds=0.1)


async def test_thinking_that_uses_up_the_answer_is_named(trial, endpoint):
    endpoint.thinks_without, endpoint.finish_reason = ("nothing", None), "length"
    with pytest.raises(SetupError, match="关掉思考"):
        await trial()


async def test_a_model_that_cannot_proofread_fails(trial, endpoint):
    endpoint.check = lambda text: "OK."
    with pytest.raises(SetupError, match="去掉 check"):
        await trial()


async def test_a_wrong_name_brings_the_servers_list(trial, endpoint):
    endpoint.models = ["deepseek-flash", "deepseek-v4-pro"]
    with pytest.raises(SetupError, match=r"没有 m，.*deepseek-flash、deepseek-v4-pro"):
        await trial()


async def test_a_wrong_key_is_not_blamed_on_the_name(endpoint):
    endpoint.models = ["model.gguf"]
    with pytest.raises(SetupError, match="PEILIAN_LLM_API_KEY"):
        await try_endpoint(Settings(llm_base_url=endpoint.url, llm_api_key="wrong", llm_model="m"))
