"""/essay."""

import json

import pytest

from coach.engines.prompts import Job
from coach.essays.forms import forms
from domain.exams import EXAMS
from tests.support.doubting import doubting_checker
from tests.support.harness import Harness

FAULTY, FIXED = "My roommate watch them in every class.", "My roommate watches them in every class."
ESSAY = f"""Short Videos

With the development of technology, more and more students watch short videos. {FAULTY} He have a good phone.

However, short videos can be good for learning. For example, a good teacher can explain a hard idea in one minute.
Good videos save time, although they can distract us.

In a word, we should decide how long we watch before we open the app."""
JUDGEMENT = {
    "task": "切合题意",
    "ideas": "例子单薄",
    "organisation": "层次清楚",
    "next_step": "补一个 <具体> 例子",
}


def said(messages):
    return "\n".join(message.text for message in messages)


async def banked(bot):
    return [(one["pattern"], one["wrong"]) for one in (await bot.export())["sightings"]]


@pytest.mark.parametrize("asking", [[f"/essay {ESSAY}"], ["/essay", ESSAY], ["帮我改作文", ESSAY]])
async def test_an_essay_is_marked_by_sentence_and_as_a_whole(bot, phone, asking):
    for text in asking:
        answers = await phone.say(text)
    *_, notice, sentences, whole, first = answers
    assert "共 8 句" in notice.text and "改完了" in notice.text
    assert "<b>3.</b> My roommate <s>watch</s> <b>watches</b> them" in sentences.html and "\n• " in sentences.text
    assert "第 1–2、5–8 句没有发现问题" in sentences.text
    for part in ("水平估计", "4 段", "however", "good ×4", "more and more", "是否切题，我没法判断", "已记入"):
        assert part in whole.text
    assert "先做这三件事" in first.text and "1. 改掉" in first.text and "换掉套话" in first.text
    assert await banked(bot) == [("third-person-s", FAULTY), ("third-person-s", "He have a good phone.")]
    assert await bot.events() == [] and bot.replier.requests == []
    assert FIXED in (await phone.press("改后全文"))[0].text
    assert await phone.press("讲讲")
    assert "雅思大作文" in (await phone.press("换算"))[0].text
    assert "作文 1 篇" in said(await phone.say("/summary"))


