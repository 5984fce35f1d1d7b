"""Moves a second, with 200 games played as fast as the server answers."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.speed.rig import (
    CLIENT_CORE,
    GAMES_AT_ONCE,
    SERVER_CORE,
    children_on,
    module,
    random_games,
    report,
    serving,
    serving_boardgame,
    serving_checkout,
    set_tables,
    settle,
)
from benchmarks.speed.sites import Boardgame, Site, SixDots, Table, Textbook
from game.sim.position import Position
from tests.support.server import MANAGE, ROOT
from tests.support.services import Postgres, Redis

_SECONDS_A_RUN = 2.0
_WARM_UP_GAMES = 100
_TEXTBOOK = module("benchmarks.peers.textbook")


async def _play(table: Table, game: Position) -> None:
    losers = [await table.draw(ply, move) for ply, move in enumerate(game.moves)]
    assert losers == [None] * (game.ply - 1) + [game.loser]


class Meter:
    """Plays rounds of games on one site. Every site is given the same games."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._rng = Random(0)
        self.rates: list[float] = []
        self._set_up_seconds: list[float] = []
        self._client_shares: list[float] = []

    async def play_round(self, games_at_once: int = GAMES_AT_ONCE) -> tuple[int, float]:
        """The moves made, and the seconds that they took."""
        games = random_games(games_at_once, self._rng)
        started = time.perf_counter()
        tables = await set_tables(self._site, games_at_once)
        self._set_up_seconds.append((time.perf_counter() - started) / games_at_once)
        await settle()
        started, own_time = time.perf_counter(), time.process_time()
        await asyncio.wait_for(asyncio.gather(*map(_play, tables, games)), 300)
        seconds = time.perf_counter() - started
        self._client_shares.append((time.process_time() - own_time) / seconds)
        for table in tables:
            table.close()
        return sum(game.ply for game in games), seconds

    async def run(self) -> None:
        moves, seconds = 0, 0.0
        while seconds < _SECONDS_A_RUN:
            round_moves, round_seconds = await self.play_round()
            moves, seconds = moves + round_moves, seconds + round_seconds
        self.rates.append(moves / seconds)

    @property
    def rate(self) -> float:
        return median(self.rates)

    def __str__(self) -> str:
        runs = ", ".join(f"{rate:,.0f}" for rate in self.rates)
        return (
            f"{self.rate:,.0f} moves/s (runs {runs}; client {median(self._client_shares):.0%} "
            f"busy; {1000 * median(self._set_up_seconds):.1f} ms to set a game up)"
        )


async def compare(
    sites: dict[str, Site], runs: int = 5, before_run: Callable[[str], None] | None = None
) -> list[float]:
    """Takes the sites in turn, so that a slow spell of the machine falls on all alike."""
    meters = {name: Meter(site) for name, site in sites.items()}
    for meter in meters.values():
        await meter.play_round(_WARM_UP_GAMES)
    for _ in range(runs):
        for name, meter in meters.items():
            if before_run:
                before_run(name)
            await meter.run()
    for name, meter in meters.items():
        report(name, str(meter))
    return [meter.rate for meter in meters.values()]


async def on_sqlite() -> None:
    with (
        serving() as daphne,
        serving(module("benchmarks.peers.on_uvloop")) as uvloop,
        serving(module("benchmarks.peers.on_uvicorn")) as uvicorn,
        serving(_TEXTBOOK) as textbook,
        serving_boardgame() as boardgame,
    ):
        ours, _, on_uvicorn, channels, in_memory = await compare(
            {
                "Six Dots, Daphne and SQLite": SixDots(daphne.url),
                "Six Dots, Daphne on uvloop, and SQLite": SixDots(uvloop.url),
                "Six Dots, uvicorn and SQLite": SixDots(uvicorn.url),
                "Textbook Channels, SQLite": Textbook(textbook.url),
                "boardgame.io, storing nothing": Boardgame(boardgame.url),
            }
        )
    report(
        "Six Dots on Daphne",
        f"{ours / channels:.1f}x textbook, {ours / in_memory:.2f}x boardgame.io",
    )
    report("Six Dots on uvicorn", f"{on_uvicorn / in_memory:.2f}x boardgame.io")


@contextmanager
def _backing_services() -> Iterator[tuple[Postgres, Redis]]:
    with children_on(SERVER_CORE):
        postgres, redis = Postgres().start(), Redis().start()
    try:
        yield postgres, redis
    finally:
        postgres.remove()
        redis.stop()


async def on_postgresql() -> None:
    with _backing_services() as (postgres, redis):

        def fresh() -> dict[str, str]:
            return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}

        shared = {**fresh(), "SIXDOTS_SECRET_KEY": "for the benchmark only " * 3}
        with (
            serving(**shared) as first,
            # The textbook would otherwise connect to PostgreSQL anew for every move.
            serving(_TEXTBOOK, CONN_MAX_AGE="600", **fresh()) as textbook,
            serving_boardgame() as boardgame,
        ):
            ours, channels, in_memory = await compare(
                {
                    "Six Dots, PostgreSQL and Redis": SixDots(first.url),
                    "Textbook Channels, PostgreSQL and Redis": Textbook(textbook.url),
                    "boardgame.io, storing nothing": Boardgame(boardgame.url),
                }
            )
            report(
                "Six Dots on PostgreSQL",
                f"{ours / channels:.1f}x textbook, {ours / in_memory:.2f}x boardgame.io",
            )
            with serving(MANAGE, CLIENT_CORE, **shared) as second:
                name = "Two processes, every game split between them"
                await compare({name: SixDots(first.url, second.url)})


async def beside_checkout(other: Path, database: str) -> None:
    """This checkout and another, each with its own Python and its own new database."""
    sites: dict[str, Site] = {}
    with ExitStack() as stack:
        for name, checkout in (("This checkout", ROOT), ("The other", other)):
            variables = {}
            if database == "postgresql":
                # Each has its own Redis, or it would hear the other's news.
                postgres, redis = stack.enter_context(_backing_services())
                variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            server = stack.enter_context(serving_checkout(checkout, **variables))
            sites[f"{name}, {database}"] = SixDots(server.url)
        ours, theirs = await compare(sites)
    report(f"This checkout on {database}", f"{ours / theirs:.2f}x the other")
