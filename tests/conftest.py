import os

# As the command does, and before the libraries load: their threads would spin against the other test workers.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from pathlib import Path

import platformdirs
import pytest
from hypothesis import settings

from coach.checker.assembly import rule_checker
from coach.engines.cache import DEFAULT_HUB_URL, ModelCache
from coach.engines.parser import load_parser
from coach.lexicon.opening import open_lexicon

pytest_plugins = ["tests.support.fixtures", "tests.support.postgres"]

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--keep-store", action="store_true", help="write today's store to tests/fixtures/stores")
    parser.addoption("--update-snapshot", action="store_true", help="write the rule checker's findings anew")


@pytest.fixture(scope="session")
def model_cache():
    """The user's own cache, so that models are fetched once and not once a run."""
    root = os.environ.get("PEILIAN_CACHE_DIR") or platformdirs.user_cache_dir("peilian")
    return ModelCache(Path(root), os.environ.get("HF_ENDPOINT", DEFAULT_HUB_URL))


@pytest.fixture(scope="session")
def nlp(model_cache):
    return load_parser(model_cache)


@pytest.fixture(scope="session")
def checker(nlp):
    """Rules and spelling, without the tagger."""
    return rule_checker(nlp)


@pytest.fixture(scope="session")
def lexicon(model_cache):
    """With a few model-written entries in ECDICT's format."""
    return open_lexicon(model_cache, str(Path(__file__).parent / "fixtures" / "ecdict.csv"))


@pytest.fixture(scope="session")
def lexicon_without_dictionary(model_cache):
    return open_lexicon(model_cache, "off")