def test_every_exam_has_tasks_and_a_rising_scale():
    assert {form.exam for form in forms().values()} == set(EXAMS) <= set(forms())
    for form in forms().values():
        assert list(form.marks) == sorted(form.marks) and len(form.marks) == 6 and form.marks[-1] <= form.full_marks
        assert form.band(4, form.fewest_words // 2)[1] < form.band(4, form.fewest_words)[1]
        assert len(form.tasks) >= 3 and all(len(task.cues.split()) >= 4 for task in form.tasks)


async def test_a_task_is_set_in_the_manner_of_the_exam_and_its_scale_is_used(bot, phone):
    tasks = [await phone.one("/essay CET-4 作文")]
    while "short videos" not in tasks[-1].text:
        tasks += await phone.press("换一题")
    assert "120–180 词" in tasks[0].text and len({task.text for task in tasks}) == len(tasks)
    bot.clock.advance(minutes=35)
    report = said(await phone.say(ESSAY))
    assert "四级作文估计" in report and "字数不足已扣分" in report and "1. 再写至少" in report and "跑题" not in report


async def test_the_target_exam_sets_the_task_and_another_subject_is_noticed(phone):
    await phone.say("/settings")
    await phone.press("目标考试")
    await phone.press("GRE")
    assert "GRE Issue" in (await phone.one("/essay")).text
    report = said(await phone.say(ESSAY))
    assert "GRE Issue估计" in report.replace(" 估计", "估计") and "小心跑题" in report


async def test_a_word_can_be_looked_up_while_writing(phone):
    await phone.say("/essay 四级")
    assert "通勤" in said(await phone.say("commute 是什么意思"))
    assert "四级作文估计" in said(await phone.say(ESSAY))


async def test_a_second_draft_shows_its_gains_and_banks_nothing_twice(bot, phone):
    await phone.say(f"/essay {ESSAY}")
    await phone.press("交修改稿")
    better = ESSAY.replace(FAULTY, FIXED).replace("In a word", "Therefore") + " It is a easy rule."
    gains = next(one.text for one in await phone.say(better) if "第 2 稿" in one.text)
    for part in ("改掉了 1 处：watch → watches", "还没改 1 处", "新出现 1 处", "套话：in a word", "衔接词：therefore"):
        assert part in gains
    assert len(await banked(bot)) == 3
    assert "第 3 稿" in said(await phone.say(f"/essay {better}"))
    assert len(await banked(bot)) == 3


async def test_a_disputed_edit_leaves_the_bank_and_is_not_made_again(bot, phone):
    await phone.say(f"/essay {ESSAY}")
    await phone.press("我没写错")
    await phone.press("watch → watches")
    assert await banked(bot) == [("third-person-s", "He have a good phone.")]
    assert "<b>watches</b>" not in "".join(one.html or "" for one in await phone.say(f"/essay {ESSAY}"))


async def test_the_endpoint_judges_the_content(bot, endpoint):
    endpoint.chat = lambda request: json.dumps(JUDGEMENT | {"is_off_task": True})
    phone = await bot.start(endpoint, llm_uses="chat")
    report = said(await phone.say(f"/essay 六级 题目：Describe your hometown.\n{ESSAY}"))
    assert "内容 例子单薄" in report and "跑题" in report and "1. 补一个 <具体> 例子" in report
    asked = json.loads(endpoint.requests[0]["messages"][-1]["content"])
    assert (asked["exam"], asked["task"]) == ("六级作文", "题目：Describe your hometown.")
    assert "hometown" not in asked["essay"]


@pytest.mark.parametrize("answer", ["Great essay!", json.dumps(JUDGEMENT | {"ideas": "请看 https://a.example"})])
async def test_a_useless_judgement_is_left_out(bot, endpoint, answer):
    endpoint.chat = lambda request: answer
    phone = await bot.start(endpoint, llm_uses="chat")
    assert "这次模型接口没有给出回答" in said(await phone.say(f"/essay {ESSAY}"))


async def test_progress_is_shown_and_what_is_left_in_doubt_is_never_called_right(
    api, tmp_path, nlp, lexicon, monkeypatch
):
    monkeypatch.setattr("bot.runtime.missing_models", lambda settings: [])
    monkeypatch.setattr("handlers.essays.essay._UPDATE_EVERY_S", 0)
    checker = doubting_checker(nlp, {"every class": 0.8, "save time": 0.7, "open the app": 0.99})
    bot, edits = Harness(api, tmp_path, checker=checker, lexicon=lexicon), []
    edit = api.editMessageText
    monkeypatch.setattr(api, "editMessageText", lambda **asked: edits.append(asked["text"]) or edit(**asked))
    try:
        phone = await bot.start()
        report = said(await phone.say(f"/essay {ESSAY}"))
        assert any("逐句检查" in text and "4/8" in text for text in edits) and any("细改" in text for text in edits)
        assert "没有把握改全" in report and "拿不准" in report and "第 1–2、5–6 句没有发现问题" in report
        assert bot.model.prompts(Job.REWRITE)
        assert [one["complete"] for one in (await bot.export())["sightings"]] == [False, True]
        assert f"{FIXED} ⚠️" in (await phone.press("改后全文"))[0].text
    finally:
        await bot.stop()


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("随着科技的发展，越来越多的学生喜欢看短视频，比如 TikTok。" * 12, "主要是中文"),
        ("I think short videos are bad for all the students.", "只有 10 个词"),
        ("I have a small dog. " * 600, "有 3000 个词"),
        ("qwrt zxcv plkm " * 20, "不像用英文句子"),
        ("专八", "不是我认识的考试"),
    ],
    ids=["chinese", "ten words", "3,000 words", "gibberish", "unknown exam"],
)
async def test_what_is_no_essay_gets_a_clear_answer_and_is_not_kept(bot, phone, text, answer):
    await phone.say("/essay")
    parts = [text[start : start + 4000] for start in range(0, len(text), 4000)]
    (refusal,) = await phone.after(lambda: [phone.post(part) for part in (*parts, *["." * (len(parts) > 1)]) if part])
    assert answer in refusal.text and (await bot.export())["exercises"] == []


async def test_a_paste_that_was_split_in_mid_sentence_is_one_essay(phone):
    first = " ".join(f"Our neighbours bought {number} wonderful strawberries yesterday." for number in range(2, 70))
    await phone.say("/essay")
    answers = await phone.after(lambda: (phone.post(f"{first} My roommate"), phone.post("watch them <all> & smiles.")))
    assert "共 69 句" in answers[0].text and "My roommate watch watches them <all> &" in said(answers)
