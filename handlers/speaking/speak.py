"""/speak: gives the prompt for practising with a voice assistant, and sets its style and topics."""

from telegram import Update

from coach.speaking.prompt import LONGEST_TOPICS
from domain.speaking import CoachStyle
from handlers.kit.buttons import StaleButton, button, choice, in_rows, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines
from handlers.kit.sending import send, show, toast

SETTINGS, PREFER, ASK_TOPICS, TOPICS_ARE = "speak_settings", "speak_prefer", "speak_topics", "speaking-topics"
_STYLES = {
    CoachStyle.FRIENDLY: ("朋友", "轻松聊，不打断"),
    CoachStyle.STRICT: ("严师", "说错当场纠正"),
    CoachStyle.EXAMINER: ("考官", "按雅思口语的流程"),
    CoachStyle.DEBATER: ("辩手", "专门唱反调"),
}
_HOW = "先把下面两段文字发给任意语音助手（豆包、ChatGPT 等），再切到语音；聊完说 report, please，把整份报告贴回这里。"


async def on_speak(update: Update, context: Context, argument: str) -> None:
    """Send the practice prompt. An argument that names a style sets the style, and other text sets the topics."""
    if argument.lower() in ("settings", "设置", "style", "topics"):
        await on_settings(update, context, "")
        return
    if style := next((style for style, (name, _) in _STYLES.items() if argument.lower() in (style, name)), None):
        await context.coach.speaking.prefer(context.turn, style=style)
    elif argument and not await _set_topics(update, context, argument):
        return
    briefing = await context.coach.speaking.briefing(context.turn)
    await send(update, lines(_HOW, "", bold("① 练习提示词") + "（点一下就能复制）", _copyable(briefing.prompt)))
    buttons = [button("风格和话题", SETTINGS), *([button("看趋势", "trend")] if briefing.sessions > 1 else [])]
    title = bold(f"② 第 {briefing.sessions + 1} 次的重点")
    await send(update, lines(title, _copyable(briefing.focus)), keyboard(buttons))


async def on_settings(update: Update, context: Context, _value: str) -> None:
    await _show_settings(update, context, in_place=False)


async def on_prefer(update: Update, context: Context, value: str) -> None:
    choices: dict[str, dict[str, object]] = {
        **{style: {"style": style} for style in CoachStyle},
        "zh": {"in_english": False},
        "en": {"in_english": True},
        "any": {"topics": ""},
    }
    if value not in choices:
        raise StaleButton
    await context.coach.speaking.prefer(context.turn, **choices[value])
    await toast(update)
    await _show_settings(update, context, in_place=True)


async def on_ask_topics(update: Update, context: Context, _value: str) -> None:
    await context.coach.reception.await_argument(context.turn, TOPICS_ARE)
    await send(update, "想聊什么？中文、英文都行，例如：面试、旅行、AI。")


async def on_topics(update: Update, context: Context, text: str) -> None:
    if await _set_topics(update, context, text):
        await _show_settings(update, context, in_place=False)


async def _set_topics(update: Update, context: Context, text: str) -> bool:
    topics = " ".join(text.split()).rstrip(".。")
    if len(topics) > LONGEST_TOPICS:
        await context.coach.reception.await_argument(context.turn, TOPICS_ARE)
        await send(update, f"话题最多 {LONGEST_TOPICS} 个字，这次没有改。请发一个短一点的。")
        return False
    await context.coach.speaking.prefer(context.turn, topics=topics)
    return True


async def _show_settings(update: Update, context: Context, *, in_place: bool) -> None:
    chosen = await context.coach.speaking.preferences(context.turn)
    text = lines(
        bold("口语练习设置"),
        "陪练风格：{}（{}）".format(*_STYLES[chosen.style]),
        f"话题：{escape(chosen.topics) or '不限'}",
        f"诊断语言：{'英文' if chosen.in_english else '中文'}",
    )
    styles = (choice(name, PREFER, style, chosen=style is chosen.style) for style, (name, _) in _STYLES.items())
    markup = keyboard(
        *in_rows(styles, 4),
        [button("改话题", ASK_TOPICS), choice("话题不限", PREFER, "any", chosen=not chosen.topics)],
        [
            choice("中文诊断", PREFER, "zh", chosen=not chosen.in_english),
            choice("英文诊断", PREFER, "en", chosen=chosen.in_english),
        ],
        [button("拿提示词", "speak")],
    )
    await (show if in_place else send)(update, text, markup)


def _copyable(text: str) -> str:
    """A copy button holds 256 characters, and a code block any number."""
    return f"<pre>{escape(text)}</pre>"
