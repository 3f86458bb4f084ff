"""The two published models behind the tagger, pinned, since thresholds hold only for these weights."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from coach.engines.cache import Workshop

TOKENIZER_FILE = "tokenizer.json"


@dataclass(frozen=True)
class Published:
    repo: str
    revision: str
    weights_sha256: str
    tokenizer_sha256: str

    def fetch_weights(self, shop: Workshop) -> Path:
        return shop.fetch_from_hub(self.repo, "model.safetensors", self.revision, self.weights_sha256)

    def fetch_tokenizer(self, shop: Workshop) -> Path:
        return shop.fetch_from_hub(self.repo, TOKENIZER_FILE, self.revision, self.tokenizer_sha256)


ROBERTA = Published(
    "FacebookAI/roberta-base",
    "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
    "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
)
SMOLLM2 = Published(
    "HuggingFaceTB/SmolLM2-135M",
    "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
    "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
)


def read_tokenizer(path: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.encode_special_tokens = True  # a learner's "<s>" is text
    return tokenizer


def save_int8(spec: Any, tokenizer_file: Path, folder: Path) -> None:
    """Write a filled CTranslate2 spec, with its tokenizer beside it."""
    tokenizer = read_tokenizer(tokenizer_file)
    spec.register_vocabulary([tokenizer.id_to_token(index) for index in range(tokenizer.get_vocab_size())])
    spec.validate()
    spec.optimize("int8")
    spec.save(str(folder))
    shutil.copy(tokenizer_file, folder / TOKENIZER_FILE)
