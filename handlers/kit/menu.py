"""Describes a command for Telegram's menu, for /help, and for answers to questions in Chinese."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum


class Section(Enum):
    WORDS = "单词"
    CHAT = "聊天"
    PROGRESS = "进步"
    SPEAKING = "口语"
    SETTINGS = "设置和数据"


@dataclass(frozen=True)
class MenuItem:
    section: Section
    rank: int  # its order within the section
    name: str
    summary: str
    keywords: str  # a Chinese message with one of these is pointed here


def menu_lines(items: Iterable[MenuItem]) -> list[str]:
    return [f"/{item.name} {item.summary}" for item in items]
