"""The bots on one site, and the tabs that they have open."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from random import Random
from typing import Any

from tests.faults.bots import Bot, Tab
from tests.faults.deployment import Deployment
from tests.faults.ledger import Ledger

PATIENCE_SECONDS = 120
CLOCK_SECONDS = 60


async def until(condition: Callable[[], object], what: str) -> float:
    """Returns how many seconds it took."""
    started = time.monotonic()
    while not condition():
        if time.monotonic() - started > PATIENCE_SECONDS:
            raise TimeoutError(f"Gave up waiting for {what}")
        await asyncio.sleep(0.02)
    return time.monotonic() - started


class Crowd:
    def __init__(self, site: Deployment, rng: Random) -> None:
        self.site, self.rng = site, rng
        self.ledger = Ledger()
        self.tabs: set[Tab] = set()
        self._tables: list[asyncio.Task[None]] = []
        self.is_leaving = False

    def new_bot(self, *urls: str) -> Bot:
        anywhere = [server.url for server in self.site.servers]
        return Bot(list(urls) or anywhere, self.ledger, Random(self.rng.random()))

    def add_table(self, playing: Coroutine[None, None, None]) -> None:
        self._tables.append(asyncio.create_task(playing))

    @asynccontextmanager
    async def showing(self, tabs: list[Tab]) -> AsyncIterator[None]:
        """Faults can reach these tabs meanwhile, and they close afterwards."""
        self.tabs.update(tabs)
        yield
        self.tabs.difference_update(tabs)
        await asyncio.gather(*(tab.close() for tab in tabs))

    async def open_game(self, bots: list[Bot], game: dict[str, Any]) -> list[Tab]:
        game_id = (await bots[0].post("/api/games", **game))["id"]
        for guest in bots[1:]:
            await guest.post(f"/api/games/{game_id}/join")
        return [Tab(bot, game_id) for bot in bots]

    async def seat_idlers(self) -> list[Tab]:
        """Two players, each on a process of their own, who send nothing until told to play."""
        bots = [self.new_bot(server.url) for server in self.site.servers]
        return await self.open_game(bots, {"mode": "friend"})

    async def wake(self, idlers: list[Tab]) -> None:
        await asyncio.wait_for(asyncio.gather(*(tab.play(0) for tab in idlers)), PATIENCE_SECONDS)
        for tab in idlers:
            if tab.was_dropped:
                self.ledger.problems.append(f"game={tab.game_id} lost an idle socket")
            await tab.close()

    async def play_on(self, moves: int) -> None:
        goal = self.ledger.moves + moves
        await until(lambda: self.ledger.moves >= goal, "play to go on")

    async def catch_up(self) -> float:
        """Seconds until every open page shows at least what the database holds now."""
        started, tabs = time.monotonic(), list(self.tabs)
        stored = await asyncio.to_thread(self.site.games, "", *(tab.game_id for tab in tabs))
        await until(
            lambda: all(tab.state["revision"] >= stored[tab.game_id].view.revision for tab in tabs),
            "every client to be current",
        )
        return time.monotonic() - started

    async def leave(self) -> None:
        """Every table finishes its game. One that cannot has a client stuck on an old state."""
        self.is_leaving = True
        done, stuck = await asyncio.wait(self._tables, timeout=PATIENCE_SECONDS)
        for table in done:
            table.result()
        for table in stuck:
            table.cancel()
            self.ledger.problems.append("A table never left")
        for tab in self.tabs:
            self.ledger.problems.append(f"game={tab.game_id} never finished")
            await tab.close()
