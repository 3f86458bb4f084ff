"""Tells the learner when a voice or picture model is not ready yet, or not available at all."""

from dataclasses import dataclass

from telegram import Update

from coach.media.station import Announce, Obstacle
from handlers.kit.context import Context
from handlers.kit.sending import send


@dataclass(frozen=True)
class Ability:
    name: str
    extra: str
    instead: str


HEARING = Ability("语音识别", "voice", "可以先打字发给我。")
SPEAKING = Ability("朗读", "voice", "")
RATING = Ability("发音评分", "voice", "")
SEEING = Ability("截图识别", "ocr", "可以先把文字复制下来，用 /add 发给我。")


def obstacle_text(ability: Ability, obstacle: Obstacle) -> str:
    name, install = ability.name, f"<code>pip install '.[{ability.extra}]'</code>"
    why = {
        Obstacle.NOT_INSTALLED: f"这个机器人还没装{name}。请管理员在项目目录运行 {install}（或 make run）后重启。",
        Obstacle.PYTHON_TOO_NEW: f"{name}还不支持这一版 Python。请管理员换用 Python 3.11–3.14，再运行 {install}。",
        Obstacle.SMALL_HOST: f"这台服务器内存小，没有开{name}。管理员换台大些的机器、去掉 PEILIAN_SMALL_HOST 就能用。",
        Obstacle.BUSY: f"排队等{name}的太多了，这一条没有处理，请过一会儿再试。",
        Obstacle.NO_MODEL: f"{name}模型没能下载或加载，请过一会儿再试；管理员可以运行 peilian setup 查看原因。",
    }
    return why[obstacle] + ability.instead


def announcer(update: Update, context: Context, ability: Ability) -> Announce:
    async def announce(megabytes: int) -> None:
        await send(update, f"第一次用{ability.name}，要先下载模型（{megabytes} MB）。好了我就接着处理，不用重发。")
        context.delivery.step_aside()  # having spoken, it would hold up the chat again

    return announce
