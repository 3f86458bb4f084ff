"""The commands as a learner sees them: in Telegram's menu, in /help, and in answer to a question in Chinese."""

from dataclasses import dataclass


@dataclass(frozen=True)
class MenuItem:
    name: str
    summary: str
    keywords: str  # a Chinese message with one of these is pointed here


SECTIONS = {
    "单词": (
        MenuItem("review", "复习到期的卡片和错题", "复习 背单词 遗忘 练习"),
        MenuItem("new", "学一组新词", "新词 学单词 背单词 词汇 词库"),
        MenuItem("add", "记下生词、句子，或从一段话里挑生词", "添加 生词 查词 记单词 收藏 截图"),
        MenuItem("daily", "快速过一遍今天的词", "每日 今日 背单词"),
        MenuItem("words", "查看、搜索、修改卡片", "卡片 单词本 生词本 删除 修改"),
    ),
    "聊天": (
        MenuItem("topic", "找个话题，或角色扮演", "话题 聊什么 说什么 角色 面试 点餐 无聊"),
        MenuItem("score", "给一句英文打分", "打分 评分 分数 几分"),
        MenuItem("level", "调整我说英语的难度", "难 简单 水平 级别 等级 看不懂 听不懂"),
        MenuItem("strictness", "调整纠错的严格度", "严格 太严 纠错 纠正 挑剔 宽松"),
        MenuItem("stop", "结束这轮复习或当前的话题", "停止 结束 退出"),
    ),
    "进步": (
        MenuItem("mistakes", "错题本：我常犯的错", "错题 错误 常错 犯错"),
        MenuItem("summary", "今天学了什么", "总结 小结"),
        MenuItem("stats", "学习统计和水平估计", "统计 进度 进步 水平 学了多少 打卡"),
        MenuItem("quiz", "三道题小测，估计你的水平", "测试 测验 小测 水平"),
        MenuItem("class", "群管理员：看学习群的进度", "班级 学习群"),
    ),
    "口语": (
        MenuItem("voice", "发语音练习，听我读回复", "语音 朗读 读音 发音 听力"),
        MenuItem("speak", "和语音助手练口语，把报告贴回来", "口语 说英语 发音"),
        MenuItem("trend", "口语成绩的趋势", "口语 趋势"),
        MenuItem("amend", "修改一份口语报告", "改报告 报告错"),
    ),
    "设置和数据": (
        MenuItem("settings", "全部设置", "设置 算法 四级 六级 考研 雅思 托福 高考"),
        MenuItem("remind", "每天几点提醒复习", "提醒 通知 打扰"),
        MenuItem("timezone", "设置时区", "时区 时差"),
        MenuItem("import", "导入 Anki、单词表等文件", "导入 Anki anki 单词表 有道 Kindle kindle"),
        MenuItem("export", "导出我的数据", "导出 备份 下载"),
        MenuItem("forget", "删除我的全部数据", "注销 清空 删除账号 删除数据"),
        MenuItem("privacy", "我会保存什么", "隐私 数据 保存 删除 安全"),
        MenuItem("help", "使用说明", "帮助 怎么用 功能 你是谁 能做什么"),
    ),
}
MENU = tuple(item for items in SECTIONS.values() for item in items)


def menu_lines(items: tuple[MenuItem, ...]) -> list[str]:
    return [f"/{item.name} {item.summary}" for item in items]


def fitting(text: str) -> tuple[MenuItem, ...]:
    return tuple(item for item in MENU if any(keyword in text for keyword in item.keywords.split()))
