from coach.practice import triggers
from handlers.cards import add, look_up, new, preview, words
from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes

ROUTES = Routes(
    commands={"add": add.on_add, "new": new.on_new, "words": words.on_words},
    unlisted={
        triggers.PICK: preview.on_pick,
        words.SEARCH_FOR: words.on_search_for,
        words.SET_FIELD: words.on_set_field,
    },
    buttons={words.SEARCH: words.on_search, preview.MORE: preview.on_more},
    buttons_with_toast={
        look_up.SAVE: add.on_save,
        add.SENSE: add.on_sense,
        add.READING: add.on_reading,
        words.PAGE: words.on_page,
        words.FILTERS: words.on_filters,
        words.NARROW: words.on_narrow,
        words.CARD: words.on_card,
        words.EDIT: words.on_edit,
        words.SUSPEND: words.on_suspend,
        words.DELETE: words.on_delete,
    },
    menu=[
        MenuItem(Section.WORDS, 20, "new", "学一组新词", "新词 学单词 词汇 词库"),
        MenuItem(Section.WORDS, 30, "add", "记下生词、句子，或从一段话里挑生词", "添加 生词 查词 记单词 收藏 截图"),
        MenuItem(Section.WORDS, 50, "words", "查看、搜索、修改卡片", "卡片 单词本 生词本 删除 修改"),
    ],
)
