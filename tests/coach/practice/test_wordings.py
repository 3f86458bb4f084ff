"""The many ways to word a request, and the talk that looks like one."""

import pytest

from coach.practice.routing import Chinese, Practice, Situation, route
from coach.practice.triggers import EASIER, EXPLAIN, HARDER, LESSON, LOOK_UP, PICK, SAY, TRANSLATE, WHY, Command

CORRECTED = Situation(open_correction=7, correction="I go to park with two cat.\nI went to the park with two cats.")
PASSAGE = "The stringent rules curb growth."


def each(messages):
    """Run the test for each message. A bar or a line break divides them."""
    listed = [message.strip() for line in messages.strip().splitlines() for message in line.split("|")]
    return pytest.mark.parametrize("message", listed)


def routed(message):
    return route(message, Situation())


@each("""
    这里的 run 是什么意思 | 你刚才说的 run 是什么意思 | run 这个词啥意思啊 | run 的意思是什么
    I run a shop 里的 run 是什么意思 | run 在 I run a shop 里是什么意思 | 老师，请问 run 在这里是什么意思？谢谢
    添加run吧 | 添加单词 run | 添加 run 到生词本 | 把 run 加到单词本里吧 | Add the word run to my vocab, please.
    I don't know the word run, what does it mean? | You said run. What does that mean? | what is run mean
    What does run mean in Chinese? | What does run mean here? | What does "run" mean in English?
    Sorry, can you tell me what run means? | What is the meaning of the word "run" in this sentence?
""")
def test_only_the_english_term_is_looked_up(message):
    assert routed(message) == Command("add", "run")


@each("""
    receive 是什么 | 什么是 receive | receive 怎么拼 | receive 的音标 | 用 receive 造个句
    How do you pronounce receive? | Can you use receive in a sentence?
""")
def test_what_the_card_answers_is_shown_and_not_saved(message):
    assert routed(message) == Command(LOOK_UP, "receive")


@pytest.mark.parametrize(
    ("message", "name", "argument"),
    [
        ("添加 bar 酒吧", "add", "bar 酒吧"),
        ("please 是什么意思", "add", "please"),
        ("affect 和 effect 分别是什么意思", "add", "affect, effect"),
        ("recieve 怎么拼", "add", "recieve"),
        ("I like my job. What does commute mean?", LOOK_UP, "commute"),
        ("用 give up 造个句", TRANSLATE, "give up"),
        ("translate: sit down please", TRANSLATE, "sit down please"),
        ("请假用英语怎么说", SAY, "请假"),
        ("请客怎么说", SAY, "请客"),
        ("how do you say 酒吧", SAY, "酒吧"),
        ("Hi, how do I say 酒吧 please", SAY, "酒吧"),
        ("请给我一杯水用英语怎么说", SAY, "请给我一杯水"),
        ("请把请坐翻译成英文吧", SAY, "请坐"),
        ("翻译：我们走吧", SAY, "我们走吧"),
        ("你好，请问加班英语怎么说", SAY, "加班"),
        ("你好，加班英语怎么说？谢谢", SAY, "加班"),
        ("请问下雨怎么说", SAY, "下雨"),
        ("请问用英语怎么说", SAY, "请问"),
        ("不好意思，我迟到了用英语怎么说", SAY, "不好意思,我迟到了"),
        ("What does 内卷 mean in English?", SAY, "内卷"),
        (f"这段话里有哪些生词：{PASSAGE}", PICK, PASSAGE),
        (f"{PASSAGE} 生词", PICK, PASSAGE),
        (f"{PASSAGE} Please help me learn the hard words.", PICK, PASSAGE),
    ],
)
def test_a_request_keeps_what_it_is_about_whole(message, name, argument):
    assert routed(message) == Command(name, argument)


@each("""
    what does this word mean? | What does this mean in Chinese? | What do these words mean? | What's that mean?
    这个词是什么意思 | 你刚才说的是什么意思 | 上一句啥意思
""")
def test_pointing_back_has_the_last_message_explained(message):
    assert routed(message) == Command(EXPLAIN)


