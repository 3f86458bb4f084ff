import os
import shutil
import sqlite3
from contextlib import closing

import gguf
import numpy as np
import pytest

from coach.engines.cache import ModelCache
from coach.engines.chat_model import check_own_file
from coach.engines.file_ends import is_cut_short
from domain.errors import SetupError


def make(shop):
    (shop.output / "part").mkdir()
    (shop.output / "part" / "weights").write_bytes(b"weights")


def refuse(shop):
    raise SetupError("offline")


def write_gguf(path):
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_tensor("weights", np.ones((64, 64), np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def write_sqlite(path):
    with closing(sqlite3.connect(path)) as index:
        index.execute("CREATE TABLE words AS SELECT zeroblob(20000)")


WRITERS = {
    "model.gguf": write_gguf,
    "index.sqlite": write_sqlite,
    "tokenizer.json": lambda path: path.write_text('{"vocab": [1, 2, 3]}'),
    "voice.onnx": lambda path: path.write_bytes(b"\x08\x08\x3a\x80\x02" + bytes(256)),
    "model": lambda path: path.write_bytes(b"\xc4\x20" + bytes(32)),
}


@pytest.mark.parametrize("content", [b"wei", b"", bytes(7), None], ids=["cut", "empty", "zeroed", "gone"])
def test_a_damaged_entry_is_missing_and_is_made_again(tmp_path, content):
    cache = ModelCache(tmp_path)
    weights = cache.entry("model", make) / "part" / "weights"
    weights.unlink()
    if content is not None:
        weights.write_bytes(content)
        os.utime(weights, (1, 1))
    assert not cache.has("model")
    cache.entry("model", make)
    assert weights.read_bytes() == b"weights" and cache.has("model")


def test_a_copy_from_another_machine_is_not_fetched_again(tmp_path):
    ModelCache(tmp_path / "there").entry("model", make)
    shutil.copytree(tmp_path / "there", tmp_path / "here")
    os.utime(tmp_path / "here" / "model" / "part" / "weights", (1, 1))
    assert ModelCache(tmp_path / "here").entry("model", refuse) == tmp_path / "here" / "model"


@pytest.mark.parametrize("name", WRITERS)
def test_an_entry_without_a_manifest_is_kept_unless_it_is_cut_short(tmp_path, name):
    for entry in ("whole", "cut"):
        (tmp_path / entry).mkdir()
        WRITERS[name](tmp_path / entry / name)
    os.truncate(tmp_path / "cut" / name, (tmp_path / "cut" / name).stat().st_size * 3 // 4)
    assert (ModelCache(tmp_path).has("whole"), ModelCache(tmp_path).has("cut")) == (True, False)


def test_a_converted_model_shows_where_it_should_end(tmp_path):
    from ctranslate2.specs.model_spec import ModelSpec

    class Spec(ModelSpec):
        name = "Spec"

        def __init__(self):
            super().__init__()
            self.weight = np.ones((8, 8), np.float32)

    spec, path = Spec(), tmp_path / "model.bin"
    spec.validate()
    spec.save(str(tmp_path))
    assert not is_cut_short(path)
    for size in (path.stat().st_size - 1, 100, 3):
        os.truncate(path, size)
        assert is_cut_short(path)


def test_the_owners_own_chat_model_is_refused_when_cut_short(tmp_path):
    write_gguf(path := tmp_path / "mine.gguf")
    check_own_file(str(path))
    os.truncate(path, 5000)
    with pytest.raises(SetupError, match="不完整"):
        check_own_file(str(path))
