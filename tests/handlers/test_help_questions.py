import pytest

from handlers.help.questions import help_for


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
    ],
)
def test_other_chinese_is_not_about_the_bot(message):
    assert help_for(message) is None
