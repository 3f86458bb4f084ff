"""How long `used_rightly` takes beside the parse that it reads, and what it finds.

    python -m bench.patterns [--show N]

The messages are the model-written chat of `training/text`. `--show` prints N finds of each pattern, to read.
"""

import argparse
import os
import re
import time
from collections import defaultdict
from pathlib import Path
from random import Random

import platformdirs

from coach.engines.cache import DEFAULT_HUB_URL, ModelCache
from coach.engines.parser import load_parser
from coach.english.passage import parse
from coach.patterns import used_rightly

_TEXT = Path(__file__).parent.parent / "training" / "text"
_MESSAGES = 1000
_MARKED_ERROR = re.compile(r"\{[^{}>]*>([^{}]*)\}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--show", type=int, default=0)
    show = parser.parse_args().show
    root = Path(os.environ.get("PEILIAN_CACHE_DIR") or platformdirs.user_cache_dir("peilian"))
    nlp = load_parser(ModelCache(root, os.environ.get("HF_ENDPOINT", DEFAULT_HUB_URL)))
    lines = [line for file in sorted(_TEXT.glob("*.txt")) for line in file.read_text("utf-8").splitlines()]
    right = [" ".join(_MARKED_ERROR.sub(r"\1", line).split()) for line in lines if line and not line.startswith("#")]
    texts = Random(0).sample(right, _MESSAGES)
    used_rightly(nlp("She has walked there, hasn't she? Cooking is fun."))  # loads the word tables

    began = time.process_time()
    passages = parse(nlp, texts)
    parsed = time.process_time()
    used = [used_rightly(passage.doc) for passage in passages]
    ended = time.process_time()

    words = sum(len(text.split()) for text in texts) / _MESSAGES
    print(f"{_MESSAGES} messages of {words:.0f} words on average, CPU time for each:")
    print(f"  parse, in batches  {(parsed - began) * 1000 / _MESSAGES:.2f} ms")
    print(f"  used_rightly       {(ended - parsed) * 1000 / _MESSAGES:.2f} ms")
    finds = defaultdict(list)
    for text, keys in zip(texts, used, strict=True):
        for key in keys:
            finds[key].append(text)
    for key, found in sorted(finds.items()) if show else ():
        print(f"{key} ({len(found)}):", " | ".join(found[:show]))


if __name__ == "__main__":
    main()
