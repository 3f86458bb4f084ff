"""A neural tagger proposes one-word edits, and a small language model checks them. See docs/checker.md."""

from collections.abc import Sequence
from pathlib import Path

from coach.checker.tagger.judging import Thresholds
from coach.checker.tagger.source import TaggerSource
from coach.engines.cache import ModelCache
from coach.engines.encoder import TagModel, encoder_entry
from coach.engines.verifier import VERIFIER_ENTRY, Verifier
from coach.english.passage import Source

ADAPTER = Path(__file__).parent / "data" / "adapter.safetensors"
THRESHOLDS = ADAPTER.with_name("thresholds.json")


def tagger_is_ready(cache: ModelCache) -> bool:
    return cache.has(encoder_entry(ADAPTER)) and cache.has(VERIFIER_ENTRY)


def load_tagger(cache: ModelCache, surer: Sequence[Source] = (), verifier: Verifier | None = None) -> Source:
    """Downloads and converts the two published models if the cache lacks them.

    The source also gives the findings of `surer` that the models uphold, and holds back its own that lie near them.
    """
    return TaggerSource(TagModel(cache, ADAPTER), verifier or Verifier(cache), Thresholds.read(THRESHOLDS), surer)
