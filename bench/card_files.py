"""Time to read each card format at 2,000 and 20,000 cards, beside Python's csv module splitting our CSV into cells.

    python -m bench.card_files

Reading only: nothing is stored and no meaning is filled. Half the cards have three reviews each.
"""

import csv
import io
import string
import time
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from itertools import islice, product

import openpyxl

from coach.transfer.format import Setting, Written
from coach.transfer.formats import anki, obsidian, table
from coach.transfer.formats.anki import text_export
from coach.transfer.formats.common.progress import Memory, progress_from, reviews_from
from coach.transfer.formats.review_log import markdown as review_log
from coach.transfer.formats.youdao import reader as youdao
from domain.bundle import Bundle
from domain.cards import Card, Item, Rating
from domain.learner import Learner

SIZES = (2_000, 20_000)
NOW = datetime(2026, 5, 10, 4, tzinfo=UTC)
SETTING = Setting(Learner(1, NOW, "Asia/Shanghai"), NOW, date(2026, 5, 10))


def deck_of(size: int) -> Bundle:
    bundle = Bundle()
    for number, letters in enumerate(islice(product(string.ascii_lowercase, repeat=4), size), start=1):
        word, first = "pre" + "".join(letters), date(2026, 1, 1) + timedelta(number % 90)
        history = [(first + timedelta(days), Rating.GOOD) for days in (0, 3, 10)] if number % 2 else []
        progress = progress_from(Memory(first + timedelta(30), history=history) if history else Memory(), SETTING)
        item = Item(word, f"意思；释义{number}", pronunciation="/prɪˈfɪks/", example=f"We saw the {word} last week.")
        bundle.cards.append(Card(number, item, progress, first, "CET6", ("bench",)))
        bundle.reviews += reviews_from(number, history, SETTING)
    return bundle


def lines(template: str, head: str = "") -> Callable[[Bundle, Setting], Written]:
    return lambda bundle, _: {"file": (head + "\n".join(template.format(card.item) for card in bundle.cards)).encode()}


def workbook(bundle: Bundle, _: Setting) -> Written:
    book, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    sheet.append(["单词", "释义", "例句", "下次复习"])
    for card in bundle.cards:
        sheet.append([card.item.english, card.item.chinese, card.item.example, card.progress.due])
    book.save(content)
    return {"file": content.getvalue()}


ANKI_LINE = "<b>{0.english}</b>\t<div>{0.pronunciation}</div><div>n. {0.chinese}</div><div>{0.example}</div>"
YOUDAO_ITEM = "<item><word>{0.english}</word><trans><![CDATA[n. {0.chinese}]]></trans></item>"
FORMATS = {
    "our CSV": (table.write, table.read),
    "XLSX": (workbook, table.read),
    "word list": (lines("{0.english} {0.pronunciation} n. {0.chinese}"), table.read),
    "Anki package": (anki.write, anki.read),
    "Anki text": (lines(ANKI_LINE, "#separator:tab\n#html:true\n"), text_export.read),
    "Youdao": (lines(YOUDAO_ITEM, "<wordbook>"), youdao.read),
    "Obsidian": (obsidian.write, obsidian.read),
    "review log": (review_log.write, review_log.read),
}


def main() -> None:
    decks = [deck_of(size) for size in SIZES]
    (content,) = table.write(decks[-1], SETTING).values()
    started = time.process_time()
    list(csv.reader(io.StringIO(content.decode())))
    print(f"baseline, csv.reader on {SIZES[-1]:,} cards: {time.process_time() - started:.2f} s of CPU")
    for name, (write, read) in FORMATS.items():
        seconds = []
        for deck in decks:
            files = write(deck, SETTING)
            started = time.process_time()
            bundle = read(files, SETTING)
            seconds.append(time.process_time() - started)
            assert bundle and len(bundle.cards) == len(deck.cards), name
        print(f"{name:14}{seconds[0]:6.2f} s {seconds[1]:6.2f} s  ×{seconds[1] / seconds[0]:.1f}")


if __name__ == "__main__":
    main()
