"""The commands as a learner sees them: in Telegram's menu, in /help, and in answer to a question in Chinese."""

from dataclasses import dataclass


@dataclass(frozen=True)
class MenuItem:
    name: str
    summary: str
    keywords: str  # a Chinese message with one of these is pointed here


MENU = (
    MenuItem("topic", "找个话题，或角色扮演", "话题 聊什么 说什么 角色 面试 点餐 无聊"),
    MenuItem("score", "给一句英文打分", "打分 评分 分数 几分"),
    MenuItem("level", "调整我说英语的难度", "难 简单 水平 级别 等级 看不懂 听不懂"),
    MenuItem("strictness", "调整纠错的严格度", "严格 太严 纠错 纠正 挑剔 宽松"),
    MenuItem("stop", "结束当前的话题", "停止 结束 退出"),
    MenuItem("help", "使用说明", "帮助 怎么用 功能 你是谁 能做什么"),
    MenuItem("privacy", "我会保存什么", "隐私 数据 保存 删除 安全"),
)


def menu_lines(items: tuple[MenuItem, ...] = MENU) -> list[str]:
    return [f"/{item.name} {item.summary}" for item in items]


def fitting(text: str) -> tuple[MenuItem, ...]:
    return tuple(item for item in MENU if any(keyword in text for keyword in item.keywords.split()))
