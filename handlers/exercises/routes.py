from handlers.exercises import dictation, messages, mock, shadowing, steps, translation
from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes

ROUTES = Routes(
    commands={
        "listen": dictation.on_listen,
        "shadow": shadowing.on_shadow,
        "mock": mock.on_mock,
        "translate": translation.on_translate,
    },
    buttons={"listen_again": dictation.on_listen},
    buttons_with_toast={
        steps.END: messages.on_end,
        dictation.SLOWER: dictation.on_slower,
        dictation.HINT: dictation.on_hint,
        dictation.GIVE_UP: dictation.on_give_up,
        shadowing.SLOWER: shadowing.on_slower,
        shadowing.WORD: shadowing.on_word,
        shadowing.NEXT: shadowing.on_next,
        translation.HINT: translation.on_hint,
        translation.GIVE_UP: translation.on_give_up,
        translation.JUDGE: translation.on_judge,
        translation.DISPUTE: translation.on_dispute,
        mock.SKIP: mock.on_skip,
        mock.MISHEARD: mock.on_misheard,
        mock.AFRESH: mock.on_afresh,
    },
    menu=[
        MenuItem(Section.CHAT, 26, "translate", "汉译英练习", "汉译英 中译英 翻译练习 翻译题"),
        MenuItem(Section.SPEAKING, 4, "listen", "听写：听一句，写一句", "听写 听力 精听"),
        MenuItem(Section.SPEAKING, 6, "shadow", "跟读：说一句，看发音清不清楚", "跟读 发音 口音 朗读"),
        MenuItem(Section.SPEAKING, 8, "mock", "雅思口语模考，考完讲评", "模考 雅思 口语 口试"),
    ],
)
