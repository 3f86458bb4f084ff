"""Asking a server for the rest of a file, and deciding whether to ask again after a failure."""

import time
from contextlib import AbstractContextManager

import httpx
from socksio import SOCKSError

from domain.errors import SetupError

NETWORK_ERRORS = (httpx.HTTPError, SOCKSError)  # httpx lets a SOCKS proxy's malformed answer through

_PAUSES_S = (1, 3, 10, 30)  # before each further try, while no new byte comes
_RETRIES_OF_AN_ABSENT_SERVER = 2  # a machine that is offline should soon be told so
_LONGEST_PAUSE_S = 120
_TIMEOUT = httpx.Timeout(300, connect=20)  # a mirror may fetch a large file before its first byte


def request_from(url: str, start: int, proxy: str | None) -> AbstractContextManager[httpx.Response]:
    """A server that knows ranges answers 206. Any other sends the whole file."""
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    return httpx.stream("GET", url, headers=headers, proxy=proxy, follow_redirects=True, timeout=_TIMEOUT)


class Retries:
    """Counts one file's failures since it last got further, so that a long download may break any number of times."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._farthest = 0
        self._failures = 0

    def reached(self, position: int) -> None:
        if position > self._farthest:
            self._farthest, self._failures = position, 0

    def pause_after(self, error: Exception) -> None:
        """Waits before the next try, or raises SetupError if there should be none."""
        why, allowed, asked_s = type(error).__name__, len(_PAUSES_S), 0
        if isinstance(error, httpx.HTTPStatusError):
            status, retry_after = error.response.status_code, error.response.headers.get("Retry-After", "")
            why, asked_s = f"服务器返回 {status}", int(retry_after) if retry_after.isdecimal() else 0
            allowed = allowed if status in (408, 429) or status >= 500 else 0
        elif not self._farthest:
            allowed = _RETRIES_OF_AN_ABSENT_SERVER
        if self._failures >= allowed:
            raise download_failed(self._name, why) from error
        time.sleep(min(max(_PAUSES_S[self._failures], asked_s), _LONGEST_PAUSE_S))
        self._failures += 1


def download_failed(name: str, why: str) -> SetupError:
    return SetupError(
        f"下载 {name} 失败（{why}）：请检查网络和名称，或设置 PEILIAN_PROXY_URL、HF_ENDPOINT（镜像），"
        "再运行 peilian setup 接着下载。"
    )
