"""Faults on the clients' side, while the other tables play on."""

import asyncio
import socket
import time
from contextlib import suppress

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from tests.faults.crowd import Crowd

_SECONDS = 3
_PING = b"\x81\x8f\0\0\0\0" + b'{"type":"ping"}'
_NONSENSE = b"\x81\x81\0\0\0\0?"

# Held, so that nothing closes them: only the server's own limits can be rid of these sockets.
_abandoned: list[ClientConnection] = []


async def _intrude(crowd: Crowd) -> ClientConnection:
    """A spectator's socket on a game in play, which reads nothing more."""
    # Not an event's game: a class lets no outsider watch.
    while not (public := [tab for tab in crowd.tabs if tab.state.get("event", "") is None]):
        await asyncio.sleep(0.05)
    game_id = crowd.rng.choice(sorted(tab.game_id for tab in public))
    intruder = await crowd.new_bot().dial(game_id, max_queue=None)
    intruder.transport.pause_reading()
    return intruder


async def _pour(intruder: ClientConnection, frame: bytes, seconds: float) -> None:
    """Writes frames as fast as the server's side takes them."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and not intruder.transport.is_closing():
        if intruder.transport.get_write_buffer_size() < 65_536:
            intruder.transport.write(frame * 5_000)
        await asyncio.sleep(0.01)


async def stop_reading(crowd: Crowd) -> None:
    """Each small message earns a long error, which piles up on the server."""
    intruder = await _intrude(crowd)
    intruder.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    _abandoned.append(intruder)
    await _pour(intruder, _NONSENSE, _SECONDS)


async def flood(crowd: Crowd) -> None:
    async def one() -> None:
        intruder = await _intrude(crowd)
        intruder.transport.resume_reading()
        await _pour(intruder, _PING, _SECONDS)
        intruder.transport.abort()
        with suppress(WebSocketException):
            await intruder.wait_closed()

    await asyncio.gather(one(), one())


async def cut_sockets(crowd: Crowd) -> None:
    """Some players' sockets end with no close frame; ten spectators' just fall silent."""
    for tab in sorted(crowd.tabs, key=lambda tab: tab.game_id):
        if tab.socket and crowd.rng.random() < 0.3:
            tab.socket.transport.abort()
    _abandoned.extend(await asyncio.gather(*(_intrude(crowd) for _ in range(10))))
    await crowd.play_on(50)


async def reconnect_everyone(crowd: Crowd) -> None:
    """Every player at once, and a hundred spectators with them."""
    for tab in crowd.tabs:
        if tab.socket:
            tab.socket.transport.abort()
    for spectator in await asyncio.gather(*(_intrude(crowd) for _ in range(100))):
        spectator.transport.abort()
    await crowd.play_on(50)


def release_abandoned() -> None:
    while _abandoned:
        _abandoned.pop().transport.abort()
