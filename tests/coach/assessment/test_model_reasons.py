import pytest

from coach.assessment.model_reasons import explaining_part

TEXT, CORRECTED = "What is capital of Canada?", "What is the capital of Canada?"
WHY = "capital 前要加 the"


@pytest.mark.parametrize(
    "reason",
    [
        f"{WHY}。答案是 Ottawa，你去过吗？",
        f"{WHY}，答案是渥太华",
        f"{WHY}, 加拿大的首都是渥太华.",
        f"{WHY}。The capital is Ottawa.",
        f"Canada 的首都是 Ottawa，所以{WHY}",
        f"加拿大的首都是渥太华；{WHY}",
        f"{WHY}。它 1857 年成为首都",
        f"{WHY}。你为什么想学这个词呢",
        f"{WHY}（答案是 Ottawa）",
    ],
)
def test_an_answer_or_a_question_is_left_out(reason):
    assert explaining_part(reason, TEXT, CORRECTED) == WHY


@pytest.mark.parametrize(
    "reason",
    [
        "特指 Canada 的首都，要用定冠词 the",
        "独一无二的事物前面用 the，不能省略",
        "名词后有 of 短语限定时是特指；比如 the name of the book",
        "疑问句里名词同样需要冠词（the），表示特指",
    ],
)
def test_an_explanation_is_kept_whole(reason):
    assert explaining_part(reason, TEXT, CORRECTED) == reason


def test_nothing_is_left_of_a_bare_answer():
    assert explaining_part("加拿大的首都是渥太华", TEXT, CORRECTED) == ""
