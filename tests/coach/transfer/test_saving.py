import pytest

from coach.transfer.pipeline.saving import save
from domain.errors import SetupError
from tests.support.histories import history, unzipped


@pytest.fixture
async def out(store, tmp_path):
    await store.put(1, history(1))
    await store.put(2, history(2))
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def listing(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


async def test_out_is_a_file_a_folder_or_a_zip(store, out):
    table, folder = await store.export(1, "csv"), await store.export(1, "vocab-box")
    assert save(table, out) == out / "peilian-cards.csv"
    for export, name in ((table, "new/cards"), (folder, "box"), (folder, "box.zip"), (folder, "only.json")):
        assert save(export, out / name) == out / name
    assert listing(out / "box") == unzipped((out / "box.zip").read_bytes()) == folder.files
    assert (out / "only.json").read_bytes() == folder.files["vocab-box.json"]
    assert (out / "new/cards").read_bytes() == table.files["peilian-cards.csv"]


@pytest.mark.parametrize("format_name", ["json", "csv", "anki", "obsidian", "review-log", "coach", "vocab-box"])
@pytest.mark.parametrize("name", ["again", "again.zip"])
async def test_an_earlier_export_is_replaced(store, out, format_name, name):
    save(await store.export(1, format_name), out / name)
    before = listing(out)
    save(await store.export(2, format_name), out / name)
    assert listing(out) != before


@pytest.mark.parametrize(
    ("format_name", "theirs", "name"),
    [
        ("json", "package.json", "package.json"),
        ("coach", "mine/profile.json", "mine"),
        ("coach", "mine", "mine"),
        ("obsidian", "vault/english-learning/dashboard.md", "vault"),
        ("anki", "photos.zip", "photos.zip"),
    ],
)
async def test_an_unrelated_file_is_never_replaced(store, out, format_name, theirs, name):
    (out / theirs).parent.mkdir(parents=True, exist_ok=True)
    (out / theirs).write_bytes(b'{"mine": 1}')
    with pytest.raises(SetupError, match="请换一个 OUT"):
        save(await store.export(1, format_name), out / name)
    assert listing(out) == {theirs: b'{"mine": 1}'}
