"""The group's word list: /add or a file from an admin, and /wordlist."""

import re
from collections.abc import Sequence

from telegram import Document

from coach.groups.word_list import MOST_WORDS, Found
from coach.transfer.format import Unreadable
from domain.cards import Item
from handlers.cards.card_text import listed, one_line
from handlers.groups.links import private_link
from handlers.groups.visit import Refused, Visit
from handlers.kit.buttons import button, keyboard, number, numbers
from handlers.kit.files import download
from handlers.kit.markup import bold, lines

SAVE, UNDO, CLEAR = "g_save", "g_undo", "g_clear"
# A reply to this is taken for words, which also works under privacy mode.
ASKING = "要给本群词表加什么？回复这条消息，发单词（一行一个，可以写成 commute = 通勤）或单词文件。"
_ADMINS_ONLY = "只有群管理员能改本群的词表。"
_SAVE_BUTTON = button("存到我的卡片", SAVE)


async def on_add(visit: Visit, argument: str) -> None:
    if not await visit.is_admin():
        link = private_link(visit.chat.bot, "add")
        await visit.reply(f"{_ADMINS_ONLY}想记自己的生词，请私聊我。", keyboard([link]))
        return
    await visit.take_part()
    answered = visit.message.reply_to_message
    if document := visit.message.document or (answered.document if answered and not argument else None):
        await _extend(visit, await _in_file(visit, document))
    elif argument:
        await _extend(visit, await visit.coach.groups.word_list.in_text(visit.group, argument))
    else:
        await visit.reply(ASKING)


async def on_wordlist(visit: Visit, argument: str) -> None:
    word_list = visit.coach.groups.word_list
    verb, _, rest = " ".join(argument.replace("\n", ",").split()).partition(" ")
    listing = await word_list.listing(visit.turn, visit.group)
    if verb.lower() in ("remove", "删除") and rest:
        await visit.require_admin(_ADMINS_ONLY)
        removed = await word_list.remove(visit.turn, visit.group, re.split(r"(?:(?<!\s)\s++)?[,，、;；]\s*", rest))
        await visit.reply(f"已从词表删掉 {removed} 个。" if removed else "词表里没有这些词。多个词请用逗号隔开。")
    elif not listing.total:
        await visit.reply("本群还没有词表。管理员可以发 /add 加单词或单词文件。")
    elif verb.lower() in ("clear", "清空"):
        await visit.require_admin(_ADMINS_ONLY)
        question = f"要清空词表里的 {listing.total} 个词吗？大家已经存下的卡片不受影响。"
        await visit.reply(question, keyboard([button("清空", CLEAR, listing.last_id)]))
    else:
        is_cut = listing.total > len(listing.latest)
        text = lines(
            f"{bold('本群词表')}：{listing.total} 个{f'，下面是最新的 {len(listing.latest)} 个' if is_cut else ''}",
            *map(one_line, listing.latest),
            "",
            "管理员：/add 添加，/wordlist remove 单词 删除，/wordlist clear 清空",
        )
        await visit.reply(text, keyboard([_SAVE_BUTTON]))


async def on_save(visit: Visit, _value: str) -> None:
    """Copy the word list to a member's cards. Only a toast answers: a whole class taps it, and cards are private."""
    word_list = visit.coach.groups.word_list
    if not (await word_list.listing(visit.turn, visit.group)).total:
        raise Refused("词表已经清空了")
    await visit.take_part()
    saved = await word_list.copy(visit.turn, visit.group)
    await visit.toast(f"存了 {saved} 张卡片。明天起私聊我发 /review 复习" if saved else "词表里的词你都已经有了")


async def on_undo(visit: Visit, value: str) -> None:
    await _remove_between(visit, *numbers(value, 2))


async def on_clear(visit: Visit, value: str) -> None:
    await _remove_between(visit, 0, number(value))


async def _remove_between(visit: Visit, first: int, last: int) -> None:
    await visit.require_admin(_ADMINS_ONLY)
    removed = await visit.coach.groups.word_list.remove_between(visit.turn, visit.group, first, last)
    if not removed:
        raise Refused("这些词已经不在词表里了")
    await visit.toast()
    await visit.show(f"已从词表删掉 {removed} 个。")


async def _in_file(visit: Visit, document: Document) -> Found:
    content = await download(document)
    if content is None:
        raise Refused("文件超过了 20 MB，Telegram 不让我下载。请去掉音频和图片，或导出成 CSV 再发。")
    try:
        return await visit.coach.groups.word_list.in_file(visit.turn, visit.group, document.file_name or "", content)
    except Unreadable as error:
        raise Refused(str(error)) from error


async def _extend(visit: Visit, found: Found) -> None:
    done = await visit.coach.groups.word_list.extend(visit.turn, visit.group, found.items)
    is_empty = not (found.items or found.unknown)
    text = lines(
        f"词表新增 {done.added} 个：" if done.added else "词表没有变化。",
        *_first_of(done.first_added, done.added),
        "没找到可以加的英文单词。可以这样写：/add commute, brisk 或 /add reimburse = 报销" if is_empty else None,
        f"{done.had} 个词表里已经有了。" if done.had else None,
        f"没查到释义，没有加：{listed(found.unknown)}。请检查拼写，或写成「单词 = 中文」。" if found.unknown else None,
        f"文件里有 {found.broken} 处读不了，已跳过。" if found.broken else None,
        f"词表最多 {MOST_WORDS} 个，还有 {done.no_room_for} 个放不下。" if done.no_room_for else None,
    )
    undo = [button("撤销（管理员）", UNDO, *done.ids)] if done.added else []
    await visit.reply(text, keyboard([_SAVE_BUTTON, *undo] if done.added or done.had else []))


def _first_of(items: Sequence[Item], total: int) -> list[str]:
    return [*map(one_line, items), *([f"……还有 {total - len(items)} 个"] if total > len(items) else [])]
