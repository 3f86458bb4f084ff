from handlers.books import book, lesson, placement
from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes

ROUTES = Routes(
    commands={"book": book.on_book},
    buttons={
        book.SHELF: book.on_shelf,
        book.PACE: book.on_pace,
        book.DATE: book.on_date,
        book.NO_DATE: book.on_no_date,
        book.CLOSE: book.on_close,
        book.PLACE: placement.on_place,
        lesson.EXTRA: lesson.on_extra,
    },
    buttons_with_toast={placement.ANSWER: placement.on_answer, lesson.KNOWN: lesson.on_known},
    menu=[MenuItem(Section.WORDS, 25, "book", "背词书：高考、四六级、考研、雅思、托福", "词书 背单词 词汇量 单词书")],
)
