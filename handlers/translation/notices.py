"""The notices that go with a translation, or explain why there is none."""

from coach.engines.metered import Use
from coach.services import Coach

MODEL_WRITTEN = "模型翻译，可能有出入。"


def too_long(limit: int) -> str:
    return f"这段太长了，我一次最多译 {limit} 个字符。请分成几段发。"


async def no_translation(coach: Coach) -> str:
    local = coach.completions.local
    if local.is_downloading:
        return "翻译整句的模型还在下载，下好就能用。"
    if Use.CHAT not in coach.endpoint_uses and await local.get() is None:
        return "这里没有能翻译整句的模型，需要机器人的主人配置大模型接口。"
    return "这句我没能译出来，可以过一会儿再试，或者换个说法。"
