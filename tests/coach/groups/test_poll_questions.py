from random import Random

from coach.groups.questions import about_item, about_pattern
from coach.patterns import drills
from coach.patterns.phrases.rows import all_rows
from coach.text.language import CHINESE
from domain.cards import CardType, Item
from tests.support.telegram_rules import check_quiz


def assert_fits_a_poll(question):
    options = [option.text for option in question.options]
    check_quiz(f"[每日一题] {question.text}", options, "quiz", [question.right], question.explanation)
    assert CHINESE.search(question.explanation) and len(set(options)) == len(options) > 1


def test_bank_items_make_polls_whose_right_option_is_the_items_own(lexicon):
    rng = Random(0)
    items = rng.sample(lexicon.bank.items, 100)
    made = [(item, question) for item in items if (question := about_item(item, (), lexicon, rng))]
    assert len(made) >= 90
    for item, question in made:
        assert_fits_a_poll(question)
        right = question.options[question.right].text
        assert right in (item.english, item.example) or right in item.chinese


def test_each_wrong_option_of_a_drill_says_what_to_record():
    patterns = ["third-person-s", *sorted({row.key for row in all_rows()})[:40]]
    for pattern, drill in ((key, drill) for key in patterns for drill in drills(key)):
        question = about_pattern(pattern, drill, Random(0))
        assert_fits_a_poll(question)
        for index, option in enumerate(question.options):
            assert (option.mended == drill.right != option.faulty) == (index != question.right)


def test_a_teachers_overlong_item_is_cut_to_fit_or_left_out(lexicon):
    wordy = Item("commute", "通勤；" + "很长" * 200, example="A\nB\nC " * 60, note="注\n意\n事\n项")
    assert_fits_a_poll(about_item(wordy, (), lexicon, Random(0)))
    assert about_item(Item("We went home. " * 10, "我们回家了", CardType.SENTENCE), (), lexicon, Random(0)) is None
