import hashlib

import pytest

from coach.engines.cache import ModelCache
from coach.engines.download import download
from domain.errors import SetupError
from tests.support.loopback import Loopback

CONTENT = bytes(range(256)) * 1000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


class FileServer(Loopback):
    def __init__(self, *, breaks=0, knows_ranges=True):
        self.breaks, self.knows_ranges, self.requests = breaks, knows_ranges, []

    def respond(self, request, body):
        start = int(request.headers.get("Range", "bytes=0-")[6:-1]) if self.knows_ranges else 0
        self.requests.append((request.path, start))
        if start >= len(CONTENT):
            return 416, b""
        rest = CONTENT[start:]
        sent = rest[:1000] if len(self.requests) <= self.breaks else rest
        return 206 if start else 200, sent, {"Content-Length": len(rest)}


def test_a_broken_download_says_how_to_mend_it_and_the_next_resumes(tmp_path, capsys):
    target = tmp_path / "model.bin"
    with FileServer(breaks=3) as server:
        with pytest.raises(SetupError, match="PEILIAN_PROXY_URL"):
            download(server.url, target)
        assert not target.exists()
        assert download(server.url, target, sha256=SHA256).read_bytes() == CONTENT
    assert [start for _, start in server.requests] == [0, 1000, 2000, 3000]
    assert "256k/256k" in capsys.readouterr().err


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
    assert list(cache.entry("model", lambda shop: None).iterdir()) == []
