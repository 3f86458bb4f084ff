import pytest

from coach.engines.cache import ModelCache, Workshop
from coach.engines.chat_model import DEFAULT_CHAT_MODEL, chat_model_is_ready, chat_model_path
from domain.errors import SetupError


@pytest.fixture
def cache(tmp_path):
    return ModelCache(tmp_path / "cache")


@pytest.fixture
def hub(monkeypatch):
    """The files on the hub by URL. Each can be fetched once."""
    files = {}

    def fetch(shop, url, name, sha256=None):
        target = shop.downloads / name
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(files.pop(url))
        return target

    monkeypatch.setattr(Workshop, "fetch", fetch)
    return files


def test_a_gguf_file_is_used_where_it_lies(cache, tmp_path):
    file = tmp_path / "my model.gguf"
    file.write_bytes(b"GGUF...")
    assert chat_model_is_ready(cache, str(file))
    assert chat_model_path(cache, str(file)) == file


@pytest.mark.parametrize("spec", ["", "gpt-4", "some/model", "no.gguf", "a/b:../../c.gguf", "a\nb\0", "/", __file__])
def test_anything_else_is_refused_in_one_line(cache, hub, spec):
    assert not chat_model_is_ready(cache, spec)
    with pytest.raises(SetupError, match=r"\APEILIAN_CHAT_MODEL.*GGUF.*\Z"):
        chat_model_path(cache, spec)


def test_a_hub_file_is_fetched_once(cache, hub):
    spec = "maker/chat-GGUF:q8/chat.gguf"
    hub["https://huggingface.co/maker/chat-GGUF/resolve/main/q8/chat.gguf"] = b"GGUF weights"
    assert not chat_model_is_ready(cache, spec)
    assert chat_model_path(cache, spec) == chat_model_path(cache, spec)
    assert chat_model_path(cache, spec).read_bytes() == b"GGUF weights"
    assert chat_model_is_ready(cache, spec)
    assert not chat_model_is_ready(cache, "other/chat-GGUF:q8/chat.gguf")


def test_a_web_page_in_place_of_the_model_is_not_kept(cache, hub):
    hub["https://huggingface.co/maker/chat/resolve/main/chat.gguf"] = b"<html>"
    with pytest.raises(SetupError, match="不是 GGUF"):
        chat_model_path(cache, "maker/chat:chat.gguf")
    assert not list(cache.root.rglob("*.gguf"))


def test_asking_whether_the_default_is_ready_writes_nothing(cache):
    assert not chat_model_is_ready(cache, DEFAULT_CHAT_MODEL)
    assert not cache.root.exists()


def test_a_new_entry_removes_those_that_it_supersedes_only_once_it_is_made(cache):
    def fail(shop):
        raise SetupError("cut off")

    for name in ("chat-1", "voice-1"):
        cache.entry(name, lambda shop: None)
    with pytest.raises(SetupError):
        cache.entry("chat-2", fail, supersedes="chat-*")
    assert cache.has("chat-1")
    cache.entry("chat-2", lambda shop: None, supersedes="chat-*")
    assert [cache.has(name) for name in ("chat-1", "chat-2", "voice-1")] == [False, True, True]
