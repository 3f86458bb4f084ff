"""A file on a server, read in order without being stored."""

import time
from collections.abc import Generator

import httpx

from domain.errors import SetupError

_PAUSES_S = (1, 3, 10, 30)  # before each further try, while no byte comes
_TIMEOUT = httpx.Timeout(300, connect=20)  # a mirror may fetch a large file before its first byte


class RemoteFile:
    """A dropped connection is opened again at the byte where it stopped."""

    def __init__(self, url: str, proxy: str | None = None) -> None:
        self._url, self._proxy = url, proxy
        self._position = 0
        self._ahead = bytearray()
        self._chunks: Generator[bytes, None, None] | None = None

    def read(self, start: int, size: int) -> bytes:
        """Exactly `size` bytes. A read that begins where the last one ended uses the same connection."""
        if start != self._position:
            self.close()
            self._position = start
        while len(self._ahead) < size:
            self._ahead += self._next_chunk()
        data = bytes(memoryview(self._ahead)[:size])
        del self._ahead[:size]
        self._position += size
        return data

    def close(self) -> None:
        self._ahead.clear()
        self._hang_up()

    def _next_chunk(self) -> bytes:
        pauses = iter(_PAUSES_S)
        while True:
            self._chunks = self._chunks or self._chunks_from(self._position + len(self._ahead))
            try:
                return next(self._chunks)
            except httpx.HTTPStatusError as error:
                status = error.response.status_code
                why, may_pass = f"服务器返回 {status}", status == 429 or status >= 500
            except httpx.HTTPError as error:
                why, may_pass = type(error).__name__, True
            except StopIteration:
                why, may_pass = "文件不完整", False
            self._hang_up()
            if not may_pass or (pause := next(pauses, None)) is None:
                raise SetupError(
                    f"下载 {self._url.rpartition('/')[2]} 失败（{why}）：请检查网络，或设置 PEILIAN_PROXY_URL、"
                    "HF_ENDPOINT（镜像），再运行 peilian setup 接着下载。"
                )
            time.sleep(pause)

    def _chunks_from(self, start: int) -> Generator[bytes, None, None]:
        headers = {"Accept-Encoding": "identity", "Range": f"bytes={start}-"}
        with httpx.stream(
            "GET", self._url, headers=headers, proxy=self._proxy, follow_redirects=True, timeout=_TIMEOUT
        ) as response:
            response.raise_for_status()
            unwanted = 0 if response.status_code == httpx.codes.PARTIAL_CONTENT else start  # it ignored the range
            for chunk in response.iter_bytes():
                if len(chunk) > unwanted:
                    yield chunk[unwanted:]
                unwanted = max(unwanted - len(chunk), 0)

    def _hang_up(self) -> None:
        if self._chunks:
            self._chunks.close()
        self._chunks = None