@each("""
    what is different between borrow and lend | How to use although? | How do I use although?
    how to use in spite of | How to use cost? | Is it in Monday or on Monday? | Should I say he go or he goes?
    Which one is more natural, big rain or heavy rain? | Does actual mean real? | Is gonna informal?
    teach 的过去式 | happy 的反义词 | big 有哪些近义词 | Long time no see 地道吗 | how are you 怎么回答
    英语里怎么礼貌地拒绝别人 | 怎么用英语点餐 | thank you 还能怎么说 | gerund 是什么 | present perfect 是什么
""")
def test_a_question_about_english_goes_to_the_lessons(message):
    assert routed(message) == Command(LESSON, message)


@each(
    """说简单点 | 请说简单一点 | 简单点儿 | 太难了啊 | 太难了，能简单点吗
    Too difficult | easier please | Use simpler words"""
)
def test_asking_for_easier_english(message):
    assert routed(message) == EASIER


@each("说难一点 | 再难点儿 | 太简单了啊 | 来点难的 | 提高难度 | Too easy | more difficult please | make it harder")
def test_asking_for_harder_english(message):
    assert routed(message) == HARDER


@each("""
    I don't know what you mean. | What do you mean by that? | The meaning of life is to be happy. | What is sushi?
    What does red mean in Chinese culture? | I don't know the word for it. | Does that mean you like it?
    Is it on Monday or on Tuesday? | With sugar or without sugar? | Should I say yes or no? | How do I use it?
    What is different between cats and dogs? | It's too hard to get up early | Life is easier now
    There are too many 生词 in this book. | I learned a lot of 生词 | Reading can help me learn the hard words.
    My mother is a 高中英语老师 | Do you like 麻婆豆腐盖饭? | Have you been to the 酒吧? | I don't know 为什么
    My boss will 请大家吃火锅 | I want to say 谢谢你的帮助
""")
def test_talk_is_practice_and_stays_whole(message):
    assert routed(message) == Practice(message)


@pytest.mark.parametrize(
    "aside", ["，对吗？", "对吗", " 对不对", " 这样说可以吗", "，帮我看看有没有错", "哈哈哈", "，你呢？"]
)
@pytest.mark.parametrize("sentence", ["My mother is a 高中英语老师", "He like dogs"])
def test_only_the_aside_is_cut_off(sentence, aside):
    assert routed(sentence + aside) == Practice(sentence)


@each("""
    我太难了 | 生活简单点就好 | 难点 | 我的 boss 不理我是什么意思 | 这家店的 pizza 地道吗 | 你的 email 是什么
    你英语怎么这么好 | 我用英语怎么都说不好 | Kafka 是什么 | quiz 是什么
""")
def test_other_chinese_is_no_request(message):
    assert routed(message) == Chinese(message)


@each("""
    哪里错了 | 错在哪 | 这是为什么 | 详细说说 | 能详细讲讲吗 | 这句话有什么问题 | 没看懂 | 为什么这里要加s
    为什么要用 went | 为什么不能用 go | 为啥是 went 不是 go | 这里为什么用过去式 | 为什么不用 have gone
    What's wrong with my sentence? | Why went? | Can you explain? | Why can't I use go? | Why is "go" wrong?
""")
def test_after_a_correction_a_question_about_it_is_the_why_button(message):
    assert route(message, CORRECTED) == Command(WHY, "7")


@each("""
    Why do you like cats? | Why Beijing? | Why not go shopping? | What's wrong with my computer?
    Can you explain black holes? | 为什么今天这么冷 | 为什么要加班 | 为什么要用 Python | 为什么是我
    为什么 although 和 but 不能一起用
""")
def test_after_a_correction_a_new_message_goes_where_it_always_does(message):
    assert route(message, CORRECTED) == routed(message)


def test_a_correction_sent_back_is_no_question_about_itself():
    corrected = Situation(open_correction=7, correction="Why not to go?\nWhy not go?")
    assert route("why not go", corrected) == Practice("why not go")
