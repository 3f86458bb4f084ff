"""Tells a question about the bot from other Chinese, and finds the help that fits it."""

import re
from dataclasses import dataclass

from coach.english.words import word_set
from coach.text.language import CHINESE
from coach.text.plain import plain
from coach.text.words import lower_words
from coach.translation.terms import glossary
from handlers.kit.menu import MenuItem
from handlers.kit.routes import all_routes

_INTRODUCTION = "我是英语陪练：你用英语发消息，写对了我接着聊，写错了只给纠正，再帮你把生词和错题复习到会。"
# What no command answers. The keywords work as a menu item's do.
_ANSWERS = {
    "你是谁 能做什么 能干什么 能干嘛 会什么 怎么玩 怎么开始 功能": _INTRODUCTION,
    "真人 人工智能 什么模型 哪个模型": "我是程序，不是真人。回复和翻译由语言模型写，偶尔会出错。",
    "收费 免费 付费 要钱": "我没有收费功能。",
    "不回复 不回答 不回我 不理我 没反应 没回复 回复慢 这么慢 那么慢": (
        "句子有错时我只给纠正，点「继续聊」我就接着回。回复由模型现写，要等几秒，人多时会排队。"
    ),
    "改错了 改得不对 改的不对 纠正错了 判错 误判": "点纠正下面的「我没写错」：这次不算错，以后也不再这样改。",
    "翻译 说中文 讲中文 用中文 发中文 不会回 怎么回": (
        "不会说就直接发中文，我给你英文；句子里夹一个中文词也行。我的回复下面有「中文」和「怎么回」。"
    ),
    "拉进群 拉到群 加到群 群里 群聊": "把我拉进学习群，在群里发 /help。私聊的内容不会出现在群里。",
    "图片 拍照 照片": "直接发英文截图或照片，我帮你挑生词。",
}
_MEMORY = "你说起的名字、工作、宠物和计划，我会记下几句。在 /settings 里点「我记得的事」，可以查看和删除。"
_FACT = "(?:名字|信息|资料|工作|宠物|计划|事情?|[说讲]过?的话?)"
_YOU = "你(?:[都还会能]|到底|是不是|怎么){0,2}"
_MINE = f"(?:关于)?我(?:刚才|之前)?的?{_FACT}"
_ABOUT_MEMORY = re.compile(
    rf"{_YOU}(?:记[得住]|记?[下了]|知道)了?(?:关于)?(?:我的?)?(?:些?什么|啥|哪些|多少){_FACT}?$"
    rf"|{_YOU}(?:记[得住]|知道)(?:{_MINE}|我是谁|我叫什么)[吗么的]?$|你还?记得我吗"
    r"|^(?:请|麻烦|你|能不能|可以|怎么|如何|让你|帮我){0,3}"
    rf"(?:(?:忘[掉记了]|删[掉除]|清[除空]|(?:别|不要)记住?){_MINE}|把{_MINE}都?[忘删])"
    r"|你(?:的|有|有没有)记忆(?!力)|(?:清[除空]|删[掉除]|查看)记忆"
)
_LONGEST_QUESTION = 60
_MOST_COMMANDS = 4
_SPARE_CHARACTERS = 2
_NAMES_THE_BOT = re.compile(r"(?:这个|你这|本)(?:机器人|bot)|^机器人怎么|陪练|(?:什么|哪些|哪个|这个)命令")
_SLASHED = re.compile(r"(?<![a-z0-9/])/([a-z]+)")
_HOW_TO = re.compile("怎么(?!样)|怎样|如何|咋|在哪|哪里|哪儿|能不能|可不可以|能否|可以.{1,60}吗|能.{1,60}吗|支持")
_ASKS_OF_A_COMMAND = re.compile("怎么|如何|什么|啥|区别|差别|不同|不一样|干嘛|用法|哪个")
# Keywords that are more often about the learner's life than about the bot.
_EVERYDAY = word_set(
    """无聊 面试 点餐 难 简单 照片 图片 拍照 群里 安全 进步 打卡 下载 时差 打扰 结束 退出 停止 班级
    说什么 通知 分数 几分 角色 练习 遗忘 错误 犯错 今日 每日 保存 修改 删除 要钱 看不懂 听不懂"""
)
_EVERYDAY_OF_THE_BOT = re.compile(
    r"^太无聊|^这个?太[难简]|(?:能|可以|支持|怎么)(?:给你)?(?:发|在群里)|支持|^我?[看听]不懂|要钱吗"
    r"|^(?:怎么|如何|别再?|不要)(?:打卡|打扰|结束|退出|停止|保存|修改|删除|练习|下载|查?看)|难度|变[简难]|模拟|保存在"
)
_TELLS = re.compile("^我(?!的)|^这是|已经|很")
_ASKS_OR_WANTS = re.compile("[你别请哪吗]|什么|不[想要用懂]|^我[想要](?!.{0,60}了)")
# Words that say what is wanted of a feature, and nothing about the learner's life.
_FILLER = re.compile(
    "请问|怎么|怎样|如何|为什么|为啥|什么|哪里|哪儿|哪些|能不能|可不可以|可以|能否|有没有|是不是|支持|一下|一点|一个|这个|"
    "自己|所有|全部|每天|老是|总是|不要|不用|时间|几点|晚上|早上|英语|单词|使用|查看|看看|打开|开启|开始|关闭|取消|调整|"
    "修改|更改|切换|删除|设置|重新|以前|之前|已经|记录|[我你的了吗呢啊呀吧嘛请想要能会给帮把在是有这太很再别都就得地么"
    "咋哪看查关开掉改调换删设用到成点发存过高低些个]"
)


