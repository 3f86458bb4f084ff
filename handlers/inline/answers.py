"""Answers `@bot text` with a word's meaning, the English for a Chinese word, or a corrected sentence."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from telegram import InlineQuery, InlineQueryResultArticle, InlineQueryResultsButton, InputTextMessageContent
from telegram.constants import ParseMode

from coach.practice.reasons import reason_for
from coach.services import Coach
from coach.text.language import CHINESE, english_part, english_words
from handlers.cards.card_text import full_card, meaning
from handlers.kit.markup import escape, shorten

_LONGEST_TERM_WORDS = 4
_LONGEST_QUERY = 256  # Telegram cuts off the rest
_START = "inline"


@dataclass(frozen=True)
class _Result:
    title: str
    description: str
    html: str  # what choosing it sends


async def answer(query: InlineQuery, coach: Coach) -> None:
    text = query.query.strip()
    if len(query.query) >= _LONGEST_QUERY:  # choosing a result would send only the start of the message
        await _offer(query, (), "太长了，请私聊发给我")
    elif CHINESE.search(text) and not english_part(text):
        items = await asyncio.to_thread(coach.translator.terms.cards_for, text)
        results = [_Result(item.english, meaning(item), escape(item.english)) for item in items]
        await _offer(query, results, None if results else "整句翻译请私聊发给我")
    elif english_words(text):
        results = await _for_english(coach, query.from_user.id, text)
        await _offer(query, results, None if results else "没看懂这个词或这句话")
    else:
        await _offer(query, (), "输入英文句子我来改，输入单词我来查")


async def refuse(query: InlineQuery) -> None:
    await _offer(query, (), "这是私人机器人，需要邀请才能用")


async def ask_to_wait(query: InlineQuery) -> None:
    await _offer(query, (), "我还在启动，请稍后再试")


async def _for_english(coach: Coach, user_id: int, text: str) -> list[_Result]:
    count = len(english_words(text))
    is_term = count <= _LONGEST_TERM_WORDS and not CHINESE.search(text)
    entry = await coach.look_up.english(text) if is_term else None
    if entry is None:
        return await _corrections(coach, user_id, text)
    senses = "；".join([meaning(entry.item), *(sense.chinese for sense in entry.other_senses)])
    found = _Result(f"{entry.item.english} {entry.item.pronunciation}", senses, full_card(entry.item))
    return [found] if count == 1 else [found, *await _corrections(coach, user_id, text)]


async def _corrections(coach: Coach, user_id: int, text: str) -> list[_Result]:
    checked = await coach.quick_check.check(coach.database, user_id, text)
    if checked is None:
        return []
    verdict, glosses = checked
    if verdict.correction is None:
        note = "没发现错误，点一下原样发送" if verdict.is_right else "可能有错，但我拿不准怎么改"
        return [_Result(text, note, escape(text))]
    caution = "" if verdict.complete else "（可能没改全）"
    results = [_Result(verdict.correction, caution + reason_for(verdict, glosses), escape(verdict.correction))]
    if natural := verdict.natural_version:
        results.append(_Result(natural, "更自然的说法", escape(natural)))
    return results


async def _offer(query: InlineQuery, results: Sequence[_Result], notice: str | None) -> None:
    articles = [
        InlineQueryResultArticle(
            str(place),
            result.title.strip(),
            InputTextMessageContent(result.html, ParseMode.HTML),
            description=shorten(result.description, 200),
        )
        for place, result in enumerate(results)
    ]
    button = InlineQueryResultsButton(notice, start_parameter=_START) if notice else None
    # Telegram would otherwise keep the answer, and show it to anyone who types the same, past the door.
    await query.answer(articles, cache_time=0, is_personal=True, button=button)
