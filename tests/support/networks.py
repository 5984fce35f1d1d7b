"""Bad networks between a page and its server."""

import re
import select
import socket
import socketserver
import threading
from contextlib import suppress

import pytest


class FilteringProxy(socketserver.ThreadingTCPServer):
    """A proxy on loopback that lets no WebSocket through, as a school's filter may."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.upstream = ("127.0.0.1", server.port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        near, proxy = self.request, self.server
        with suppress(OSError), socket.create_connection(proxy.upstream) as far:
            while True:
                source = select.select([near, far], [], [])[0][0]
                data = source.recv(65536)
                if not data:
                    return
                if source is far:
                    near.sendall(data)
                else:
                    far.sendall(re.sub(rb"(?i)\r\nupgrade: websocket", b"", data))


def wait_for(page, condition):
    """Sleeps in the page, because routes and listeners only run while Playwright does."""
    for _ in range(400):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail("The condition never held")


def lose_the_answer(route):
    route.fetch()
    route.abort()
