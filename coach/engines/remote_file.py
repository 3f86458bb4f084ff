"""A file on a server, read in order without being stored."""

from collections.abc import Generator

import httpx

from coach.engines.fetching import NETWORK_ERRORS, Retries, download_failed, request_from


class RemoteFile:
    """A dropped connection is opened again at the byte where it stopped."""

    def __init__(self, url: str, proxy: str | None = None) -> None:
        self._url, self._proxy = url, proxy
        self._name = url.rpartition("/")[2]
        self._retries = Retries(self._name)
        self._received = 0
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
        while True:
            self._chunks = self._chunks or self._chunks_from(self._position + len(self._ahead))
            try:
                chunk = next(self._chunks)
            except NETWORK_ERRORS as error:
                self._hang_up()
                self._retries.pause_after(error)
            except StopIteration:
                self._hang_up()
                raise download_failed(self._name, "文件不完整") from None
            else:
                self._received += len(chunk)
                self._retries.reached(self._received)
                return chunk

    def _chunks_from(self, start: int) -> Generator[bytes, None, None]:
        with request_from(self._url, start, self._proxy) as response:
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
