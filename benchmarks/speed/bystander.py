"""Someone who only wants /healthz, the first page and a move, while others keep a server busy."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from random import Random
from urllib.parse import urlencode, urlsplit

from benchmarks.speed.rig import random_games, set_tables, settle
from benchmarks.speed.sites import Player, SixDots, Table
from game.sim.position import Move

_EACH_A_SECOND = 20
_TABLES = 120
"""Enough moves for a minute."""


async def fetch(asker: Player, path: str, form: dict[str, str] | None = None) -> int:
    """The status, once the whole answer is in. Cancelling it hangs up, as a browser would."""
    url = urlsplit(asker.url)
    cookies = {cookie.name: str(cookie.value) for cookie in asker.http.cookies}
    body = urlencode(form or {})
    lines = (
        f"{'GET' if form is None else 'POST'} {path} HTTP/1.1",
        f"Host: {url.netloc}",
        "Connection: close",
        "Accept-Encoding: gzip",
        f"Cookie: {'; '.join(f'{name}={value}' for name, value in cookies.items())}",
        f"X-CSRFToken: {cookies.get('csrftoken', '')}",
        "Content-Type: application/x-www-form-urlencoded",
        f"Content-Length: {len(body)}",
    )
    reader, writer = await asyncio.open_connection(url.hostname, url.port)
    try:
        writer.write("\r\n".join((*lines, "", body)).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        await reader.read()
    finally:
        writer.close()
    if form is not None:
        asker.http.cookies.clear()
        cookies.update(re.findall(r"(?im)^set-cookie: (csrftoken|sixdots)=(\w+)", head))
        asker.http.cookies.update(cookies)
    return int(head.split()[1])


class Bystander:
    def __init__(self, url: str) -> None:
        self._visitor, self._site, self._rng = Player(url), SixDots(url), Random(0)
        self._idle: asyncio.Queue[tuple[Table, tuple[Move, ...], int]] = asyncio.LifoQueue()
        self.finished_games: list[str] = []

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[dict[str, list[float]]]:
        """Gathers waits in ms. Each try starts on time, whether or not the last has ended."""
        tables = await set_tables(self._site, _TABLES - self._idle.qsize())
        for table, game in zip(tables, random_games(len(tables), self._rng), strict=True):
            self._idle.put_nowait((table, game.moves, 0))
        await settle()
        tries: dict[str, Callable[[], Awaitable[None]]] = {
            "/healthz": partial(self._open, "/healthz"),
            "first page": partial(self._open, "/"),
            "move": self._move,
        }
        waits: dict[str, list[float]] = {name: [] for name in tries}

        async def time_one(name: str) -> None:
            started = time.perf_counter()
            await tries[name]()
            waits[name].append(1000 * (time.perf_counter() - started))

        async def keep_trying(name: str) -> None:
            while True:
                group.create_task(time_one(name))
                await asyncio.sleep(self._rng.uniform(0, 2 / _EACH_A_SECOND))

        async with asyncio.TaskGroup() as group:
            starters = [group.create_task(keep_trying(name)) for name in tries]
            yield waits
            for starter in starters:
                starter.cancel()

    async def _open(self, path: str) -> None:
        assert await fetch(self._visitor, path) == 200

    async def _move(self) -> None:
        table, moves, ply = await self._idle.get()
        if await table.draw(ply, moves[ply]) is None:
            self._idle.put_nowait((table, moves, ply + 1))
        else:
            table.close()
            self.finished_games.append(table.id)
