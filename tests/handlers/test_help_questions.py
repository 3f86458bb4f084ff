import pytest

from coach.practice.to_look_up import COMMAND_NAMES
from handlers.help.questions import help_for
from handlers.kit.routes import all_routes


@pytest.mark.parametrize(
    ("message", "command"),
    [
        ("怎么关掉每天的提醒", "remind"),
        ("别再提醒我了", "remind"),
        ("你纠错太严格了", "strictness"),
        ("我的错题在哪里看", "mistakes"),
        ("可以导入Anki的牌组吗", "import"),
        ("怎么删除卡片？", "words"),
        ("我想复习", "review"),
        ("quiz 是干嘛的", "quiz"),
        ("怎么调难度", "level"),
        ("每天晚上8点提醒我", "remind"),
        ("换个话题", "topic"),
    ],
)
def test_a_question_about_the_bot_finds_its_command(message, command):
    assert help_for(message).commands[0].name == command


@pytest.mark.parametrize(
    ("message", "words"),
    [("你是谁", "英语陪练"), ("这个机器人怎么用", "英语陪练"), ("你是真人吗", "程序"), ("你怎么不理我", "继续聊")],
)
def test_some_have_a_written_answer(message, words):
    assert words in help_for(message).answers[0]


@pytest.mark.parametrize(
    "message",
    [
        "谢谢你提醒我",
        "我今天复习了一天数学",
        "明天有个面试",
        "这道题怎么这么难",
        "筷子怎么用",
        "我想考研",
        "我买了个扫地机器人",
        *"我很无聊 我要面试了 这个很简单 我每天都复习 我在群里发了照片 我很难过 怎么准备面试 我要复习了".split(),
        *"我能在这里拍照吗 我在写作文 你的记忆力很好 我忘掉了他的名字 你还记得那家店吗".split(),
    ],
)
def test_other_chinese_is_not_about_the_bot(message):
    assert help_for(message) is None


@pytest.mark.parametrize(
    "message", "你记得我什么 忘掉我的名字 你都记住了什么？ 你还记得我的名字吗 把我的名字忘掉 删掉关于我的信息".split()
)
def test_a_question_about_its_memory_is_pointed_to_settings(message):
    assert "/settings" in help_for(message).answers[0]


def test_no_command_is_taken_for_a_word_to_look_up():
    assert {item.name for item in all_routes().menu} <= COMMAND_NAMES
