"""/words: lists, filters and searches the learner's cards, and shows one card with its actions."""

from contextlib import suppress
from dataclasses import dataclass

from telegram import InlineKeyboardButton, Update

from coach.cards import browsing
from coach.cards.browsing import PAGE_SIZE, CardView, Field, Page, RefusedEdit
from coach.cards.filter_query import AGE_NAMES, CATEGORY_NAMES, DIFFICULTY_NAMES, STATE_NAMES, TYPE_NAMES, quoted
from coach.turn import offers
from domain.card_filter import CardFilter
from domain.cards import Mastery
from domain.levels import Cefr
from handlers.cards.card_text import full_card, in_days, one_line
from handlers.data.repair import offer_row
from handlers.kit.buttons import Row, StaleButton, button, in_rows, keyboard, number, numbers
from handlers.kit.context import Context
from handlers.kit.markup import escape, lines, shorten
from handlers.kit.sending import send, show, toast
from handlers.media.listen import card_listen_button
from handlers.review.due_text import due_text

PAGE, FILTERS, NARROW, SEARCH, CARD, EDIT, SUSPEND, DELETE = (
    f"words_{action}" for action in ("page", "filters", "narrow", "search", "card", "edit", "suspend", "delete")
)
SEARCH_FOR, SET_FIELD = "words-search-for", "words-set-field"

_MASTERY = {
    Mastery.NEW: "⚪ 新卡",
    Mastery.LEARNING: "🟡 学习中",
    Mastery.REVIEWING: "🔵 巩固中",
    Mastery.MASTERED: "🟢 已掌握",
}
_FIELDS = {
    Field.CHINESE: "释义",
    Field.EXAMPLE: "例句",
    Field.NOTE: "笔记",
    Field.ENGLISH: "英文",
    Field.DECK: "牌组",
    Field.TAGS: "标签",
}
_FILTER_NAMES = [
    *STATE_NAMES.values(),
    *DIFFICULTY_NAMES.values(),
    *AGE_NAMES.values(),
    *TYPE_NAMES.values(),
    *CATEGORY_NAMES.values(),
    *Cefr,
]
_MOST_COLLECTIONS = 6
_CLEAR = "-"


@dataclass(frozen=True)
class Listing:
    query: str
    collections: tuple[str, ...]


async def on_words(update: Update, context: Context, argument: str) -> None:
    listing = Listing(argument[:200], tuple((await browsing.collections(context.turn))[:_MOST_COLLECTIONS]))
    await _show_page(update, context, await offers.keep(context.turn, listing), listing, 0)


async def on_page(update: Update, context: Context, value: str) -> None:
    offer_id, page = numbers(value, 2)
    await _show_page(update, context, offer_id, await _listing(update, context, offer_id), page)


async def on_filters(update: Update, context: Context, value: str) -> None:
    listing = await _listing(update, context, number(value))
    choices = (
        button(shorten(name.replace('"', ""), 14), NARROW, value, at) for at, name in enumerate(_filters(listing))
    )
    await show(update, "只看哪些卡片？条件可以叠加。", keyboard(*in_rows(choices, 3), [button("返回", PAGE, value, 0)]))


async def on_narrow(update: Update, context: Context, value: str) -> None:
    offer_id, index = numbers(value, 2)
    listing = await _listing(update, context, offer_id)
    await on_words(update, context, " ".join([listing.query, *_filters(listing)[index : index + 1]]))


async def on_search(update: Update, context: Context, _value: str) -> None:
    await context.coach.reception.await_argument(context.turn, SEARCH_FOR)
    await send(update, "要找什么？发英文或中文都行。")


async def on_search_for(update: Update, context: Context, text: str) -> None:
    await on_words(update, context, quoted(text[:100]))


async def on_card(update: Update, context: Context, value: str) -> None:
    view = await _view(update, context, numbers(value, 3)[0])
    await _show_card(update, context, view, value)


async def on_suspend(update: Update, context: Context, value: str) -> None:
    suspended, card_id, *_ = numbers(value, 4)
    await browsing.suspend(context.turn, card_id, suspended=bool(suspended))
    await on_card(update, context, value.partition(":")[2])


async def on_delete(update: Update, context: Context, value: str) -> None:
    is_sure, card_id, offer_id, page = numbers(value, 4)
    if is_sure:
        await browsing.delete(context.turn, card_id)
        await toast(update)
        await show(update, "已删除。", keyboard([_back(offer_id, page)]))
        return
    view, place = await _view(update, context, card_id), value.partition(":")[2]
    choices = [button("确定删除", DELETE, 1, place), button("不删了", CARD, place)]
    await show(update, f"删除 {one_line(view.card.item)}？它的复习进度也会消失。", keyboard(choices))


async def on_edit(update: Update, context: Context, value: str) -> None:
    card_id, _, field = value.partition(":")
    if field not in list(Field):
        raise StaleButton
    view = await _view(update, context, number(card_id))
    await context.coach.reception.await_argument(context.turn, f"{SET_FIELD} {value}")
    clearing = "" if field == Field.ENGLISH else f"发 {_CLEAR} 清空，"
    name = escape(shorten(view.card.item.english, 40))
    await send(update, f"把「{name}」的新{_FIELDS[Field(field)]}发给我。{clearing}不改就发「取消」。")


