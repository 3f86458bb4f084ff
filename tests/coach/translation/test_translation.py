import pytest

from coach.practice.routing import Chinese, Practice, Situation, route
from coach.practice.triggers import EXPLAIN, SAY, TRANSLATE, Command
from coach.text import data_files
from coach.text.language import CHINESE
from coach.translation.in_place import replacements
from coach.translation.prompts import read_chinese, read_english
from coach.translation.terms import Terms, glossary


def test_the_glossary_lists_a_term_once_and_each_can_be_found(lexicon):
    forms = [form for row in data_files.rows("coach.translation", "terms.txt") for form in row[0].split()]
    assert len(forms) == len(glossary())
    assert not any(CHINESE.search(english) for listed in glossary().values() for english in listed)
    terms = Terms(lexicon)
    found = {form: [hint.chinese for hint in terms.hints(form.replace("…", "了我"))] for form in forms}
    assert [form for form, hints in found.items() if form not in hints] == []


@pytest.mark.parametrize(
    ("text", "found", "not_found"),
    [
        ("大家都太卷了", "卷", None),
        ("老师发了试卷", None, "卷"),
        ("声音大一点", None, "大一"),
        ("我在準備考研", "考研", None),
        ("我们AA制吧", "AA制", None),
        ("他放了我鸽子", "放…鸽子", None),
        ("放学后去看鸽子", None, "放…鸽子"),
    ],
)
def test_a_term_is_found_only_as_a_whole_word(lexicon, text, found, not_found):
    hinted = [hint.chinese for hint in Terms(lexicon).hints(text)]
    assert found in hinted if found else not_found not in hinted


@pytest.mark.parametrize(
    ("chinese", "english", "lacking"),
    [
        ("我忘了带护照", "I forgot my papers.", ["护照"]),
        ("我忘了带护照", "I forgot our passports.", []),
        ("下午三点开会", "The meeting is at 3 PM.", []),
        ("我打算明年去", "I'm going next year.", []),
    ],
)
def test_a_noun_that_a_translation_lacks_is_found(lexicon, chinese, english, lacking):
    assert [hint.chinese for hint in Terms(lexicon).left_out(chinese, english)] == lacking


@pytest.mark.parametrize(
    ("mixed", "english", "expected"),
    [
        ("I am 感冒 today", "I have a cold today.", [("am 感冒", "have a cold")]),
        ("i like 饺子，and 醋", "I like dumplings, and vinegar.", [("饺子", "dumplings"), ("醋", "vinegar")]),
        ("He go home and 睡觉.", "He goes home and sleeps.", [("睡觉", "sleeps")]),
        ("I need to 报销 my fare", "I need to get my fare reimbursed.", [("报销 my fare", "get my fare reimbursed")]),
        ("I want to 请假 for my son", "Sure! Here is how you ask.", []),
        ("I like 猫", "I like cats. What about you?", [("猫", "cats")]),
        ("I have 早八 today", "I have an 8 a.m. class today.", [("早八", "an 8 a.m. class")]),
        ("It is really 很 good", "It is really good.", []),
    ],
)
def test_only_what_the_chinese_needs_is_taken_from_a_translation(mixed, english, expected):
    found = replacements(mixed, english)
    assert [(one.span, one.english) for one in found] == expected
    assert all(mixed.startswith(one.span, one.start) for one in found)


@pytest.mark.parametrize(
    ("read", "source", "answer"),
    [
        (read_english, "你好", ""),
        (read_english, "太卷了", "It is so 卷"),
        (read_english, "你好", "Hello! " + "I am a helpful assistant. " * 3),
        (read_english, "给我链接", "https://example.com is here"),
        (read_chinese, "Hello", "Hello"),
    ],
)
def test_what_is_no_translation_is_refused(read, source, answer):
    with pytest.raises(ValueError):
        read(source, answer)


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("请问，我迟到了用英语怎么说？", Command(SAY, "我迟到了")),
        ("怎么用英语说我很累", Command(SAY, "我很累")),
        ("内卷的英文是什么", Command(SAY, "内卷")),
        ("加班怎么说", Command(SAY, "加班")),
        ("How do you say 我今天不想上班 in English?", Command(SAY, "我今天不想上班")),
        ("翻译：Long time no see", Command(TRANSLATE, "Long time no see")),
        ("I could not agree more 是什么意思", Command(TRANSLATE, "I could not agree more")),
        ('What does "you made my day" mean?', Command(TRANSLATE, "you made my day")),
        ("How do you say hangover in Chinese?", Command(TRANSLATE, "hangover")),
        ("What's the meaning of hangover?", Command("add", "hangover")),
        ("翻译一下", Command(EXPLAIN)),
        ("我不知道该怎么说", Chinese("我不知道该怎么说")),
        ("翻译这个工作很难", Chinese("翻译这个工作很难")),
        ("我很喜欢你的英语", Chinese("我很喜欢你的英语")),
        ("I like my job but 工资实在太低", Practice("I like my job but 工资实在太低")),
        ("I don't like him, 太小气了", Practice("I don't like him, 太小气了")),
        ("I like my job 这样说对不对", Practice("I like my job")),
        ("What is the meaning of life?", Practice("What is the meaning of life?")),
        ("What is your name in Chinese?", Practice("What is your name in Chinese?")),
    ],
)
def test_ways_of_asking_for_a_translation(message, expected):
    assert route(message, Situation()) == expected