@dataclass(frozen=True)
class Help:
    answers: tuple[str, ...] = ()
    commands: tuple[MenuItem, ...] = ()


def help_for(text: str) -> Help | None:
    """Find help for a message about the bot and little else: 怎么关提醒 gets some, and 谢谢你提醒我 gets None."""
    text = plain(text).lower()
    if len(text) > _LONGEST_QUESTION:
        return None
    if commands := commands_asked_about(text):
        return Help(commands=commands)
    if _ABOUT_MEMORY.search(text.rstrip("?.!啊呀呢 ")):
        return Help((_MEMORY,))
    answers = {answer: found for keywords, answer in _ANSWERS.items() if (found := _found_in(text, keywords))}
    items = {item: found for item in all_routes().menu if (found := _found_in(text, item.keywords))}
    keywords = sorted({word for found in (*answers.values(), *items.values()) for word in found}, key=len, reverse=True)
    if not (_NAMES_THE_BOT.search(text) or (keywords and _says_little_else(text, keywords))):
        return None
    ranked = sorted(items, key=lambda item: -len("".join(items[item])))[:_MOST_COMMANDS]
    is_general = not answers and all(item.name == "help" for item in ranked)
    return Help((_INTRODUCTION,) if is_general else tuple(answers), tuple(ranked))


def commands_asked_about(text: str) -> tuple[MenuItem, ...]:
    """Find the commands in a Chinese question whose English is all commands' names: review 和 daily 有什么区别."""
    text = plain(text).lower()
    menu = {item.name: item for item in all_routes().menu}
    names = _SLASHED.findall(text) or (lower_words(text) if _ASKS_OF_A_COMMAND.search(text) else [])
    is_asked = CHINESE.search(text) and len(text) <= _LONGEST_QUESTION and menu.keys() >= set(names)
    return tuple(menu[name] for name in dict.fromkeys(names)) if is_asked else ()


def _found_in(text: str, keywords: str) -> list[str]:
    return [keyword for keyword in keywords.lower().split() if keyword in text]


def _says_little_else(text: str, keywords: list[str]) -> bool:
    covered = {at for word in keywords for found in re.finditer(re.escape(word), text) for at in range(*found.span())}
    rest = "".join(" " if at in covered else character for at, character in enumerate(text))
    left = len("".join(CHINESE.findall(_FILLER.sub("", rest))))
    if _EVERYDAY.issuperset(keywords) and text not in keywords and not _EVERYDAY_OF_THE_BOT.search(text):
        return False
    if _HOW_TO.search(rest):
        return left <= _SPARE_CHARACTERS
    is_statement = _TELLS.search(text) and not _ASKS_OR_WANTS.search(text)  # 我每天都复习
    return not (left or is_statement or all(word in glossary() for word in keywords))  # 我想考研 is about the learner
