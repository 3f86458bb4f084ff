"""A stand-in for a model host that can be busy or drop connections, and a SOCKS proxy that leads to it alone."""

import select
import socket
import threading
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

from tests.support.loopback import Loopback

CONTENT = bytes(range(256)) * 1000


class FileServer(Loopback):
    """The first `breaks` answers stop after 1,000 bytes. `statuses` replace the first answers, where not None."""

    def __init__(self, content=CONTENT, *, breaks=0, knows_ranges=True, statuses=(), retry_after=""):
        self.content, self.breaks, self.knows_ranges = content, breaks, knows_ranges
        self.statuses, self.retry_after, self.requests = iter(statuses), retry_after, []

    @property
    def starts(self):
        return [start for _, start in self.requests]

    def respond(self, request, body):
        start = int(request.headers.get("Range", "bytes=0-")[6:-1]) if self.knows_ranges else 0
        self.requests.append((request.path, start))
        if status := next(self.statuses, None):
            return status, b"", {"Retry-After": self.retry_after}
        if start >= len(self.content):
            return 416, b""
        rest = self.content[start:]
        sent = rest[:1000] if len(self.requests) <= self.breaks else rest
        return 206 if start else 200, sent, {"Content-Length": len(rest)}


class SocksProxy:
    """Whatever name is asked for, it connects to `server`. With None it hangs up."""

    def __init__(self, server):
        self.server, self.asked_for = server, []

    def __enter__(self):
        owner = self

        class Handler(BaseRequestHandler):
            def handle(self):
                self.request.recv(257)
                if owner.server:
                    owner._relay(self.request)

        self._listener = ThreadingTCPServer(("127.0.0.1", 0), Handler)
        self._listener.daemon_threads = True
        self.url = f"socks5://127.0.0.1:{self._listener.server_address[1]}"
        threading.Thread(target=self._listener.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown()
        self._listener.server_close()

    def _relay(self, client):
        client.sendall(b"\x05\x00")
        self.asked_for.append(client.recv(262)[5:-2].decode())
        with socket.create_connection(("127.0.0.1", urlsplit(self.server.url).port)) as server:
            client.sendall(b"\x05\x00\x00\x01" + bytes(6))
            while data := (source := select.select([client, server], [], [])[0][0]).recv(65536):
                (server if source is client else client).sendall(data)
