import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from coach.engines.cache import ModelCache
from coach.lexicon.cedict import INDEX_NAME
from coach.lexicon.opening import Release, lexicon_is_ready, open_lexicon
from domain.errors import SetupError

FIXTURE = Path(__file__).parents[2] / "fixtures" / "ecdict.csv"
CHECKSUM = hashlib.sha256(FIXTURE.read_bytes()).hexdigest()
SMALL = 'word,translation\nfloccule,"n. 絮状物"\n'


@pytest.fixture
def cache(tmp_path, model_cache, lexicon_without_dictionary):
    """Empty but for CC-CEDICT, which is slow to index."""
    root = tmp_path / "cache"
    root.mkdir()
    (root / INDEX_NAME).symlink_to(model_cache.root / INDEX_NAME)
    return ModelCache(root)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=FIXTURE.parent)) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def test_the_dictionary_is_downloaded_and_indexed_once(cache, server, capsys):
    release = Release(f"{server}/ecdict.csv", CHECKSUM)
    assert not lexicon_is_ready(cache, "download", release=release)
    assert open_lexicon(cache, "download", release=release).look_up("defenestration")
    assert "整理英汉词典" in capsys.readouterr().err
    assert lexicon_is_ready(cache, "download", release=release)
    assert open_lexicon(cache, "download", release=release).look_up("defenestration")
    assert capsys.readouterr().err == ""
    assert not list(cache.root.rglob("*.csv"))


@pytest.mark.parametrize(("name", "checksum"), [("missing.csv", CHECKSUM), ("ecdict.csv", "0" * 64)])
def test_a_failed_download_warns_once_and_goes_on(cache, server, caplog, name, checksum):
    release = Release(f"{server}/{name}", checksum)
    lexicon = open_lexicon(cache, "download", release=release)
    assert [record.levelname for record in caplog.records if record.name.startswith("coach")] == ["WARNING"]
    assert lexicon.look_up("apple").item.chinese == "苹果"
    assert not lexicon_is_ready(cache, "download", release=release)


def test_a_changed_file_is_indexed_again_and_its_old_index_removed(cache, tmp_path):
    path = tmp_path / "ecdict.csv"
    path.write_text(SMALL, encoding="utf-8")
    open_lexicon(cache, str(path))
    assert lexicon_is_ready(cache, str(path))
    path.write_text(SMALL.replace("絮状物", "絮片"), encoding="utf-8")
    assert not lexicon_is_ready(cache, str(path))
    assert open_lexicon(cache, str(path)).look_up("floccule").item.chinese == "絮片"
    assert len(list(cache.root.glob("ecdict-*"))) == 1


@pytest.mark.parametrize(
    "content",
    [
        SMALL.encode("utf-8-sig"),
        SMALL.encode("gb18030"),
        SMALL.replace(",", "\t").encode("utf-16"),
        SMALL.replace(",", ";").replace("\n", "\r\n").encode(),
        f"My dictionary\n\n{SMALL}\n,\n".encode(),
    ],
    ids=["bom", "gb18030", "utf-16 tabs", "semicolons", "title"],
)
def test_a_file_saved_by_a_spreadsheet_is_read(cache, tmp_path, content):
    path = tmp_path / "ecdict.csv"
    path.write_bytes(content)
    assert open_lexicon(cache, str(path)).look_up("floccule").item.chinese == "絮状物"


@pytest.mark.parametrize(
    "content",
    [None, b"", b"a,b\n1,2\n", b"word,translation\n", b"\xfd7zXZ\x00\xff\xff\x80", SMALL[:-3].encode()],
    ids=["missing", "empty", "other columns", "no rows", "still packed", "cut short"],
)
def test_a_path_that_is_no_dictionary_says_what_to_set(cache, tmp_path, content):
    path = tmp_path / "ecdict.csv"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(SetupError, match="PEILIAN_ECDICT"):
        open_lexicon(cache, str(path))
    assert not lexicon_is_ready(cache, str(path))


def test_off_needs_only_the_chinese_index(cache, tmp_path):
    assert lexicon_is_ready(cache, "off")
    assert not lexicon_is_ready(ModelCache(tmp_path / "empty"), "off")
