"""Bad networks between a page and its server."""

import re
import select
import socket
import socketserver
import threading
import time
from contextlib import suppress

import pytest


class _Proxy(socketserver.ThreadingTCPServer):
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

    def pass_on(self, data, near, far):
        """Takes what the browser has sent."""
        far.sendall(data)


class FilteringProxy(_Proxy):
    """A proxy on loopback that lets no WebSocket through, as a school's filter may."""

    def pass_on(self, data, near, far):
        far.sendall(re.sub(rb"(?i)\r\nupgrade: websocket", b"", data))


class UnreliableLine(_Proxy):
    """A proxy on loopback. Unlike Playwright's routes, it also stands before a service worker.

    Its `state` is "up", "down", "hanging", or the status of a page that answers every request.
    """

    state = "up"

    def switch_to(self, server):
        self.upstream = ("127.0.0.1", server.port)

    def pass_on(self, data, near, far):
        state = self.state
        if far.getpeername() != self.upstream:
            raise ConnectionAbortedError
        if state == "up":
            return far.sendall(data)
        while self.state == "hanging":
            time.sleep(0.05)
        if isinstance(state, int):
            near.sendall(b"HTTP/1.1 %d X\r\nContent-Type: text/html\r\n\r\nTrain Wi-Fi" % state)
        raise ConnectionAbortedError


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
                    proxy.pass_on(data, near, far)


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
