import hashlib
import io
import tarfile
import zipfile
from types import SimpleNamespace

import pytest
import zstandard

from coach.engines import parser
from coach.engines.cache import ModelCache
from coach.engines.download import download
from domain.errors import SetupError
from tests.support.file_server import CONTENT, FileServer, SocksProxy

SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr("coach.engines.fetching.time", SimpleNamespace(sleep=taken.append))
    return taken


def test_a_broken_download_says_how_to_mend_it_and_the_next_resumes(tmp_path, capsys):
    target = tmp_path / "model.bin"
    with FileServer(breaks=1, statuses=[None, *[503] * 4]) as server:
        with pytest.raises(SetupError, match=r"503.*PEILIAN_PROXY_URL"):
            download(server.url, target)
        assert not target.exists()
        assert download(server.url, target, sha256=SHA256).read_bytes() == CONTENT
    assert server.starts == [0, *[1000] * 5]
    assert "256k/256k" in capsys.readouterr().err


def test_it_outlasts_any_number_of_drops_that_each_made_progress(tmp_path):
    with FileServer(breaks=12) as server:
        assert download(server.url, tmp_path / "model.bin").read_bytes() == CONTENT


def test_drops_at_the_same_byte_are_no_progress(tmp_path):
    with FileServer(breaks=99, knows_ranges=False) as server, pytest.raises(SetupError):
        download(server.url, tmp_path / "model.bin")
    assert len(server.requests) == 5


def test_a_busy_server_is_given_the_time_it_asks_for(tmp_path, pauses):
    with FileServer(statuses=[503, 429, 502], retry_after=7) as server:
        assert download(server.url, tmp_path / "model.bin").read_bytes() == CONTENT
    assert pauses == [7, 7, 10]


def test_a_missing_file_is_asked_for_once(tmp_path):
    with FileServer(statuses=[404]) as server, pytest.raises(SetupError, match="404"):
        download(server.url, tmp_path / "model.bin")


def test_a_socks_proxy_that_hangs_up_gives_advice(tmp_path):
    with SocksProxy(None) as proxy, pytest.raises(SetupError, match="PEILIAN_PROXY_URL"):
        download("http://hub.invalid/model", tmp_path / "model.bin", proxy=proxy.url)


def test_the_parser_is_fetched_through_a_socks_proxy(tmp_path, monkeypatch):
    tar, package = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as archive:
        for name in (f"{parser._PIPELINE}/tagger/cfg", "site-packages/en_core_web_sm/__init__.py"):
            member = tarfile.TarInfo(name)
            member.size = 2
            archive.addfile(member, io.BytesIO(b"{}"))
    with zipfile.ZipFile(package, "w") as outer:
        outer.writestr(f"pkg-{parser._PACKAGE}.tar.zst", zstandard.compress(tar.getvalue()))
    monkeypatch.setattr(parser, "_URL", "http://conda.invalid/model.conda")
    monkeypatch.setattr(parser, "_SHA256", hashlib.sha256(package.getvalue()).hexdigest())
    with FileServer(package.getvalue()) as server, SocksProxy(server) as proxy:
        folder = ModelCache(tmp_path, proxy=proxy.url).entry("parser", parser._fetch)
    assert (folder / "tagger" / "cfg").read_bytes() == b"{}" and not list(folder.rglob("*.py"))
    assert proxy.asked_for == ["conda.invalid"]


@pytest.mark.parametrize(
    ("have", "knows_ranges"), [(b"x" * 10, False), (CONTENT + b"x", True)], ids=["no ranges", "too long"]
)
def test_it_starts_again_when_it_cannot_resume(tmp_path, have, knows_ranges):
    (tmp_path / "model.bin.part").write_bytes(have)
    with FileServer(knows_ranges=knows_ranges) as server:
        assert download(server.url, tmp_path / "model.bin").read_bytes() == CONTENT


def test_a_file_with_the_wrong_checksum_is_not_kept(tmp_path):
    with FileServer() as server, pytest.raises(SetupError, match="校验和"):
        download(server.url, tmp_path / "model.bin", sha256="0" * 64)
    assert list(tmp_path.iterdir()) == []


def test_the_mirror_and_the_proxy_are_honoured(tmp_path):
    with FileServer() as mirror, FileServer() as proxy:
        cache = ModelCache(tmp_path, f"{mirror.url}/", proxy.url)
        cache.entry("model", lambda shop: shop.fetch_from_hub("maker/name", "weights").rename(shop.output / "weights"))
    assert (mirror.requests, proxy.requests) == ([], [(f"{mirror.url}/maker/name/resolve/main/weights", 0)])
    assert (tmp_path / "model" / "weights").read_bytes() == CONTENT


def test_an_entry_that_fails_half_made_is_absent(tmp_path):
    def half_make(shop):
        (shop.output / "half").touch()
        raise ZeroDivisionError

    cache = ModelCache(tmp_path)
    with pytest.raises(ZeroDivisionError):
        cache.entry("model", half_make)
    assert not cache.has("model")
    assert not (cache.entry("model", lambda shop: None) / "half").exists()
