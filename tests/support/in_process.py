"""The site's sockets inside the test's own process, through Channels' communicator.

`arrive()` makes a visitor with the methods of a server's `Client`, so a test reads the same.
"""

import asyncio
import json
from functools import partialmethod
from threading import Thread

import pytest
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.db import connections, transaction
from django.test.client import ClientHandler

from game import wiring
from game.site.socket_routes import socket_routes
from tests.support.client import Client, Socket
from tests.support.people import Person


class SocketClosed(Exception):
    def __init__(self, code):
        super().__init__(code)
        self.code = code


class _Site:
    """A `Service` on an event loop in another thread, so that the test itself may use the ORM."""

    def __init__(self):
        self.service = wiring.Service()
        self.sockets = URLRouter(socket_routes(self.service.hub, self.service.thinker))
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._loop.call_soon_threadsafe(self.service.start)

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _wind_up(self):
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        database = self.service.database
        await database.read(connections.close_all)
        await database.write("", lambda: transaction.on_commit(connections.close_all))

    def stop(self):
        self.run(self._wind_up())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class _Connection:
    def __init__(self, site, path, headers):
        self._run = site.run
        self._communicator = WebsocketCommunicator(site.sockets, path, headers)
        is_open, code = self._run(self._communicator.connect(timeout=20))
        if not is_open:
            raise SocketClosed(code)

    def send(self, message):
        kind = "bytes" if isinstance(message, bytes) else "text"
        self._run(self._communicator.send_input({"type": "websocket.receive", kind: message}))

    def recv(self, seconds):
        event = self._run(self._communicator.receive_output(seconds))
        if event["type"] == "websocket.close":
            raise SocketClosed(event["code"])
        return event["text"]

    def close(self):
        self._run(self._communicator.disconnect(timeout=20))


class Visitor(Client):
    def __init__(self, site):
        self._site = site
        self.person = Person()
        self.sockets = []
        self.get("/")

    def _ask(self, method, path, body=None):
        answer = self.person.generic(method, path, json.dumps(body or {}), "application/json")
        assert answer.status_code < 500, answer.text
        return answer

    get = partialmethod(_ask, "GET")
    post = partialmethod(_ask, "POST")

    def _socket(self, path, origin="http://localhost"):
        cookies = "; ".join(f"{name}={each.value}" for name, each in self.person.cookies.items())
        headers = {"host": "localhost", "origin": origin, "cookie": cookies}
        encoded = [(name.encode(), value.encode()) for name, value in headers.items() if value]
        return Socket(_Connection(self._site, path, encoded))

    def dial(self, game_id, **options):
        return self._socket(f"/ws/games/{game_id}", **options)

    def follow(self, *topics):
        socket = self._socket("/ws/live")
        socket.send("follow", topics=topics)
        return socket


@pytest.fixture
def arrive(transactional_db, monkeypatch, caplog):
    """No feature's background work runs. A logged exception fails the test."""
    monkeypatch.setattr(wiring, "_FEATURES_WITH_JOBS", ())
    monkeypatch.setattr("game.live.news._outlet", None)
    site = _Site()
    answer = ClientHandler.get_response

    def with_service(self, request):
        request.scope = {"service": site.service}
        return answer(self, request)

    monkeypatch.setattr(ClientHandler, "get_response", with_service)
    yield lambda: Visitor(site)
    site.stop()
    assert not [record for record in caplog.get_records("call") if record.exc_info]
