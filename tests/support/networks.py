"""Bad networks between a page and its server."""

import json
import re
import select
import socket
import socketserver
import threading
from contextlib import suppress

import pytest


class Relay:
    """Loses chosen messages of a page's game socket. `deliver_lost` makes them merely late."""

    def __init__(self, page):
        self.loses = lambda message: False
        self.lost, self.passed, self.sockets = [], [], []
        self._late = []
        page.route_web_socket("**/ws/games/*", self._connect)

    def has_passed(self, lines):
        return any(len(message.get("moves", ())) == lines for message in self.passed)

    def deliver_lost(self):
        self.loses = lambda message: False
        while self._late:
            self._pass_on(*self._late.pop(0))

    def _connect(self, near):
        far = near.connect_to_server()
        self.sockets.append(near)
        near.on_message(lambda text: self._pass_on(text, far))
        far.on_message(lambda text: self._pass_on(text, near))

    def _pass_on(self, text, onward):
        message = json.loads(text)
        if self.loses(message):
            self.lost.append(message)
            self._late.append((text, onward))
        else:
            self.passed.append(message)
            onward.send(text)


class FilteringProxy(socketserver.ThreadingTCPServer):
    """A proxy on loopback that treats WebSockets as a school's filter may.

    `upgrades` is "strip" to remove the header, "ignore" never to answer, or "pass".
    """

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server, upgrades):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.upstream = ("127.0.0.1", server.port)
        self.upgrades = upgrades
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
                stripped = re.sub(rb"(?i)\r\nupgrade: websocket", b"", data)
                if source is far:
                    near.sendall(data)
                elif stripped == data or proxy.upgrades == "pass":
                    far.sendall(data)
                elif proxy.upgrades == "strip":
                    far.sendall(stripped)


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
