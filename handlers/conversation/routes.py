from handlers.conversation import chat, debrief, facts, level, topic
from handlers.kit.menu import MenuItem, Section
from handlers.kit.routes import Routes

ROUTES = Routes(
    commands={"level": level.on_level, "topic": topic.on_topic},
    buttons={
        topic.MORE_TOPICS: topic.on_more_topics,
        debrief.AGAIN: topic.on_play_again,
        chat.RETRY: chat.on_retry,
        facts.FACTS: facts.on_facts,
    },
    menu=[
        MenuItem(Section.CHAT, 10, "topic", "找个话题，或角色扮演", "话题 聊什么 说什么 角色 面试 点餐 无聊"),
        MenuItem(Section.CHAT, 30, "level", "调整我说英语的难度", "难 简单 水平 级别 等级 看不懂 听不懂"),
    ],
)
