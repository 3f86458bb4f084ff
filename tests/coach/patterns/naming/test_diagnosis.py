import re

import pytest

from coach.patterns.naming.diagnosis import diagnose
from coach.patterns.naming.edit import Edit
from coach.patterns.naming.tags import TAGS, wordings
from coach.patterns.naming.words import split_words
from coach.patterns.record import records


@pytest.mark.parametrize(
    ("marked", "tag", "pattern", "reason"),
    [
        ("he often *go there", "1:1.s", "third-person-s", "主语 he 是第三人称单数，go 要改成 goes"),
        ("Yesterday I *go out", "1:1.past", "past-tense", "yesterday 表示过去，go 要用过去式 went"),
        ("Can she *swims?", "1:1.base", "base-after-modal", "can 后面用动词原形，swims 要改成 swim"),
        ("I didnt *went", "1:1.base", "base-after-do", "didn't 后面用动词原形，went 要改成 go"),
        ("Tom and I *is late", "1:are", "subject-verb-agreement", "动词要和主语一致，is 要改成 are"),
        ("I have two *cat", "1:1.plural", "plural-noun", "前面有 two，cat 要用复数 cats"),
        ("I ate *apple", "1:a 1", "missing-article", "这里 apple 前要加冠词 an"),
        ("I need *buy milk", "1:to 1", "missing-to", "buy 前少了 to，要说 need to buy"),
        ("I went *work", "1:to 1", "missing-preposition", "went 和 work 之间要加介词 to"),
        ("It depends *of you", "1:on", "wrong-preposition", "这里介词用 on，不用 of：depends on you"),
        ("You should *to go", "1:", "extra-to", "这里 go 前不用加 to"),
        ("We went *to home", "1:", "extra-preposition", "这里 went 和 home 之间不用加 to"),
        ("She *very tired", "1:is 1", "missing-be", "very 前少了 be 动词 is"),
        ("I know where *is it", "2:2 1", "embedded-question", "这里要用陈述语序，it 放在 is 前面"),
        ("if it *will rain", "2:2.s", "will-in-time-clause", "if 引导的从句用一般现在时表示将来，不用 will"),
        ("when I *will get home", "1:", "will-in-time-clause", "when 引导的从句用一般现在时表示将来，不用 will"),
        ("I only *rest a day", "1:1.participle", "past-tense", "这里 rest 要用过去式 rested"),
        ("Was he *invite?", "1:1.participle", "past-participle", "这里要用过去分词，invite 要改成 invited"),
        ("He sings *good", "1:1.adverb", "word-class", "这里要用副词 well，不用 good"),
    ],
)
def test_reasons_speak_of_the_learners_words(edit_of, marked, tag, pattern, reason):
    assert diagnose(edit_of(marked, tag)) == (pattern, reason)


def test_every_tag_has_a_known_pattern_and_a_chinese_reason():
    words = split_words("Is the quicker child more happy to decide, or was he walking in it with many books? I go")
    for tag in TAGS[2:]:
        edits = [
            Edit(words, index, tag, new)
            for index in range(len(words))
            for new in wordings(tag, [word.lower for word in words[index:]])
            if not words[index].is_mark
        ]
        assert edits, tag
        for edit in edits:
            pattern, reason = diagnose(edit)
            assert pattern in records()
            assert re.search("[一-鿿]", reason) and not reason.endswith("。")
            assert any(word in reason.lower() for word in (*edit.old, *edit.new)), (tag, reason)
