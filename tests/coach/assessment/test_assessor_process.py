import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from coach.assessment.assessor import LocalAssessor
from coach.assessment.assessor_process import AssessorFailed, AssessorProcess
from coach.checker.assembly import rule_checker
from coach.checker.checker import CheckRequest
from coach.engines.parser import load_parser
from coach.lexicon.word_levels import WordLevels
from domain.errors import SetupError
from domain.findings import Strictness
from tests.support.process import ROOT


class Fragile:
    sees_doubt = True

    def parts_of_speech(self, sentences):
        if sentences == ["crash"]:
            os.kill(os.getpid(), signal.SIGKILL)
        if sentences == ["fail"]:
            raise ValueError(lambda: "this cannot be pickled")
        return [{0: sentence} for sentence in sentences]


def by_rules(cache):
    return LocalAssessor(rule_checker(load_parser(cache)), WordLevels())


def without_models():
    raise SetupError("没有模型")


def test_the_child_gives_the_readings_that_this_process_does(model_cache, checker):
    texts = ["I like tea.", "Yesterday he go to park with two friend."]
    requests = [CheckRequest(text, Strictness.NATURAL) for text in texts]
    here, there = LocalAssessor(checker, WordLevels()), AssessorProcess(partial(by_rules, model_cache))
    assert there.assess_all(requests) == here.assess_all(requests) and not there.sees_doubt
    assert there.parts_of_speech(texts) == here.parts_of_speech(texts)
    there.close()


def test_an_error_or_a_crash_fails_one_call_and_a_stop_signal_none():
    assessor = AssessorProcess(Fragile)
    first = assessor.pid
    os.kill(first, signal.SIGTERM)
    with pytest.raises(AssessorFailed, match="ValueError"):
        assessor.parts_of_speech(["fail"])
    assert assessor.parts_of_speech(["one"]) == [{0: "one"}] and assessor.pid == first
    with pytest.raises(AssessorFailed, match="-9"):
        assessor.parts_of_speech(["crash"])
    assert assessor.parts_of_speech(["two"]) == [{0: "two"}] and assessor.pid != first
    assessor.close()


def test_a_model_that_cannot_be_had_is_reported_as_it_is_here():
    with pytest.raises(SetupError, match="没有模型"):
        AssessorProcess(without_models)


@pytest.mark.parametrize("ending", ["", "import os; os.kill(os.getpid(), 9)"])
def test_the_child_ends_with_its_parent(ending):
    program = f"from {__name__} import AssessorProcess, Fragile; kept = AssessorProcess(Fragile); print(1, flush=True)"
    paths = os.pathsep.join([str(ROOT), *sys.path])
    # The output stays open for as long as the child lives.
    done = subprocess.run(
        [sys.executable, "-c", f"{program}; {ending}"],
        env=os.environ | {"PYTHONPATH": paths},
        capture_output=True,
        timeout=120,
        check=False,
    )
    assert done.stdout == b"1\n"
