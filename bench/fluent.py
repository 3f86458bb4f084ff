"""How often is a fluent writer blocked? Real text holds turns of phrase that no test sentence foresaw.

    python -m bench.fluent MASC_DIR [--half tuned] [--show]

MASC_DIR is the tagged MASC corpus, as NLTK distributes it (masc_tagged). Its writers make slips too, so not every
block is false: --show lists them. Every other document was read while tuning, and the rest is scored.
"""

import argparse
import re
from pathlib import Path

from bench.corrections import by_harper, by_ours
from bot.engines import load_checker
from bot.settings import Settings
from coach.checker.assembly import rule_checker
from domain.findings import Strictness

GENRES = (
    "blog",
    "email",
    "ficlets",
    "fiction",
    "jokes",
    "letters",
    "movie-script",
    "journal",
    "essays",
    "travel-guides",
)
PLAIN_SENTENCE = re.compile(r"(?!.*( - | ' |[A-Z]{4}))[A-Z][A-Za-z0-9 ,.'!?-]+[.!?]")
WORDS = range(4, 36)


def untagged(line: str) -> str:
    text = " ".join(token.rpartition("_")[0] for token in line.split())
    text = re.sub(r" (n't\b|'(?:s|m|re|ve|ll|d)\b|[,.!?;:%])", r"\1", text)
    return text.replace("gon na", "gonna").replace("wan na", "wanna").replace("got ta", "gotta")


def sentences(folder: Path, half: str) -> list[str]:
    listed = sorted(
        line.split() for line in (folder / "categories.txt").read_text("utf-8").splitlines() if line.strip()
    )
    documents = [name for name, genre in listed if genre in GENRES][half == "untuned" :: 2]
    lines = (
        untagged(line) for name in documents for line in (folder / name).read_text("utf-8", "replace").splitlines()
    )
    return [text for text in dict.fromkeys(lines) if PLAIN_SENTENCE.fullmatch(text) and len(text.split()) in WORDS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("masc", type=Path)
    parser.add_argument("--half", choices=["untuned", "tuned"], default="untuned")
    parser.add_argument("--show", action="store_true", help="list our corrections")
    arguments = parser.parse_args()

    texts, checker = sentences(arguments.masc, arguments.half), load_checker(Settings())
    systems = {
        "Harper": by_harper,
        "rules alone": by_ours(rule_checker(checker.nlp), Strictness.NATURAL),
        "natural": by_ours(checker, Strictness.NATURAL),
    }
    for system, correct in systems.items():
        blocked = {text: fixed for text, fixed in zip(texts, correct(texts), strict=True) if fixed is not None}
        print(
            f"{system}: {len(blocked)} of {len(texts)} sentences blocked ({len(blocked) / len(texts):.1%})", flush=True
        )
    if arguments.show:
        print(*(f"{text}\n  {fixed}" for text, fixed in blocked.items()), sep="\n")


if __name__ == "__main__":
    main()
