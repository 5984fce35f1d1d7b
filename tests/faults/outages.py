"""Faults in the service itself. Each returns once what it broke is back."""

import asyncio
import signal
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

from redis import Redis

from game.sim.opponents import random_candidates
from game.sim.position import Position
from game.sim.variants import BIG
from tests.faults.bots import Tab
from tests.faults.crowd import CLOCK_SECONDS, PATIENCE_SECONDS, Crowd, until
from tests.faults.deployment import fetch
from tests.support.server import Server
from tests.support.services import wait_until

REDIS_AWAY_SECONDS = 30


async def _restart(servers: list[Server], how: int = signal.SIGKILL, down_for: float = 0) -> None:
    await asyncio.gather(*(asyncio.to_thread(server.stop, how) for server in servers))
    await asyncio.sleep(down_for)
    await asyncio.gather(*(asyncio.to_thread(server.start) for server in servers))


async def kill_one(crowd: Crowd) -> None:
    await _restart([crowd.rng.choice(crowd.site.servers)])


async def kill_all(crowd: Crowd) -> None:
    await _restart(crowd.site.servers)


async def kill_all_for_longer_than_the_clocks(crowd: Crowd) -> None:
    await _restart(crowd.site.servers, down_for=CLOCK_SECONDS + 2)


async def terminate_one(crowd: Crowd) -> None:
    await _restart([crowd.rng.choice(crowd.site.servers)], signal.SIGTERM)


def _is_owed(crowd: Crowd, game_id: str) -> bool:
    view = crowd.site.games(game_id)[game_id].view
    return view.status == "playing" and len(view.moves) % 2 == 1


async def _freeze_while_the_ai_thinks(crowd: Crowd, server: Server) -> Tab:
    """Stops the process after each move, and lets it go on if the reply was quicker."""
    game = {"mode": "practice", "variant": "big", "level": "hard", "seat": 0}
    while True:
        [tab] = await crowd.open_game([crowd.new_bot(server.url)], game)
        while await tab.await_turn():
            position = Position.replay(BIG, tab.state["moves"])
            await tab.move(tab.bot.rng.choice(random_candidates(position)))
            server.process.send_signal(signal.SIGSTOP)
            # A process stopped in the middle of a commit may keep readers out of SQLite.
            with suppress(sqlite3.OperationalError):
                if _is_owed(crowd, tab.game_id):
                    return tab
            server.process.send_signal(signal.SIGCONT)
        await tab.close()


async def kill_before_the_ai_replies(crowd: Crowd) -> None:
    """Nobody comes back to the game, so only the sweep can make the reply."""
    server = crowd.rng.choice(crowd.site.servers)
    caught = False
    while not caught:
        tab = await asyncio.wait_for(_freeze_while_the_ai_thinks(crowd, server), PATIENCE_SECONDS)
        server.stop()
        # A commit that was under way may still have landed.
        caught = _is_owed(crowd, tab.game_id)
        await tab.close()
        del crowd.ledger.last_views[tab.game_id]
        await asyncio.to_thread(server.start)
    await asyncio.to_thread(
        wait_until, lambda: not _is_owed(crowd, tab.game_id), PATIENCE_SECONDS, "the AI's move"
    )


@asynccontextmanager
async def _sockets_staying_open(crowd: Crowd) -> AsyncIterator[None]:
    drops = crowd.ledger.drops
    yield
    if crowd.ledger.drops != drops:
        crowd.ledger.problems.append("A socket closed because a backing service failed")


async def _health_becomes(crowd: Crowd, status: int) -> None:
    def agrees() -> bool:
        return all(fetch(each, "/healthz").status_code == status for each in crowd.site.servers)

    await asyncio.to_thread(wait_until, agrees, PATIENCE_SECONDS, f"/healthz to answer {status}")


async def _play_without_redis(crowd: Crowd, seconds: float) -> None:
    await asyncio.sleep(seconds)
    await _health_becomes(crowd, 200)
    await crowd.play_on(50)


async def restart_redis(crowd: Crowd, away_for: float = 0) -> None:
    async with _sockets_staying_open(crowd):
        crowd.site.redis.stop()
        if away_for:
            await _play_without_redis(crowd, away_for)
        await asyncio.to_thread(crowd.site.redis.start)


async def redis_away(crowd: Crowd) -> None:
    await restart_redis(crowd, REDIS_AWAY_SECONDS)


async def freeze_redis(crowd: Crowd) -> None:
    """Its connections stay open and say nothing, as when a network drops packets."""
    async with _sockets_staying_open(crowd):
        crowd.site.redis.process.send_signal(signal.SIGSTOP)
        await _play_without_redis(crowd, 5)
        crowd.site.redis.process.send_signal(signal.SIGCONT)


async def flush_redis(crowd: Crowd) -> None:
    async with _sockets_staying_open(crowd):
        with Redis.from_url(crowd.site.redis.url) as redis:
            redis.flushall()
        await crowd.play_on(20)


async def _moves_are_refused(crowd: Crowd, refusals_before: int) -> None:
    await until(lambda: crowd.ledger.refusals > refusals_before, "a move to be refused")
    await _health_becomes(crowd, 503)


async def restart_postgres(crowd: Crowd, how: int = signal.SIGINT) -> None:
    refusals = crowd.ledger.refusals
    async with _sockets_staying_open(crowd):
        await asyncio.to_thread(crowd.site.postgres.stop, how)
        await _moves_are_refused(crowd, refusals)
        await asyncio.to_thread(crowd.site.postgres.start)
        await _health_becomes(crowd, 200)


async def crash_postgres(crowd: Crowd) -> None:
    await restart_postgres(crowd, signal.SIGQUIT)


async def fill_the_disk(crowd: Crowd) -> None:
    disk, [server] = crowd.site.disk, crowd.site.servers
    refusals, deadline = crowd.ledger.refusals, time.monotonic() + PATIENCE_SECONDS

    def fill_until_it_bites() -> None:
        while fetch(server, "/healthz").ok and time.monotonic() < deadline:
            file = sqlite3.connect(disk.folder / "sixdots.sqlite3")
            with closing(file), suppress(sqlite3.Error):
                file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            disk.fill(server)
            time.sleep(0.5)

    async with _sockets_staying_open(crowd):
        await asyncio.to_thread(fill_until_it_bites)
        await _moves_are_refused(crowd, refusals)
        await asyncio.sleep(1)
        disk.make_room(server)
        await _health_becomes(crowd, 200)
