import pytest

from coach.checker.checker import CheckRequest
from coach.checker.rewrites.meaning import is_correction, keeps_meaning
from coach.patterns.naming.differences import Comparison
from domain.findings import Strictness
from tests.support.doubting import doubting_checker

TYPED = "She like it, so her phone was no power."
SETTLED = "She likes it, so her phone was no power."


def examined(checker, text, rewrite=None, strictness=Strictness.NATURAL, **more):
    (checked,) = checker.examine([CheckRequest(text, strictness, **more)])
    if rewrite and checked.to_rewrite:
        rewrites = dict.fromkeys(checked.to_rewrite, rewrite)
        (checked,) = checker.examine([CheckRequest(text, strictness, rewrites=rewrites, **more)])
    return checked


@pytest.fixture(scope="module")
def doubting(nlp):
    return doubting_checker(nlp, {"was no power": 0.8})


def test_only_the_sentence_in_doubt_is_to_be_rewritten(doubting):
    checked = examined(doubting, f"We met at six. {TYPED} It was cold.")
    assert (checked.to_rewrite, checked.verdict.complete) == ((SETTLED,), False)


def test_a_correction_with_no_doubt_left_is_complete_and_needs_no_rewrite(doubting):
    checked = examined(doubting, "She like tea.")
    assert (checked.to_rewrite, checked.verdict.complete) == ((), True)


def test_an_edit_stands_where_the_encoder_doubts_and_not_elsewhere(doubting):
    verdict = examined(doubting, TYPED, "She enjoys it, so her phone had no power.").verdict
    assert (verdict.correction, verdict.complete) == ("She likes it, so her phone had no power.", True)
    assert [(TYPED[f.start : f.end], f.fix) for f in verdict.findings] == [("like", "likes"), ("was", "had")]


def test_the_part_of_an_edit_that_the_sentence_does_not_need_is_left_out(nlp):
    checker = doubting_checker(nlp, {"get ready IELTS": 0.8})
    verdict = examined(
        checker, "She want to get ready IELTS now.", "She wants to get ready for IELTS exams now."
    ).verdict
    assert verdict.correction == "She wants to get ready for IELTS now."


def test_an_edit_that_leaves_its_place_as_doubted_falls(nlp):
    checker = doubting_checker(nlp, {"was no power": 0.8, "did no power": 0.9}, ["was no power"])
    verdict = examined(checker, TYPED, SETTLED.replace("was", "did")).verdict
    assert (verdict.correction, verdict.complete) == (SETTLED, False)


def test_an_edit_that_the_verifier_clearly_prefers_needs_little_doubt(nlp):
    checker = doubting_checker(nlp, {"was no power": 0.8, "likes it": 0.15}, ["was no power", "likes it"])
    verdict = examined(checker, TYPED, "She likes them, so her phone had no power.").verdict
    assert verdict.correction == "She likes them, so her phone had no power."


@pytest.mark.parametrize(
    "rewrite",
    [SETTLED, "Oh no! Did she find a charger?", "她的手机没电了。", "She likes it, so her phone had power.", "?", " "],
)
def test_a_rewrite_that_mends_nothing_leaves_the_correction_incomplete(doubting, rewrite):
    checked = examined(doubting, TYPED, rewrite)
    assert (checked.verdict.correction, checked.verdict.complete, checked.to_rewrite) == (SETTLED, False, ())


MANY_FAULTS = "She like tea and he want films suit for us."
GUESSED = "She likes tea and he wants films suits for us."
REWRITTEN = "She likes tea and he wants films suitable for us."


def test_a_sentence_with_many_faults_is_rewritten_without_the_taggers_guesses(nlp):
    checker = doubting_checker(nlp, {}, ["films suits"], {"suit": "suits"})
    unaided = examined(checker, MANY_FAULTS)
    assert unaided.verdict.correction == GUESSED
    assert unaided.to_rewrite == ("She likes tea and he wants films suit for us.",)
    verdict = examined(checker, MANY_FAULTS, REWRITTEN).verdict
    assert (verdict.correction, verdict.complete) == (REWRITTEN, True)
    assert not any("suits" in finding.reason or "猜" in finding.reason for finding in verdict.findings)


@pytest.mark.parametrize(
    ("rewrite", "complete"), [(GUESSED, True), (REWRITTEN, True), (REWRITTEN.replace("suitable", "not made"), False)]
)
def test_a_guess_that_the_rewriter_reads_otherwise_makes_a_correction_incomplete(nlp, rewrite, complete):
    verdict = examined(doubting_checker(nlp, {}, [], {"suit": "suits"}), MANY_FAULTS, rewrite).verdict
    assert (verdict.correction, verdict.complete) == (GUESSED, complete)


def test_a_guess_among_few_faults_waits_for_no_rewrite(nlp):
    assert examined(doubting_checker(nlp, {}, [], {"suit": "suits"}), "He want films suit for us.").to_rewrite == ()


