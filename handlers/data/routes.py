from handlers.data import export, forget, importing, repair
from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes

ROUTES = Routes(
    commands={"import": importing.on_import, "export": export.on_export, "forget": forget.on_forget},
    buttons={repair.OFFER: repair.on_offer, repair.CONFIRM: repair.on_confirm, repair.LEAVE: repair.on_leave},
    buttons_with_toast={
        importing.ACCEPT: importing.on_accept,
        importing.DECLINE: importing.on_decline,
        importing.SWAP: importing.on_swap,
        forget.CONFIRM: forget.on_confirm,
        forget.KEEP: forget.on_keep,
    },
    menu=[
        MenuItem(Section.SETTINGS, 40, "import", "导入 Anki、单词表等文件", "导入 Anki anki 单词表 有道 Kindle kindle"),
        MenuItem(Section.SETTINGS, 50, "export", "导出我的数据", "导出 备份 下载"),
        MenuItem(Section.SETTINGS, 60, "forget", "删除我的全部数据", "注销 清空 删除账号 删除数据"),
    ],
)
