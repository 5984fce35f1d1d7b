"""Sending to a socket from a broadcast."""

import asyncio

from game.live.hub import Hub
from game.live.socket import CLOSE_FAILED, SEND_AT_ONCE, SiteSocket
from game.live.token_sockets import TokenSockets


class Listener(SiteSocket):
    game_id = "game"

    async def _open(self):
        self.is_open.set()

    async def disconnect(self, code):
        pass


def test_a_send_that_raises_closes_that_socket_and_spares_the_caller(caplog):
    def broken(text):
        raise OSError("reset")

    async def broadcast():
        received, sent = asyncio.Queue(), asyncio.Queue()
        received.put_nowait({"type": "websocket.connect"})
        socket = Listener(Hub(None, None, None, TokenSockets(None)))
        socket.is_open = asyncio.Event()
        scope = {"extensions": {SEND_AT_ONCE: {"send": broken}}}
        running = asyncio.create_task(socket(scope, received.get, sent.put))
        await socket.is_open.wait()
        socket.deliver("state")
        return await sent.get(), running.done()

    assert asyncio.run(broadcast()) == ({"type": "websocket.close", "code": CLOSE_FAILED}, False)
    assert "game=game a socket failed" in caplog.text