def test_the_rewriter_alone_blocks_nothing(nlp):
    checker = doubting_checker(nlp, {"was no power": 0.7})
    checked = examined(checker, SETTLED, "She likes it, so her phone had no power.")
    assert (checked.verdict.blocked, checked.verdict.complete, checked.to_rewrite) == (False, False, ())


def test_a_word_that_is_surely_wrong_blocks_once_it_can_be_mended_and_the_profiles_nest(nlp):
    checker = doubting_checker(nlp, {"was no power": 0.999})
    mended = [examined(checker, SETTLED, SETTLED.replace("was", "had"), profile).verdict for profile in Strictness]
    assert [verdict.blocked for verdict in mended] == [False, True, True]
    assert not examined(checker, SETTLED, SETTLED).verdict.blocked


def test_a_disputed_edit_of_a_rewrite_does_not_come_back(doubting):
    verdict = examined(doubting, TYPED, SETTLED.replace("was", "had"), waived={"was→had"}).verdict
    assert verdict.correction == SETTLED


def test_a_rewrite_leaves_casual_style_and_code_alone(nlp):
    checker = doubting_checker(nlp, {"gonna run `teh` and": 0.8, "know how (do|to do(?! it))": 0.8}, [])
    typed = "she like it but im gonna run `teh` and dont know how do"
    verdict = examined(
        checker, typed, "She likes it, but I am going to run `the` and do not know how to do it."
    ).verdict
    assert verdict.correction == "she likes it but im gonna run `teh` and dont know how to do it"


@pytest.mark.parametrize(
    ("typed", "rewrite"),
    [
        ("I saw Li Wei there.", "I saw Lee Way there."),
        ("Then me and Tom went home.", "Then Tom went home."),
        ("Then me and Tom went home.", "Then me and Tom and I went home."),
        ("yall have no idea", "you guys have no idea"),
        ("i live in wuhan now", "I live in Hunan now."),
        ("What is capital of Canada?", "What is the capital of Canada, Ottawa?"),
        ("I have 3 dog.", "I have 4 dogs."),
        ("We meet on Friday.", "We meet on Monday."),
        ("I no like it.", "I like it."),
        ("I can come.", "I cannot come."),
        ("It was less easy than that.", "It was easier than that."),
        ("This is the least bad option.", "This is the worst option."),
        ("It is very cold.", "It is cold."),
        ("It is a bit cold.", "It is really cold."),
        ("I prefer dont do it.", "I prefer doingnt do it."),
        ("I like my job.", "I like your job."),
        ("Can you tell me what is the time?", "What is the time?"),
        ("I even have no time.", "I have no time."),
        ("He is kind.", "She is kind."),
        ("I like tea.", "I like tea. Me too!"),
        ("I like 火锅 a lot.", "I like hotpot a lot."),
    ],
)
def test_a_rewrite_may_not_change_what_is_said(typed, rewrite):
    comparison = Comparison(typed, rewrite)
    assert not all(keeps_meaning(comparison, difference) for difference in comparison.differences())


@pytest.mark.parametrize(
    ("typed", "rewrite"),
    [
        ("I no like it.", "I don't like it."),
        ("I very like Li Wei.", "I really like Li Wei."),
        ("So everyday have meetings.", "So I have meetings every day."),
        ("The pay is too less.", "The pay is too low."),
        ("I got more fat.", "I got fatter."),
        ("I have three class.", "I have three classes."),
        ("Wuhan summer is hot.", "Summer in Wuhan is hot."),
    ],
)
def test_a_rewrite_may_say_the_same_in_other_words(typed, rewrite):
    comparison = Comparison(typed, rewrite)
    assert is_correction(comparison)
    assert all(keeps_meaning(comparison, difference) for difference in comparison.differences())


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("What is capital of Canada?", "The capital of Canada is Ottawa."), ("Tell me joke.", "Why did the cow cross?")],
)
def test_an_answer_is_no_correction(typed, answer):
    assert not is_correction(Comparison(typed, answer))


def test_a_comma_splice_is_mended_and_explained_on_the_way_but_is_no_mistake_at_natural(doubting):
    verdict = examined(
        doubting, "She like it, her phone was no power.", "She likes it. Her phone had no power."
    ).verdict
    assert verdict.correction == "She likes it. Her phone had no power."
    assert {f.pattern for f in verdict.mended} - {f.pattern for f in verdict.findings} == {"comma-splice"}


def test_an_edit_that_two_models_want_and_that_may_not_be_made_leaves_the_correction_incomplete(nlp):
    checker = doubting_checker(nlp, {"was no power": 0.3})
    assert examined(checker, TYPED, SETTLED).verdict.complete
    assert not examined(checker, TYPED, "She likes it, so her phone was dead.").verdict.complete
