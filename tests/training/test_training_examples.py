import json
from collections import Counter
from random import Random

import pytest

from coach.patterns.naming.tags import KEEP, OTHER, width, wordings
from coach.patterns.naming.words import split_words
from training import corpus, learners
from training.align import align
from training.errors import BY_RULE, possible_slips, spoil
from training.errors.observed import ObservedErrors
from training.labels import label
from training.learners import Part
from training.model_labels import corrected, corrections
from training.tag_set import UNSURE, nearest_tag


def tags_for(nlp, wrong, right):
    words = split_words(wrong)
    tags = align(words, corpus.parse(nlp, [right])[0])
    return {word.typed: tag for word, tag in zip(words, tags, strict=True) if tag != KEEP}


@pytest.mark.parametrize(
    ("wrong", "right", "tags"),
    [
        ("i dont know", "I don't know.", {}),
        ("She have cat", "She has a cat.", {"have": "1:1.s", "cat": "1:a 1"}),
        ("He works on two project", "He works on two projects.", {"project": "1:1.plural"}),
        ("I enjoy to swim", "I enjoy swimming.", {"to": "2:2.ing"}),
        ("I afraid of dogs", "I'm afraid of dogs.", {"afraid": "1:am 1"}),
        ("Do you like?", "Do you like it?", {"like": "1:1 it"}),
        ("Tell me where is it", "Tell me where it is.", {"is": "2:2 1"}),
        ("The rain is big", "The rain is heavy.", {"big": "1:heavy"}),
        ("I don't have money", "I don't have any money.", {"money": "1:any 1"}),
        ("Ask what is the time", "Ask what the time is.", {"is": "3:2 3 1"}),
        ("I love Peking", "I love Beijing.", {"Peking": OTHER}),
    ],
)
def test_alignment(nlp, wrong, right, tags):
    assert tags_for(nlp, wrong, right) == tags


def test_the_tags_of_a_made_error_restore_the_sentence(nlp):
    (sentence,) = corpus.parse(nlp, ["Yesterday my sister bought two books and gave them to an old friend."])
    rng, restored = Random(0), 0
    for _ in range(100):
        words = split_words(spoil(sentence, possible_slips(sentence, BY_RULE, []), 1, rng))
        lower = [word.lower for word in words]
        for index, tag in enumerate(align(words, sentence)):
            if tag not in (KEEP, OTHER):
                mended = [[*lower[:index], *new, *lower[index + width(tag) :]] for new in wordings(tag, lower[index:])]
                assert [token.lower for token in sentence] in mended
                restored += 1
    assert restored > 80


def test_every_mark_in_the_written_text_is_well_formed():
    rows = [row for part in Part for row in learners.marked(part, "text", "answers", "mandarin")]
    assert len(rows) > 4000
    assert [row for row in rows if {"{", "}"} & {*row["text"], *row["refs"][0]}] == []


def test_a_models_edits_count_words_and_apply_only_to_the_sentence_that_it_read():
    assert corrected("She go to to school.", ["1 2 goes", "3 4", "4 4 her"]) == "She goes to her school."
    assert corrections("interviews", ["No learner said this."]) == {}


def test_a_tag_too_rare_to_keep_gives_way_to_its_first_step():
    known = {"1:the 1", "1:1.plural"}
    assert [nearest_tag(tag, known) for tag in ("1:into the 1", "1:few 1.plural", "1:heavy")] == [
        *sorted(known)[::-1],
        OTHER,
    ]


def test_a_tense_is_taught_only_with_a_sign_of_the_time_and_a_for_the_never(nlp):
    edits = [["go", "went", "v_tns"], ["a", "the", "at"]]
    row = {"text": "I go to a park.", "refs": ["I went to the park."], "edits": edits, "before": "What did you do?"}
    (sentence,) = label(nlp, [row])
    assert sentence.tags == [KEEP, UNSURE, KEEP, UNSURE, KEEP, KEEP]
    assert sentence.tags_in_context == [KEEP, "1:1.past", KEEP, UNSURE, KEEP, KEEP]
    assert not learners.judged_alone(row)


def test_an_observed_error_is_made_where_its_right_words_stand(nlp):
    (seen,) = label(nlp, [{"text": "It depends of you.", "refs": ["It depends on you."]}])
    observed = ObservedErrors(Counter(seen.swaps * 3), [("it", "depends", "on", "you")] * 3)
    (sentence,) = corpus.parse(nlp, ["That depends on the price."])
    made = {spoil(sentence, possible_slips(sentence, [observed], []), 1, Random(seed)) for seed in range(20)}
    assert made == {"That depends on the price.", "That depends of the price."}


def test_no_candidate_is_on_two_sides_of_the_split(tmp_path):
    (tmp_path / "learners").mkdir()
    lines = [json.dumps({"text": f"Line {line}.", "doc": f"{line % 14:05}"}) for line in range(56)]
    (tmp_path / "learners" / "interviews.jsonl").write_text("\n".join(lines), "utf-8")
    docs = [{row["doc"] for row in learners.interviews(tmp_path, part)} for part in Part]
    assert [len(part) for part in docs] == [10, 2, 2]
    assert len(set.union(*docs)) == 14
