"""/add: saves a word, a phrase or a sentence as a card."""

from dataclasses import dataclass, replace

from telegram import Update

from coach.cards import browsing
from coach.cards.add_request import AddRequest, Wanted
from coach.cards.adding import Added, Doubtful, FaultySentence, in_sense
from coach.cards.browsing import Field
from coach.cards.saving import SavedCards
from coach.turn import offers
from domain.cards import Card, Item
from handlers.cards import look_up, preview, words
from handlers.cards.card_text import full_card, in_days, listed, one_line
from handlers.kit.buttons import Row, StaleButton, button, in_rows, keyboard, numbers
from handlers.kit.context import Context
from handlers.kit.markup import lines, shorten
from handlers.kit.sending import send, set_buttons, show, toast, typing
from handlers.media.listen import card_listen_button
from handlers.practice.correction_block import correction_block
from handlers.translation.into_english import on_say

SENSE, READING = "sense", "reading"
_MOST_LISTED = 20
_HOW = lines(
    "把要记的内容发给我，这些都可以：",
    "· 一个词，或几个词（用逗号或换行隔开）",
    "· commute = 通勤",
    "· 一句话",
    "· 一段文章或一张截图，我来挑生词",
    "末尾写 #标签 可以归类。",
)


@dataclass(frozen=True)
class Senses:
    card_id: int
    senses: tuple[Item, ...]  # the card as it would be in each; the first is how it stands


@dataclass(frozen=True)
class Readings:
    """What the learner may have meant."""

    requests: tuple[AddRequest, ...]


async def on_add(update: Update, context: Context, argument: str) -> None:
    if not argument:
        await context.coach.reception.await_argument(context.turn, "add")
        await send(update, _HOW)
        return
    request = await context.coach.adder.parse(argument)
    if request.chinese:
        await on_say(update, context, request.chinese)
    elif wordy := next((one for one in request.wanted if len(one.chinese) > browsing.LONGEST_TEXT), None):
        await send(
            update, f"{listed([wordy.english])} 的释义太长了，最多 {browsing.LONGEST_TEXT} 个字符。这次什么也没存。"
        )
    elif request.may_be_list:
        await _ask_phrase_or_list(update, context, request)
    elif request.paragraph:
        await preview.on_pick(update, context, request.paragraph, request.tags)
    elif request.wanted:
        await _add(update, context, request)
    else:
        await send(update, lines("这里面没有英文，什么也没存。", "试试：/add commute"))


async def on_reading(update: Update, context: Context, value: str) -> None:
    offer_id, index = numbers(value, 2)
    offer = await offers.look(context.turn, offer_id, Readings)
    if offer is None or index >= len(offer.requests):
        raise StaleButton
    await toast(update)
    await _add(update, context, offer.requests[index])


async def on_sense(update: Update, context: Context, value: str) -> None:
    offer_id, index = numbers(value, 2)
    offer = await offers.look(context.turn, offer_id, Senses)
    if offer is None or index >= len(offer.senses):
        raise StaleButton
    await browsing.set_meaning(context.turn, offer.card_id, offer.senses[index], offer.senses)
    view = await browsing.view(context.turn, offer.card_id)
    if view is None:
        raise StaleButton
    await toast(update, "已换成这个意思")
    markup = keyboard(*_sense_rows(offer, offer_id, index), await card_listen_button(context, view.card.item))
    await show(update, lines("已保存：", full_card(view.card.item)), markup)


async def on_save(update: Update, context: Context, value: str) -> None:
    """Save the cards that a save button stands for, whichever message it is under."""
    chosen = await look_up.chosen_items(context, value)
    await toast(update)
    await set_buttons(update, look_up.without_pressed(update) if len(chosen.items) == 1 else None)
    async with typing(update):
        added = await context.coach.adder.save(context.turn, chosen.items, chosen.tags)
    senses = await _other_senses(context, added.saved.added[0]) if len(added.saved.added) == 1 else []
    await send(update, _confirmation(added.saved, brief=True), keyboard(*senses, await _listen(context, added.saved)))


async def _add(update: Update, context: Context, request: AddRequest) -> None:
    async with typing(update):
        outcome = await context.coach.adder.add(context.turn, request)
    if isinstance(outcome, FaultySentence):
        await _on_faulty(update, context, outcome)
    else:
        text = lines(_confirmation(outcome.saved) or None, _doubts(outcome.doubtful))
        await send(
            update, text, keyboard(*await _follow_ups(context, outcome, request), await _listen(context, outcome.saved))
        )


async def _ask_phrase_or_list(update: Update, context: Context, request: AddRequest) -> None:
    english = request.wanted[0].english
    apart = replace(request, wanted=tuple(map(Wanted, english.split())))
    offer_id = await offers.keep(context.turn, Readings((request, apart)))
    choices = [button("一个短语", READING, offer_id, 0), button(f"{len(apart.wanted)} 个单词", READING, offer_id, 1)]
    await send(update, f"词典里没有 {listed([english])}。要存成一个短语，还是分开存？", keyboard(choices))


