"""python -m training DATA: rebuild the tagger's weights and thresholds. Run it again to resume."""

import argparse
import shutil
from pathlib import Path

import platformdirs

from coach.checker.tagger import ADAPTER, THRESHOLDS
from coach.engines.cache import DEFAULT_HUB_URL, ModelCache, Workshop
from coach.engines.convert.weights import Weights
from coach.engines.encoder import Pieces
from coach.engines.parser import load_parser
from coach.engines.published import ROBERTA
from training.calibrate import calibrate
from training.corpus import ROOT
from training.evidence import evidence_by_set
from training.prepare import prepare
from training.run import Run

_STAGES = ("examples", "weights", "thresholds")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds learners/, clean/ and correction/")
    parser.add_argument("--only", nargs="+", choices=_STAGES, default=_STAGES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--size", type=float, default=1.0, help="the share of the text and of the steps to use")
    parser.add_argument("--workers", type=int, default=1, help="processes that prepare the examples")
    parser.add_argument("--runs", type=Path, default=ROOT / "training" / "runs")
    parser.add_argument("--cache", type=Path, default=platformdirs.user_cache_path("peilian"))
    options = parser.parse_args()
    folder = options.runs / f"seed-{options.seed}-size-{options.size}"
    run = Run(folder, options.seed, options.size, options.workers)
    run.folder.mkdir(parents=True, exist_ok=True)
    cache, shop = ModelCache(options.cache), Workshop(options.runs, options.runs / "downloads", DEFAULT_HUB_URL, None)
    if "examples" in options.only and not run.tags_file.exists():
        prepare(run, options.data, load_parser(cache), Pieces(ROBERTA.fetch_tokenizer(shop)))
    if "weights" in options.only:
        shutil.copy(_adapter(run, shop), ADAPTER)
    if "thresholds" in options.only:
        calibrate(evidence_by_set(run, options.data, cache), THRESHOLDS)


def _adapter(run: Run, shop: Workshop) -> Path:
    # Imported here, since the other stages run without PyTorch.
    from training.batches import Stock
    from training.refine import refine

    adapter = run.folder / "adapter.safetensors"
    if not adapter.exists():
        model = refine(run, Stock(run), Weights(ROBERTA.fetch_weights(shop)))
        run.write(adapter, model.save_adapter)
    return adapter


if __name__ == "__main__":
    main()
