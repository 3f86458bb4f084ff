"""Loads the tagger: an encoder proposes short edits, and a small language model checks them. See docs/checker.md."""

from pathlib import Path

from coach.checker.tagger.judging import Thresholds
from coach.checker.tagger.source import Tagger
from coach.engines.cache import ModelCache
from coach.engines.encoder import TagModel, encoder_entry
from coach.engines.verifier import VERIFIER_ENTRY, Verifier

ADAPTER = Path(__file__).parent / "data" / "adapter.safetensors"
THRESHOLDS = ADAPTER.with_name("thresholds.json")


def tagger_is_ready(cache: ModelCache) -> bool:
    return cache.has(encoder_entry(ADAPTER)) and cache.has(VERIFIER_ENTRY)


def load_tagger(cache: ModelCache, verifier: Verifier | None = None) -> Tagger:
    """Builds the tagger, downloading and converting the two published models if the cache lacks them."""
    return Tagger(TagModel(cache, ADAPTER), verifier or Verifier(cache), Thresholds.read(THRESHOLDS))
