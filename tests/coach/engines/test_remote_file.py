from contextlib import closing

import pytest

from coach.engines.remote_file import RemoteFile
from domain.errors import SetupError
from tests.support.loopback import Loopback

CONTENT = bytes(range(256)) * 1000


class BreakingServer(Loopback):
    def __init__(self, *, breaks=0, knows_ranges=True):
        self.breaks, self.knows_ranges, self.starts = breaks, knows_ranges, []

    def respond(self, request, body):
        start = int(request.headers["Range"][6:-1]) if self.knows_ranges else 0
        self.starts.append(start)
        rest = CONTENT[start:]
        sent = rest[:1000] if len(self.starts) <= self.breaks else rest
        return 206 if self.knows_ranges else 200, sent, {"Content-Length": len(rest)}


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("coach.engines.remote_file._PAUSES_S", (0, 0))


def test_reads_in_order_share_a_connection_which_is_reopened_where_it_broke():
    with BreakingServer(breaks=4) as server, closing(RemoteFile(server.url)) as file:
        assert file.read(0, 8) + file.read(8, 9000) == CONTENT[:9008]
    assert server.starts == [0, 1000, 2000, 3000, 4000]


@pytest.mark.parametrize("knows_ranges", [True, False])
def test_it_reads_from_the_middle_even_of_a_server_without_ranges(knows_ranges):
    with BreakingServer(knows_ranges=knows_ranges) as server, closing(RemoteFile(server.url)) as file:
        assert file.read(200_001, 10) == CONTENT[200_001:200_011]


def test_a_file_that_ends_early_says_how_to_mend_it():
    with BreakingServer() as server, pytest.raises(SetupError, match=r"不完整.*HF_ENDPOINT"):
        RemoteFile(server.url).read(0, len(CONTENT) + 1)