async def on_set_field(update: Update, context: Context, argument: str) -> None:
    target, _, text = argument.partition(" ")
    card_id, _, field = target.partition(":")
    try:
        await browsing.edit(context.turn, number(card_id), Field(field), "" if text == _CLEAR else text)
    except RefusedEdit as refusal:
        await send(update, f"{refusal}卡片没有改动。")
        return
    with suppress(StaleButton):
        await _show_card(update, context, await _view(update, context, number(card_id)), f"{card_id}:0:0", "已修改。\n")


async def _listing(update: Update, context: Context, offer_id: int) -> Listing:
    listing = await offers.look(context.turn, offer_id, Listing)
    if listing is None:
        raise StaleButton
    await toast(update)
    return listing


async def _view(update: Update, context: Context, card_id: int) -> CardView:
    view = await browsing.view(context.turn, card_id)
    if view is None:
        raise StaleButton
    await toast(update)
    return view


def _filters(listing: Listing) -> list[str]:
    return [*_FILTER_NAMES, *(f"#{quoted(name)}" for name in listing.collections)]


async def _show_page(update: Update, context: Context, offer_id: int, listing: Listing, number: int) -> None:
    page = await browsing.page_of(context.turn, listing.query, number)
    conditions = _describe(page.wanted)
    if not page.total and not conditions:
        await show(
            update,
            "你还没有卡片。发 /new 学一组词，或发 /add 记下自己的生词。",
            keyboard([button("学一组新词", "new")]),
        )
        return
    numbered = list(enumerate(page.views, start=page.number * PAGE_SIZE + 1))
    text = lines(
        f"{conditions or '全部卡片'}：{page.total} 张"
        + (f"（第 {page.number + 1}/{page.page_count} 页）" if page.page_count > 1 else ""),
        *(f"{index}. {one_line(view.card.item)}\n     {_status(view)}" for index, view in numbered),
        f"\n今天{due_text(page.due)}。" if page.due.total and not page.wanted.text else None,
    )
    openers = (
        button(shorten(f"{index}. {view.card.item.english}", 20), CARD, view.card.id, offer_id, page.number)
        for index, view in numbered
    )
    repair = [] if conditions or page.number else await offer_row(context)
    tools = [
        button("搜索", SEARCH),
        button("筛选", FILTERS, offer_id),
        *([button("看全部", "words")] if conditions else []),
    ]
    await show(update, text, keyboard(*in_rows(openers, 2), _page_turners(page, offer_id), tools, repair))


def _page_turners(page: Page, offer_id: int) -> Row:
    turns = (("◀ 上一页", page.number - 1), ("下一页 ▶", page.number + 1))
    return [button(label, PAGE, offer_id, number) for label, number in turns if 0 <= number < page.page_count]


def _describe(wanted: CardFilter) -> str:
    parts = [
        wanted.text and f"含「{shorten(wanted.text, 30)}」",
        wanted.collection and f"#{shorten(wanted.collection, 40)}",
        wanted.type and TYPE_NAMES[wanted.type],
        wanted.category and CATEGORY_NAMES[wanted.category],
        wanted.level,
        wanted.state and STATE_NAMES[wanted.state],
        DIFFICULTY_NAMES.get(wanted.least_difficulty),
        wanted.added_since and f"{wanted.added_since} 起添加",
    ]
    return escape(" · ".join(str(part) for part in parts if part))


def _status(view: CardView) -> str:
    due = view.card.progress.due
    when = "已暂停" if view.card.suspended else f"{in_days((due - view.today).days)}复习" if due else "排队中"
    return f"{_MASTERY[view.mastery]} · {when}"


def _back(offer_id: int, page: int) -> InlineKeyboardButton:
    return button("返回列表", PAGE, offer_id, page) if offer_id else button("返回列表", "words")


async def _show_card(update: Update, context: Context, view: CardView, place: str, notice: str | None = None) -> None:
    """`place` is the card, and the listing and page to go back to."""
    card, progress = view.card, view.card.progress
    filing = " ".join(filter(None, [card.deck and f"牌组：{card.deck}", *(f"#{tag}" for tag in card.tags)]))
    text = lines(
        notice,
        full_card(card.item),
        "",
        _status(view),
        f"{card.created} 添加，复习过 {progress.review_count} 次，错过 {progress.difficulty - 1} 次",
        escape(filing) or None,
    )
    markup = keyboard(
        *in_rows((button(f"改{name}", EDIT, card.id, field) for field, name in _FIELDS.items()), 3),
        [
            *await card_listen_button(context, card.item),
            button("恢复" if card.suspended else "暂停", SUSPEND, int(not card.suspended), place),
            button("删除", DELETE, 0, place),
            _back(*numbers(place, 3)[1:]),
        ],
    )
    await show(update, text, markup)
