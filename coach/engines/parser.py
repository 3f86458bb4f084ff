"""spaCy's small English pipeline, which is on conda-forge but not on PyPI."""

import importlib.util
import re
import tarfile
import zipfile
from pathlib import Path, PurePosixPath

import spacy
import zstandard
from spacy.language import Language
from spacy.util import compile_infix_regex

from coach.engines.cache import ModelCache, Workshop
from domain.errors import SetupError

_MODEL = "en_core_web_sm"
_ENTRY = f"{_MODEL}-3.8"
_PACKAGE = f"spacy-model-{_MODEL}-3.8.0-pyhd8ed1ab_0"
_URL = f"https://conda.anaconda.org/conda-forge/noarch/{_PACKAGE}.conda"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_PIPELINE = f"site-packages/{_MODEL}/{_MODEL}-3.8.0"
# Full-width marks carry their own space, so "park。then" reaches the parser as "park.then".
_UNSPACED_MARKS = [r"(?<=[A-Za-z])[,!?;:](?=[A-Za-z])", r"(?<=[a-z]{2})\.(?=[A-Za-z])"]
# Each is one token. spaCy would peel the marks off one by one, and read all that is left again for each.
_UNBROKEN = re.compile(r"\S{120}|[^\w\s]{8,}+$")


def parser_is_ready(cache: ModelCache) -> bool:
    return _is_installed() or cache.has(_ENTRY)


def load_parser(cache: ModelCache) -> Language:
    nlp = spacy.load(_MODEL if _is_installed() else cache.entry(_ENTRY, _fetch), exclude=["ner"])
    infixes = [*(nlp.Defaults.infixes or ()), *_UNSPACED_MARKS]
    nlp.tokenizer.infix_finditer = compile_infix_regex(infixes).finditer  # type: ignore[union-attr]
    nlp.tokenizer.token_match = _UNBROKEN.match  # type: ignore[union-attr]
    return nlp


def _is_installed() -> bool:
    return importlib.util.find_spec(_MODEL) is not None


def _fetch(shop: Workshop) -> None:
    try:
        package = shop.fetch(_URL, f"{_PACKAGE}.conda", _SHA256)
    except SetupError as error:
        raise SetupError(f"{error}也可以自己安装：python -m spacy download {_MODEL}") from error
    _unpack_pipeline(package, shop.output)


def _unpack_pipeline(package: Path, folder: Path) -> None:
    """A conda package is a zip around a zstd tar. Its checksum has vouched for the names in it."""
    with (
        zipfile.ZipFile(package) as outer,
        zstandard.ZstdDecompressor().stream_reader(outer.open(f"pkg-{_PACKAGE}.tar.zst")) as inner,
        tarfile.open(fileobj=inner, mode="r|") as archive,
    ):
        for member in archive:
            name = PurePosixPath(member.name)
            if name.is_relative_to(_PIPELINE) and (content := archive.extractfile(member)):
                target = folder / name.relative_to(_PIPELINE)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content.read())