async def _on_faulty(update: Update, context: Context, faulty: FaultySentence) -> None:
    mended = replace(faulty.item, english=faulty.verdict.correction or faulty.item.english)
    save_mended, save_as_typed = await look_up.save_buttons(context, [mended, faulty.item], ["存改好的", "存原句"])
    text = lines("这句好像有错，先没存：", correction_block(faulty.verdict))
    # A card is drilled, so a correction that may still be wrong is not offered as one.
    await send(update, text, keyboard([save_mended, save_as_typed] if faulty.verdict.complete else [save_as_typed]))


def _confirmation(saved: SavedCards, *, brief: bool = False) -> str:
    added, had = saved.added, saved.had
    if not added and len(had) == 1:
        return lines(f"已经有这张卡片了{_when(had[0], saved, '下次复习')}：", full_card(had[0].item))
    already = f"已经有了：{listed(card.item.english for card in had)}" if had else None
    if len(added) == 1:
        text = one_line(added[0].item) if brief else full_card(added[0].item)
        return lines(f"已添加{_when(added[0], saved, '第一次复习')}：", text, already)
    if not added:
        return already or ""
    waiting = sum(card.progress.due is None for card in added)
    bare = sum(not card.item.chinese for card in added)
    return lines(
        f"已添加 {len(added)} 张卡片{_when(added[0], saved, '第一次复习')}：",
        *(one_line(card.item) for card in added[:_MOST_LISTED]),
        "…其余见 /words" if len(added) > _MOST_LISTED else None,
        f"一次太多记不住，所以有 {waiting} 张会排队，每天放出一批（数量在 /settings 里改；逾期太多时先暂停）。"
        if waiting
        else None,
        f"{bare} 张还没有中文释义，可以在 /words 里补上。" if bare else None,
        already,
    )


async def _listen(context: Context, saved: SavedCards) -> Row:
    """For a card that is shown alone."""
    cards = saved.added or saved.had
    return await card_listen_button(context, cards[0].item) if len(cards) == 1 else []


def _when(card: Card, saved: SavedCards, what: str) -> str:
    due = card.progress.due
    if card.suspended or due is None:
        return "（已暂停）" if card.suspended else "（排队中）"
    day = max(due, saved.today)
    return f"，{what}在{in_days((day - saved.today).days)}（{day.month}月{day.day}日）"


def _doubts(doubtful: tuple[Doubtful, ...]) -> str | None:
    if not doubtful:
        return None
    advice = "是想写下面的词吗？" if any(one.suggestions for one in doubtful) else "请检查拼写，或写成「单词 = 中文」。"
    return f"没查到 {listed((one.item.english for one in doubtful), 50)}，所以没存。{advice}"


async def _follow_ups(context: Context, added: Added, request: AddRequest) -> list[Row]:
    rows: list[Row] = []
    if card := next(iter(added.saved.had or added.saved.added), None) if len(request.wanted) == 1 else None:
        given = request.wanted[0].chinese
        others = [replace(sense, english=card.item.english) for sense in added.other_senses]
        others += [in_sense(card.item, given)] if given else []
        if others := [other for other in others if other.chinese != card.item.chinese]:
            senses = Senses(card.id, (card.item, *others))
            rows += _sense_rows(senses, await offers.keep(context.turn, senses), chosen=0)
        if not card.item.chinese:
            rows.append([button("补上中文", words.EDIT, card.id, Field.CHINESE)])
    choices = [Wanted(right, one.item.chinese) for one in added.doubtful for right in one.suggestions][:9]
    if choices:
        offer_id = await offers.keep(
            context.turn, Readings(tuple(AddRequest((one,), tags=request.tags) for one in choices))
        )
        rows += in_rows((button(shorten(one.english, 30), READING, offer_id, at) for at, one in enumerate(choices)), 3)
    if glossed := [one.item for one in added.doubtful if one.item.chinese][:3]:
        rows.append(await look_up.save_buttons(context, glossed, [f"就存 {item.english}" for item in glossed]))
    return rows


async def _other_senses(context: Context, card: Card) -> list[Row]:
    """For a card whose sense was chosen for the learner. It keeps a sentence that came from their own text."""
    entry, item = await context.coach.look_up.english(card.item.english), card.item
    senses = (entry.item, *entry.other_senses) if entry else ()
    others = [replace(sense, english=item.english) for sense in senses if sense.chinese != item.chinese]
    if len(others) in (0, len(senses)):
        return []
    if not item.example_chinese:
        others = [
            replace(sense, example=item.example or sense.example, example_chinese="", faulty="") for sense in others
        ]
    offer = Senses(card.id, (item, *others))
    return _sense_rows(offer, await offers.keep(context.turn, offer), chosen=0)


def _sense_rows(offer: Senses, offer_id: int, chosen: int) -> list[Row]:
    others = ((index, sense) for index, sense in enumerate(offer.senses) if index != chosen)
    return in_rows(
        (button(f"改为：{shorten(sense.chinese, 12)}", SENSE, offer_id, index) for index, sense in others), 2
    )
