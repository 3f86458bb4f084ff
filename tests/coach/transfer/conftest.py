import pytest

from tests.support.histories import open_store


@pytest.fixture
async def store(tmp_path):
    async with open_store(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
async def either_store(tmp_path, database_url):
    async with open_store(tmp_path / "data", database_url) as opened:
        yield opened
