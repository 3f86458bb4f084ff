"""python -m training DATA: rebuild the tagger's weights and thresholds."""

import argparse
from pathlib import Path
from random import Random

import platformdirs
import torch

from coach.checker.tagger import ADAPTER, THRESHOLDS
from coach.engines.cache import DEFAULT_HUB_URL, ModelCache, Workshop
from coach.engines.convert.weights import Weights
from coach.engines.encoder import Pieces
from coach.engines.parser import load_parser
from coach.engines.published import ROBERTA
from training import corpus
from training.calibrate import calibrate
from training.examples import Examples, gather
from training.fit import fit
from training.model import TaggingModel

_RUNS = corpus.ROOT / "training" / "runs"
_STEPS = 2500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds tatoeba/ and correction/")
    parser.add_argument("--steps", type=int, default=_STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--thresholds-only", action="store_true", help="keep the weights as they are")
    parser.add_argument("--cache", type=Path, default=platformdirs.user_cache_path("peilian"))
    options = parser.parse_args()
    cache = ModelCache(options.cache)
    if not options.thresholds_only:
        _train(options.data, cache, options.steps, options.seed)
    calibrate(corpus.threshold_rows(options.data), cache, ADAPTER, THRESHOLDS)


def _train(data: Path, cache: ModelCache, steps: int, seed: int) -> None:
    torch.manual_seed(seed)
    rng = Random(seed)
    shop = Workshop(_RUNS, _RUNS / "downloads", DEFAULT_HUB_URL, None)
    model = TaggingModel(Weights(ROBERTA.fetch_weights(shop)))
    examples = Examples(gather(data, load_parser(cache)), rng)
    fit(model, examples, Pieces(ROBERTA.fetch_tokenizer(shop)), steps, rng, _RUNS / "checkpoint.safetensors")
    model.save(ADAPTER)


if __name__ == "__main__":
    main()
