from contextlib import closing

import pytest

from coach.engines.remote_file import RemoteFile
from domain.errors import SetupError
from tests.support.file_server import CONTENT, FileServer, SocksProxy


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("coach.engines.fetching._PAUSES_S", (0, 0, 0, 0))


def test_reads_in_order_share_a_connection_which_is_reopened_where_it_broke():
    with FileServer(breaks=6) as server, closing(RemoteFile(server.url)) as file:
        assert file.read(0, 8) + file.read(8, 9000) == CONTENT[:9008]
    assert server.starts == list(range(0, 7000, 1000))


@pytest.mark.parametrize("knows_ranges", [True, False])
def test_it_reads_from_the_middle_even_of_a_server_without_ranges(knows_ranges):
    with FileServer(knows_ranges=knows_ranges) as server, closing(RemoteFile(server.url)) as file:
        assert file.read(200_001, 10) == CONTENT[200_001:200_011]


def test_it_waits_out_a_busy_server_behind_a_socks_proxy():
    with FileServer(statuses=[503, 429]) as server, SocksProxy(server) as proxy:
        assert RemoteFile("http://hub.invalid/weights", proxy.url).read(5, 10) == CONTENT[5:15]


def test_a_file_that_ends_early_says_how_to_mend_it():
    with FileServer() as server, pytest.raises(SetupError, match=r"不完整.*HF_ENDPOINT"):
        RemoteFile(server.url).read(0, len(CONTENT) + 1)
